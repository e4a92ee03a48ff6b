//! GIF, still or animated.

use std::io::{Seek, Write};

use image::codecs::gif::GifDecoder;

use super::{Decoded, damaged, image_crate, unwritten};
use crate::error::Result;
use crate::io::Metadata;
use crate::io::input_file::InputFile;
use crate::io::request::Request;
use crate::io::rows::{Rows, converted};
use crate::pixels::{Layout, Size};

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<Decoded> {
    let mut survey = gif::DecodeOptions::new();
    survey.skip_frame_decoding(true);
    let mut survey = survey.read_info(&mut *source).map_err(damaged)?;
    request.admit(Size::new(survey.width().into(), survey.height().into()))?;
    let mut pages = 0;
    while let Some(frame) = survey.next_frame_info().map_err(damaged)? {
        request.admit(Size::new(frame.width.max(1).into(), frame.height.max(1).into()))?;
        pages += 1;
    }
    let metadata = Metadata { icc: survey.icc_profile().map(Vec::from), ..Metadata::default() };
    source.rewind().map_err(damaged)?;
    let decoder = GifDecoder::new(source).map_err(damaged)?;
    let mut pixels = image_crate::frame(decoder, request.page_index(pages)?)?;
    if pixels.bytes().as_chunks().0.iter().all(|&[_, _, _, alpha]| alpha == u8::MAX) {
        pixels = converted(&pixels, pixels.desc().with_layout(Layout::Rgb))?;
    }
    Ok(Decoded { pixels, metadata, pages })
}

pub(super) fn encode(out: &mut dyn Write, rows: &Rows) -> Result<()> {
    /// The palette is learnt from one pixel in this many.
    const SAMPLING: i32 = 10;
    let (width, height) = (rows.desc().size().width as u16, rows.desc().size().height as u16);
    let mut pixels = rows.whole();
    let frame = if rows.desc().layout().has_alpha() {
        // A pixel is either clear or opaque, and all clear ones share one entry of the palette.
        for pixel in
            pixels.to_mut().as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 128)
        {
            *pixel = [0; 4];
        }
        gif::Frame::from_rgba_speed(width, height, pixels.to_mut(), SAMPLING)
    } else {
        gif::Frame::from_rgb_speed(width, height, &pixels, SAMPLING)
    };
    let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(unwritten)?;
    encoder.write_frame(&frame).map_err(unwritten)?;
    encoder.into_inner().map(drop).map_err(unwritten)
}
