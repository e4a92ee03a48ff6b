//! What a TIFF says beside its pixels: of the whole stack, and of each page.

use serde_json::{Map, Value};

use super::storage::{Compression, Storage};
use super::tag;
use crate::io::ifd::{Directory, Reader};
use crate::io::metadata::{Calibration, Metadata, exif, imagej_value};

/// The first page describes the whole stack.
pub(super) struct Stack {
    description: String,
    calibration: Calibration,
    /// The `shape` of the array and whatever else tifffile has noted.
    notes: Map<String, Value>,
}

impl Stack {
    pub(super) fn read(reader: &mut Reader, first: &Directory) -> Self {
        let description = reader.text_of(first, exif::DESCRIPTION).unwrap_or_default();
        let notes = exif::is_about_layout(&description).then(|| serde_json::from_str(&description));
        let notes = notes.and_then(Result::ok).unwrap_or_default();
        Self { notes, description, calibration: Calibration::read(reader, first) }
    }

    /// ImageJ and tifffile may give a stack one directory, and its planes then follow one another.
    /// A plane that another program has cut from a stack still states their number.
    pub(super) fn planes(&self, first: &Storage, file_bytes: u64) -> usize {
        let samples = self.shape().try_fold(1, u64::checked_mul).unwrap_or(0);
        let by_shape = samples / first.size.area().max(1) / first.samples as u64;
        let stated = self.imagej_images().unwrap_or(by_shape as usize);
        let start = first.blocks.first().map_or(0, |block| block.0);
        let has_second = file_bytes.saturating_sub(start) / 2 >= first.plane_bytes();
        if first.compression == Compression::None && has_second { stated.max(1) } else { 1 }
    }

    pub(super) fn metadata(
        &self,
        reader: &mut Reader,
        page: &Directory,
        storage: &Storage,
    ) -> Metadata {
        let mut metadata = Metadata::default();
        let mut bytes = |tag| reader.bytes(page.find(tag)?).ok();
        metadata.icc = bytes(tag::ICC_PROFILE);
        if let Some(packet) = bytes(tag::XMP) {
            metadata.set_xmp(&packet);
        }
        for block in [tag::PHOTOSHOP, tag::IPTC].into_iter().filter_map(bytes) {
            metadata.set_iptc(&block);
        }
        metadata.exif = exif::from_tiff(reader, page);
        let calibration = match self.imagej_images() {
            Some(_) => self.calibration.clone(),
            None => Calibration::read(reader, page),
        };
        metadata.calibration = calibration.of(storage.as_data());
        let others = page.entries.iter().filter_map(|entry| never_kept(entry.tag));
        self.never_kept(storage).into_iter().chain(others).for_each(|what| metadata.lose(what));
        metadata
    }

    fn imagej_images(&self) -> Option<usize> {
        imagej_value(&self.description, "images")?.parse().ok()
    }

    fn shape(&self) -> impl Iterator<Item = u64> {
        self.notes
            .get("shape")
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .filter_map(Value::as_u64)
    }

    fn never_kept(&self, page: &Storage) -> Option<&'static str> {
        let is_xml = exif::is_about_layout(&self.description) && self.description.starts_with('<');
        if is_xml && self.description.contains("OME") {
            return Some("OME metadata");
        }
        let axes_of_a_stack = 3 + usize::from(page.samples > 1);
        let says_more = self.notes.keys().any(|key| key != "shape" && key != "truncated")
            || self.shape().filter(|&length| length > 1).count() > axes_of_a_stack;
        (is_xml || says_more).then_some("description of the stack")
    }
}

fn never_kept(tag: u16) -> Option<&'static str> {
    const FIRST_PRIVATE: u16 = 33000;
    const IMAGEJ_LENGTHS: u16 = tag::IMAGEJ_EXTRAS - 1;
    match tag {
        IMAGEJ_LENGTHS | tag::IMAGEJ_EXTRAS => Some("ImageJ labels, colour tables or overlays"),
        tag::PHOTOSHOP_LAYERS => Some("Photoshop layers"),
        ..FIRST_PRIVATE | tag::IPTC | tag::PHOTOSHOP | tag::ICC_PROFILE => None,
        _ if exif::DESCRIPTIVE.contains(&tag) || Calibration::reads(tag) => None,
        _ => Some("private TIFF tags, such as an instrument's"),
    }
}
