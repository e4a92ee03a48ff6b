//! Windows bitmaps.

use std::io::Write;

use image::ExtendedColorType;
use image::codecs::bmp::{BmpDecoder, BmpEncoder};

use super::{damaged, image_crate, unwritten};
use crate::error::{Result, ensure};
use crate::io::input_file::InputFile;
use crate::io::metadata::Metadata;
use crate::io::metadata::resolution::{INCHES_IN_METRE, dots_per_inch};
use crate::io::page::Page;
use crate::io::request::Request;
use crate::io::rows::{Rows, converted};

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    let decoder = BmpDecoder::new(&mut *source).map_err(damaged)?;
    let is_grey = |&[r, g, b]: &[u8; 3]| r == g && g == b;
    let grey = decoder.get_palette().is_some_and(|palette| palette.iter().all(is_grey));
    let pixels = image_crate::still(decoder, request)?;
    let pixels = if grey { converted(&pixels, pixels.desc().with_grey(true))? } else { pixels };
    (request.take)(Page::only(pixels, metadata(source).unwrap_or_default()))
}

/// The header has grown by versions: the third brought the resolution, and the fifth a profile.
fn metadata(source: &mut InputFile) -> Option<Metadata> {
    const HEADER_AT: u64 = 14;
    let length = source.read_at(HEADER_AT, 1).ok()?[0];
    let header = source.read_at(HEADER_AT, length.into()).ok()?;
    let word = |at: usize| Some(u32::from_le_bytes(*header.get(at..)?.first_chunk()?));
    let mut metadata = Metadata::default();
    metadata.dots_per_inch = dots_per_inch([word(24)?, word(28)?], INCHES_IN_METRE);
    if let (Some(b"DEBM"), Some(at), Some(bytes)) = (header.get(56..60), word(112), word(116)) {
        metadata.icc = source.read_at(HEADER_AT + u64::from(at), bytes.into()).ok();
    }
    Some(metadata)
}

pub(super) fn encode(mut out: &mut dyn Write, rows: &Rows) -> Result<()> {
    let (desc, size) = (rows.desc(), rows.desc().size());
    let bytes = desc.row_bytes().next_multiple_of(4) as u64 * u64::from(size.height);
    ensure!(
        bytes < 1 << 32,
        Limit,
        "{size} is too large for BMP, which holds 4 GB; use PNG or TIFF"
    );
    let colour = match desc.layout().channels() {
        1 => ExtendedColorType::L8,
        3 => ExtendedColorType::Rgb8,
        _ => ExtendedColorType::Rgba8,
    };
    BmpEncoder::new(&mut out)
        .encode(&rows.whole(), size.width, size.height, colour)
        .map_err(unwritten)
}
