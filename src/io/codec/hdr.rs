//! Radiance pictures.

use std::io::Write;

use image::Rgb;
use image::codecs::hdr::{HdrDecoder, HdrEncoder};

use super::{damaged, image_crate, unwritten};
use crate::error::Result;
use crate::io::input_file::InputFile;
use crate::io::request::Request;
use crate::io::rows::Rows;
use crate::io::samples::to_floats;
use crate::pixels::Depth;

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    // The strict decoder refuses the signature `#?RGBE`, which OpenCV and others write.
    let decoder = HdrDecoder::new_nonstrict(source).map_err(damaged)?;
    (request.take)(image_crate::still(decoder, request)?.into())
}

pub(super) fn encode(out: &mut dyn Write, rows: &Rows) -> Result<()> {
    let size = rows.desc().size();
    let mut pixels = Vec::with_capacity(size.area() as usize);
    for band in rows.bands() {
        pixels
            .extend(to_floats(&rows.band(band), Depth::F32).as_chunks().0.iter().copied().map(Rgb));
    }
    HdrEncoder::new(out)
        .encode(&pixels, size.width as usize, size.height as usize)
        .map_err(unwritten)
}
