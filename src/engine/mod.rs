//! What users hold: a [`Gpu`], its images and its plans.

mod bindings;
mod blueprint;
#[cfg(feature = "codecs")]
mod files;
mod gpu;
mod image;
mod info;
mod job;
mod options;
mod output;
mod plan;

pub use bindings::Bindings;
pub use gpu::Gpu;
pub use image::Image;
pub use info::{DeviceInfo, ObjectCounts};
pub use job::Job;
pub use options::Options;
pub use output::Output;
pub use plan::Plan;
