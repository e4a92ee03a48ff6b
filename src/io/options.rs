//! The choices in reading and writing.

use super::FileFormat;

/// How to read a file. The default is its first page, as stored, up to 500 megapixels.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    pub(super) page: Option<u32>,
    pub(super) to_srgb: bool,
    pub(crate) data: bool,
    pub(super) planar: bool,
    pub(super) max_pixels: u64,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { page: None, to_srgb: false, data: false, planar: false, max_pixels: 500_000_000 }
    }
}

impl ReadOptions {
    /// Picks a page or a frame, counting from 1. Without it, a file of several gives its first
    /// and logs a warning.
    #[must_use]
    pub fn page(self, page: u32) -> Self {
        Self { page: Some(page), ..self }
    }

    /// Converts the colours to sRGB by the file's ICC profile, which is then dropped.
    #[must_use]
    pub fn to_srgb(self, to_srgb: bool) -> Self {
        Self { to_srgb, ..self }
    }

    /// Reads the file as [data](crate::Layout::Bands): all its bands, with their own numbers and
    /// type. A palette gives its indices.
    #[must_use]
    pub fn data(self, data: bool) -> Self {
        Self { data, ..self }
    }

    /// Takes the first axis of a NumPy array for its channels, unless only the last has four or
    /// fewer. The pixels come interleaved either way.
    #[must_use]
    pub fn planar(self, planar: bool) -> Self {
        Self { planar, ..self }
    }

    /// The most pixels that a file may claim to have.
    #[must_use]
    pub fn max_pixels(self, max_pixels: u64) -> Self {
        Self { max_pixels, ..self }
    }
}

/// How to write a file. The default goes by its extension and keeps EXIF data.
#[derive(Clone, Debug, Default)]
pub struct WriteOptions {
    pub(super) format: Option<FileFormat>,
    pub(super) quality: Option<u8>,
    pub(super) strip: bool,
}

impl WriteOptions {
    /// The format, whatever the extension says.
    #[must_use]
    pub fn format(self, format: FileFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// From 1 to 100. Without it, JPEG is written at 90 and WebP without loss.
    #[must_use]
    pub fn quality(self, quality: u8) -> Self {
        Self { quality: Some(quality), ..self }
    }

    /// Drops the EXIF data, location included. The ICC profile stays.
    #[must_use]
    pub fn strip(self, strip: bool) -> Self {
        Self { strip, ..self }
    }
}
