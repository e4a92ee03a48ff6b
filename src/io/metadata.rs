//! What a file holds beside its pixels.

use super::colour::Space;
use super::exif;
use crate::pixels::ImageDesc;

/// A file's ICC profile, EXIF data and resolution, carried from reading to writing.
/// The default has none of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    pub(super) icc: Option<Vec<u8>>,
    pub(super) exif: Option<Vec<u8>>,
    /// Across and down. It is what gives a scan its size on paper.
    pub(super) dots_per_inch: Option<[u16; 2]>,
}

impl Metadata {
    /// The ICC profile that describes the pixels' colours.
    pub fn icc_profile(&self) -> Option<&[u8]> {
        self.icc.as_deref()
    }

    /// The EXIF data, from its TIFF header on. Its orientation says upright, as the pixels are.
    pub fn exif(&self) -> Option<&[u8]> {
        self.exif.as_deref()
    }

    /// What is still true of an image that is stored as `stored`.
    pub(super) fn fitted_to(&self, stored: ImageDesc) -> Self {
        let fits = |icc: &Vec<u8>| Space::fits(icc, stored.layout());
        Self {
            icc: self.icc.clone().filter(fits),
            exif: self.exif.clone().map(|exif| exif::with_size(exif, stored.size())),
            dots_per_inch: self.dots_per_inch,
        }
    }
}
