//! The choices in reading and writing.

use super::file_format::FileFormat;
use super::warnings::Warnings;

/// How to read a file. The default is its first page, as stored, up to 500 megapixels.
///
/// ```no_run
/// # use texelflow::*;
/// let (bands, _) = io::read("stack.tif", &io::ReadOptions::default().data(true).page(2))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ReadOptions {
    pub(super) page: Option<u32>,
    pub(crate) all_pages: bool,
    pub(super) to_srgb: bool,
    pub(crate) data: bool,
    pub(super) planar: bool,
    pub(super) max_pixels: u64,
    pub(super) warnings: Option<Warnings>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            page: None,
            all_pages: false,
            to_srgb: false,
            data: false,
            planar: false,
            max_pixels: 500_000_000,
            warnings: None,
        }
    }
}

impl ReadOptions {
    /// Picks a page or a frame, counting from 1. Without it, a file of several gives its first
    /// and logs a warning.
    #[must_use]
    pub fn page(self, page: u32) -> Self {
        Self { page: Some(page), ..self }
    }

    /// Picks every page, for a batch and for `read_pages`.
    #[doc(hidden)]
    #[must_use]
    pub fn all_pages(self, all_pages: bool) -> Self {
        Self { all_pages, ..self }
    }

    /// Gathers the warnings here, and does not log them file by file.
    #[doc(hidden)]
    #[must_use]
    pub fn warnings(self, warnings: &Warnings) -> Self {
        Self { warnings: Some(warnings.clone()), ..self }
    }

    /// Converts the colours to sRGB by the file's ICC profile, or by the gamma and primaries that
    /// it states. Those are then dropped.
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

    /// The most pixels that a file may claim to have. A pixel counts once for every four bands.
    #[must_use]
    pub fn max_pixels(self, max_pixels: u64) -> Self {
        Self { max_pixels, ..self }
    }
}

/// How to write a file. The default goes by its extension and keeps the metadata.
///
/// ```no_run
/// # use texelflow::*;
/// # let (pixels, metadata) = io::read("photo.jpg", &Default::default())?;
/// let options = io::WriteOptions::default().quality(80).strip(true);
/// io::write("web.jpg", &pixels, &metadata, &options)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct WriteOptions {
    pub(super) format: Option<FileFormat>,
    pub(super) quality: Option<u8>,
    pub(super) compression: Option<u8>,
    pub(super) strip: bool,
    pub(crate) movement: Movement,
    pub(crate) warnings: Option<Warnings>,
}

/// What has happened to the places of the pixels since they were read, besides a change of size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Movement {
    #[default]
    None,
    /// Rows have become columns.
    QuarterTurn,
    Other,
}

impl WriteOptions {
    /// The format, whatever the extension says.
    #[must_use]
    pub fn format(self, format: FileFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// From 1 to 100. Without it, JPEG is written at 90, AVIF at 75 and WebP without loss.
    #[must_use]
    pub fn quality(self, quality: u8) -> Self {
        Self { quality: Some(quality), ..self }
    }

    /// From 0, for none, to 9, for the smallest file and the slowest, in PNG and TIFF. Without it
    /// a TIFF is not compressed, and a PNG as suits its content.
    #[must_use]
    pub fn compression(self, level: u8) -> Self {
        Self { compression: Some(level), ..self }
    }

    /// Drops EXIF, XMP and IPTC data, text and any location. The ICC profile stays.
    #[must_use]
    pub fn strip(self, strip: bool) -> Self {
        Self { strip, ..self }
    }
}
