//! The vocabulary that every layer shares: sizes, formats and pixels in memory.

mod desc;
mod format;
mod geometry;
mod memory;

pub use desc::ImageDesc;
pub use format::{Alpha, Depth, Layout, Origin, Sample};
pub use geometry::{Rect, Size};
pub use memory::Pixels;
