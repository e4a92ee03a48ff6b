//! Netpbm: PBM, PGM, PPM and PAM.

use std::io::{BufRead, Write};

use image::codecs::pnm::PnmDecoder;

use super::{damaged, image_crate, unwritten};
use crate::error::Result;
use crate::io::input_file::InputFile;
use crate::io::request::Request;
use crate::io::rows::Rows;
use crate::io::samples::stretch;
use crate::pixels::{Depth, Size};

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    let decoder = PnmDecoder::new(&mut *source).map_err(damaged)?;
    let white = decoder.header().maximal_sample();
    let mut pixels = image_crate::still(decoder, request)?;
    if source.fill_buf().is_ok_and(|rest| rest.trim_ascii_start().starts_with(b"P")) {
        request.warn("using the first of its pictures; the others of a Netpbm file are not read");
    }
    let depth = pixels.desc().depth();
    if let Some(full) = depth.full_scale().filter(|&full| request.options.data && full != white) {
        // The decoder has stretched the samples to full scale.
        pixels.rows_mut().for_each(|row| stretch(row, depth, 0.0..full as f32 / white as f32));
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
