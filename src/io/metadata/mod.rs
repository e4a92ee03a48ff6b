//! What a file holds beside its pixels.

mod calibration;
mod colour_tags;
mod destination;
pub(super) mod exif;
pub(super) mod iptc;
pub(super) mod resolution;
pub(super) mod xmp;

pub(super) use calibration::{Calibration, imagej_value};
pub(super) use colour_tags::ColourTags;
pub(super) use destination::Destination;

/// What is carried from reading to writing: a file's colour profile, EXIF, XMP and IPTC data,
/// text, resolution and calibration. The default has none of them.
///
/// ```no_run
/// # use texelflow::*;
/// let (pixels, metadata) = io::read("photo.jpg", &Default::default())?;
/// // The copy keeps the photo's profile and EXIF.
/// io::write("copy.png", &pixels, &metadata, &Default::default())?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    pub(super) icc: Option<Vec<u8>>,
    pub(super) colour_tags: ColourTags,
    pub(super) exif: Option<Vec<u8>>,
    xmp: Option<String>,
    iptc: Option<Vec<u8>>,
    /// Keywords with their values.
    text: Vec<(String, String)>,
    /// Across and down. It is what gives a scan its size on paper.
    pub(super) dots_per_inch: Option<[u32; 2]>,
    pub(super) calibration: Calibration,
    /// What the file held that no output can, for a warning when one is written.
    lost: Vec<&'static str>,
    /// Until the pixels are upright. It counts if the EXIF data states none.
    xmp_orientation: Option<u64>,
}

impl Metadata {
    pub(super) const COMMENT: &str = "Comment";
    /// What the bands of a picture meant before it was read as data.
    pub(super) const COLOUR_MODEL: &str = "colour model, such as CMYK or white as zero";

    /// The ICC profile that describes the pixels' colours.
    pub fn icc_profile(&self) -> Option<&[u8]> {
        self.icc.as_deref()
    }

    /// The EXIF data, from its TIFF header on. Its orientation says upright, as the pixels are.
    pub fn exif(&self) -> Option<&[u8]> {
        self.exif.as_deref()
    }

    pub(super) fn xmp(&self) -> Option<&str> {
        self.xmp.as_deref()
    }

    /// The records of IPTC's Information Interchange Model.
    pub(super) fn iptc(&self) -> Option<&[u8]> {
        self.iptc.as_deref()
    }

    pub(super) fn text(&self) -> &[(String, String)] {
        &self.text
    }

    pub(super) fn set_xmp(&mut self, packet: &[u8]) {
        let Some(cleaned) = xmp::clean(packet) else { return self.lose("damaged XMP") };
        if cleaned.had_payload {
            self.lose(xmp::PAYLOAD);
        }
        (self.xmp, self.xmp_orientation) = (Some(cleaned.packet), cleaned.orientation);
    }

    /// Takes the records, bare or among Photoshop's resources.
    pub(super) fn set_iptc(&mut self, block: &[u8]) {
        if iptc::has_paths(block) {
            self.lose("Photoshop paths");
        }
        self.iptc = iptc::clean(block).or(self.iptc.take());
    }

    pub(super) fn add_text(&mut self, keyword: &str, text: &str) {
        // These are about the old file.
        const STALE: [&str; 6] =
            ["Software", "date:", "Thumb::", "exif:Orientation", "exif:Pixel", "exif:thumbnail"];
        const STALE_COMMENT: &str = "CREATOR: gd-";
        let text = text.trim_end_matches('\0');
        if xmp::is_encoded(text) {
            self.lose("data embedded in text");
        } else if !(STALE.iter().any(|it| keyword.starts_with(it))
            || text.starts_with(STALE_COMMENT))
        {
            self.text.push((keyword.into(), text.into()));
        }
    }

    pub(super) fn add_comment(&mut self, bytes: &[u8]) {
        let latin = |_| encoding_rs::mem::decode_latin1(bytes);
        self.add_text(Self::COMMENT, &str::from_utf8(bytes).map_or_else(latin, Into::into));
    }

    pub(super) fn lose(&mut self, what: &'static str) {
        if !self.lost.contains(&what) {
            self.lost.push(what);
        }
    }

    /// Makes it true of the upright picture, and gives the orientation to undo.
    pub(super) fn make_upright(&mut self) -> u64 {
        let mut orientation = self.xmp_orientation.take();
        match self.exif.take().map(|exif| exif::make_upright(&exif)) {
            Some(Some((exif, stated))) => {
                self.dots_per_inch = self.dots_per_inch.or_else(|| exif::dots_per_inch(&exif));
                // ImageMagick repeats it as text.
                self.text.retain(|(keyword, _)| !keyword.starts_with("exif:"));
                (self.exif, orientation) = (Some(exif), stated.or(orientation));
            }
            Some(None) => self.lose("damaged EXIF data"),
            None => {}
        }
        let orientation = orientation.unwrap_or(1);
        self.calibration.is_turned |= self.calibration.image.is_some() && orientation > 1;
        if (5..=8).contains(&orientation) {
            self.swap_axes();
        }
        orientation
    }

    pub(super) fn mark_as_srgb(&mut self) {
        (self.icc, self.colour_tags) = Default::default();
        self.exif = self.exif.take().map(exif::with_srgb);
    }

    fn swap_axes(&mut self) {
        self.dots_per_inch.iter_mut().for_each(|dots| dots.reverse());
        self.exif = self.exif.take().map(exif::with_axes_swapped);
    }
}
