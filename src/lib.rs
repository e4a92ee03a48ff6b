//! Image filters and parallel algorithms as OpenGL 4.3 compute shaders.

mod error;
#[cfg(feature = "codecs")]
pub mod io;
mod pixels;

pub use error::{Error, ErrorKind, Result};
pub use pixels::{Alpha, Depth, ImageDesc, Layout, Origin, Pixels, Rect, Sample, Size};
