//! Work larger than one run.

#[cfg(all(feature = "codecs", feature = "headless"))]
mod files;
mod frames;
mod reading;
mod sort;

#[cfg(all(feature = "codecs", feature = "headless"))]
pub use files::{Files, list_images, real_path, through_resets};
pub use frames::Frames;
pub use sort::Sort;
