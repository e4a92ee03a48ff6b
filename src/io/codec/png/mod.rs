//! PNG, still or animated.

mod canvas;
mod chunks;
mod write;

pub(super) use write::encode;

use std::io::Seek;
use std::time::Duration;

use png::{BitDepth, ColorType, Info, Reader};

use super::damaged;
use crate::error::Result;
use crate::io::input_file::InputFile;
use crate::io::page::{Page, Timing};
use crate::io::request::Request;
use crate::io::samples::{swap_big_endian, unpack_bits};
use crate::pixels::{Depth, ImageDesc, Layout, Pixels, Size};
use canvas::Canvas;

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    let (mut reader, desc) = open(source, request)?;
    let animation = reader.info().animation_control;
    let is_still = animation.is_none();
    let still = is_still.then(|| next_image(&mut reader, request.allocate(desc)?)).transpose()?;
    // Metadata may follow the pixels.
    reader.finish().map_err(damaged)?;
    let mut metadata = chunks::metadata(reader.info());
    if reader.output_color_type().0 == ColorType::Indexed {
        metadata.lose("palette");
    }
    chunks::note_those_never_kept(source, &mut metadata).map_err(damaged)?;
    let Some(animation) = animation else {
        return still.map_or(Ok(()), |pixels| (request.take)(Page::only(pixels, metadata)));
    };

    source.rewind().map_err(damaged)?;
    let (mut reader, _) = open(source, request)?;
    let count = animation.num_frames as usize;
    let (wanted, mut canvas) = (request.pages(count)?, Canvas::new(request.allocate(desc)?));
    if reader.info().frame_control.is_none() {
        request.warn("dropping the still that it holds for viewers that cannot animate");
    }
    for index in 0..wanted.end {
        let frame = match reader.info().frame_control {
            Some(frame) if index == 0 => frame,
            _ => *reader.next_frame_info().map_err(damaged)?,
        };
        let pixels = canvas.draw(&next_image(&mut reader, Pixels::zeroed(desc)?)?, &frame);
        if wanted.contains(&index) {
            let in_second = if frame.delay_den == 0 { 100 } else { frame.delay_den };
            let delay = Duration::from_secs(frame.delay_num.into()) / u32::from(in_second);
            let timing = Some(Timing { delay, plays: animation.num_plays });
            (request.take)(Page { pixels, metadata: metadata.clone(), count, timing })?;
        }
    }
    Ok(())
}

fn open<'a, 'b>(
    source: &'a mut InputFile<'b>,
    request: &Request,
) -> Result<(Reader<&'a mut InputFile<'b>>, ImageDesc)> {
    let mut decoder = png::Decoder::new_with_limits(source, png::Limits { bytes: 1 << 30 });
    if !request.options.data {
        decoder.set_transformations(png::Transformations::EXPAND);
    }
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let size = Size::new(width, height);
    request.admit(size)?;
    let reader = decoder.read_info().map_err(damaged)?;
    let (colour, bits) = reader.output_color_type();
    let depth = if bits == BitDepth::Sixteen { Depth::U16 } else { Depth::U8 };
    let layout = Layout::Rgb.with_channels(colour.samples() < 3, colour.samples() % 2 == 0);
    Ok((reader, ImageDesc::new(size, layout, depth)))
}

/// `room` is of the whole size. A frame may be smaller.
fn next_image(reader: &mut Reader<&mut InputFile>, mut room: Pixels) -> Result<Pixels> {
    let image = reader.next_frame(room.bytes_mut()).map_err(damaged)?;
    let desc = room.desc().with_size(Size::new(image.width, image.height));
    let stride = match reader.info().interlaced {
        true => reader.output_line_size(room.desc().size().width).unwrap_or(image.line_size),
        false => image.line_size,
    };
    let mut bytes = room.into_bytes();
    match image.bit_depth {
        BitDepth::Sixteen => swap_big_endian(&mut bytes),
        BitDepth::Eight => apply_narrow_key(reader.info(), desc, &mut bytes),
        bits => {
            let mut samples = Vec::new();
            for row in bytes.chunks(stride).take(image.height as usize) {
                unpack_bits(row, bits as usize, image.width as usize, &mut samples);
            }
            return Pixels::new(samples, desc);
        }
    }
    Pixels::with_stride(bytes, desc, stride)
}

/// Of a transparent grey only the bits that a sample has count, but the crate compares them all.
fn apply_narrow_key(info: &Info, desc: ImageDesc, bytes: &mut [u8]) {
    let bits = info.bit_depth as u32;
    if let (Some(&[key]), Layout::GreyAlpha, ..8) = (info.trns.as_deref(), desc.layout(), bits) {
        let white = (1 << bits) - 1;
        let clear = (key & white) * (u8::MAX / white);
        bytes.chunks_exact_mut(2).filter(|pixel| pixel[0] == clear).for_each(|pixel| pixel[1] = 0);
    }
}
