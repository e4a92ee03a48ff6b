//! Work larger than one run.

#[cfg(feature = "codecs")]
mod files;
mod frames;

#[cfg(feature = "codecs")]
pub use files::Files;
pub use frames::filter_frames;
