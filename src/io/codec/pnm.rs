//! Netpbm: PBM, PGM, PPM and PAM.

use std::io::Write;

use image::codecs::pnm::PnmDecoder;

use super::{damaged, image_crate, unwritten};
use crate::error::Result;
use crate::io::input_file::InputFile;
use crate::io::request::Request;
use crate::io::rows::Rows;
use crate::io::samples::rescale;
use crate::pixels::{Depth, Size};

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    let decoder = PnmDecoder::new(source).map_err(damaged)?;
    let white = decoder.header().maximal_sample();
    let mut pixels = image_crate::still(decoder, request)?;
    let depth = pixels.desc().depth();
    if let Some(full) = depth.full_scale().filter(|&full| request.options.data && full != white) {
        // The decoder has stretched the samples to full scale.
        pixels.rows_mut().for_each(|row| rescale(row, depth, white as f32 / full as f32));
    }
    (request.take)(pixels.into())
}

pub(super) fn encode(out: &mut dyn Write, rows: &Rows) -> Result<()> {
    let Size { width, height } = rows.desc().size();
    let kind = if rows.desc().layout().is_grey() { "P5" } else { "P6" };
    let white = if rows.desc().depth() == Depth::U8 { 255 } else { 65535 };
    writeln!(out, "{kind}\n{width} {height}\n{white}").map_err(unwritten)?;
    rows.write_big_endian(out).map_err(unwritten)
}
