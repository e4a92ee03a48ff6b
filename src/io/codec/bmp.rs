//! Windows bitmaps.

use std::io::Write;

use image::ExtendedColorType;
use image::codecs::bmp::{BmpDecoder, BmpEncoder};

use super::{damaged, image_crate, unwritten};
use crate::error::{Result, ensure};
use crate::io::input_file::InputFile;
use crate::io::request::Request;
use crate::io::rows::{Rows, converted};

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    let decoder = BmpDecoder::new(source).map_err(damaged)?;
    let is_grey = |&[r, g, b]: &[u8; 3]| r == g && g == b;
    let grey = decoder.get_palette().is_some_and(|palette| palette.iter().all(is_grey));
    let pixels = image_crate::still(decoder, request)?;
    let pixels = if grey { converted(&pixels, pixels.desc().with_grey(true))? } else { pixels };
    (request.take)(pixels.into())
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
