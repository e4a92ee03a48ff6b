//! The vocabulary that every layer shares: sizes, formats and pixels in memory.

mod desc;
mod format;
mod frame;
mod geometry;
mod memory;
mod yuv;

pub use desc::ImageDesc;
pub use format::{Alpha, Depth, Layout, Origin, Sample};
pub(crate) use format::{LUMA, luma};
pub use frame::FrameDesc;
pub(crate) use frame::{Packing, Plane};
pub use geometry::{Rect, Size};
pub use memory::Pixels;
pub(crate) use yuv::{Affine, Yuv};
pub use yuv::{YuvLayout, YuvMatrix};
