//! What of the metadata an output keeps. The rest is named in a warning.

use super::{Calibration, ColourTags, Metadata, exif};
use crate::io::colour::{Space, is_srgb};
use crate::io::file_format::FileFormat::{self, Avif, Jpeg, Png, Tiff, WebP};
use crate::io::options::Movement;
use crate::pixels::ImageDesc;

/// What is left of a JPEG's segment after its longest header.
const JPEG_SEGMENT_BYTES: usize = 65_500;
/// Programs state up to this for pictures that have no size on paper.
const SCREEN_DOTS_PER_INCH: u32 = 96;

pub(in crate::io) struct Destination<'a> {
    pub format: FileFormat,
    /// As it is stored.
    pub image: ImageDesc,
    pub pages: usize,
    pub strip: bool,
    pub movement: Movement,
    pub warn: &'a dyn Fn(&str),
}

impl Destination<'_> {
    pub fn fit(&self, metadata: &Metadata) -> Metadata {
        let mut kept = metadata.clone();
        if self.movement == Movement::QuarterTurn {
            kept.swap_axes();
        }
        self.fit_calibration(&mut kept);
        if self.strip {
            (kept.exif, kept.xmp, kept.iptc, kept.text, kept.lost) = Default::default();
        }
        for what in &kept.lost {
            (self.warn)(&format!("dropping the input's {what}, which no output keeps"));
        }
        self.fit_colour(&mut kept);
        self.fit_descriptions(&mut kept);
        kept
    }

    fn fit_colour(&self, kept: &mut Metadata) {
        const FULL_RANGE: u8 = 1;
        let fits = |icc: &[u8]| self.holds_profiles() && Space::fits(icc, self.image.layout());
        let profile = kept.icc.take_if(|icc| !fits(icc));
        let tags = std::mem::take(&mut kept.colour_tags);
        kept.colour_tags = match self.format {
            Png => tags,
            Avif if matches!(tags.cicp, Some([.., FULL_RANGE])) => {
                ColourTags { cicp: tags.cicp, ..ColourTags::default() }
            }
            _ => ColourTags::default(),
        };
        if tags.is_hdr() && !kept.colour_tags.is_hdr() {
            return self.warn_of_format("tag of high dynamic range", Png);
        }
        // Either says all that there is to say.
        if self.image.is_data() || kept.icc.is_some() || kept.colour_tags.cicp.is_some() {
            return;
        }
        let what = match profile {
            Some(icc) if !is_srgb(&icc) => "ICC profile",
            None if kept.colour_tags != tags && !tags.mean_srgb() => "gamma and primaries",
            _ => return,
        };
        let format = self.format;
        (self.warn)(&format!(
            "dropping the input's {what}, which this {format} cannot hold; --to-srgb converts first"
        ));
    }

    fn fit_descriptions(&self, kept: &mut Metadata) {
        let format = self.format;
        let fits = |bytes: usize| format != Jpeg || bytes <= JPEG_SEGMENT_BYTES;
        let exif = kept.exif.take_if(|exif| !(self.holds_profiles() && fits(exif.len())));
        kept.exif = kept.exif.take().map(|exif| exif::with_size(exif, self.image.size()));
        let xmp = kept.xmp.take_if(|xmp| !(self.holds_profiles() && fits(xmp.len())));
        let holds_iptc = matches!(format, Jpeg | Png | Tiff);
        let iptc = kept.iptc.take_if(|iptc| !(holds_iptc && fits(iptc.len())));
        let texts = kept.text.len();
        kept.text.retain(|(keyword, text)| {
            format == Png || format == Jpeg && keyword == Metadata::COMMENT && fits(text.len())
        });
        let exceeds = |most| kept.dots_per_inch.is_some_and(|[x, y]| x.max(y) > most);
        let is_stated = holds_iptc && !(format == Jpeg && exceeds(u16::MAX.into()))
            || kept.exif().and_then(exif::dots_per_inch).is_some();
        for (is_dropped, what) in [
            (exif.is_some_and(|exif| exif::describes_picture(&exif)), "EXIF data"),
            (xmp.is_some(), "XMP"),
            (iptc.is_some(), "IPTC data"),
            (kept.text.len() < texts, "text metadata"),
            (!is_stated && !self.strip && exceeds(SCREEN_DOTS_PER_INCH), "resolution"),
        ] {
            if is_dropped {
                self.warn_of_format(what, Png);
            }
        }
    }

    fn fit_calibration(&self, kept: &mut Metadata) {
        let calibration = &mut kept.calibration;
        let Some(before) = calibration.image else { return };
        if self.strip {
            calibration.take_location();
        }
        calibration.keep_axes_of(self.pages);
        let mut dropped = Vec::new();
        let is_resized = before.size().area() != self.image.size().area();
        let is_moved = self.movement != Movement::None || calibration.is_turned;
        if is_moved || before.size() != self.image.size() {
            let what @ [_, unit] = [calibration.take_location(), calibration.take_pixel_size()];
            if unit.is_some() && is_resized {
                // ImageJ would take it for the size of the new pixels.
                kept.exif = kept.exif.as_deref().and_then(exif::without_resolution);
                kept.dots_per_inch = None;
            }
            dropped.extend(what.into_iter().flatten().map(|what| (what, "geometry")));
        }
        let samples = |image: ImageDesc| (image.depth(), image.layout().channels());
        if samples(before) != samples(self.image) {
            dropped.extend(calibration.take_value_scale().map(|what| (what, "type of the pixels")));
        }
        for (what, changed) in dropped {
            (self.warn)(&format!("dropping the input's {what}, since the {changed} has changed"));
        }
        if self.format != Tiff && std::mem::take::<Calibration>(calibration).says_anything() {
            self.warn_of_format("calibration", Tiff);
        }
    }

    /// Those formats hold EXIF data and XMP too.
    fn holds_profiles(&self) -> bool {
        matches!(self.format, Jpeg | Png | Tiff | WebP | Avif)
    }

    fn warn_of_format(&self, what: &str, better: FileFormat) {
        let (format, better) = (self.format, better.extension());
        (self.warn)(&format!(
            "dropping the input's {what}, which {format} cannot hold; --format {better} keeps it"
        ));
    }
}
