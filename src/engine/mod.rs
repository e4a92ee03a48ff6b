//! What users hold: a [`Gpu`], its images and its plans.

mod bindings;
mod buffer;
mod controls;
mod fft;
#[cfg(feature = "codecs")]
mod files;
mod gpu;
mod host;
mod image;
mod info;
mod job;
mod kernel;
pub mod measure;
mod options;
mod output;
mod overlap;
mod pixel_buffer;
mod plan;
mod port;
mod ports;
mod recording;
mod stream;
mod transfer;
mod warnings;

pub use bindings::Bindings;
pub use buffer::{Buffer, Item, Key, Number, Queues, Reduction};
pub use controls::Controls;
pub use fft::{Fft, Signal};
pub use gpu::Gpu;
pub use image::Image;
pub use info::{DeviceInfo, ObjectCounts};
pub use job::Job;
pub use kernel::{Call, Kernel};
pub use options::Options;
pub use output::Output;
pub use pixel_buffer::PixelBuffer;
pub use plan::Plan;
pub use port::{Port, PortDesc};
pub use ports::Ports;
pub(crate) use recording::Recording;
pub use stream::{Downloader, Uploader};
