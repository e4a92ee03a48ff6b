//! PNG, still or animated.

use std::borrow::Cow;
use std::io::{Seek, Write};

use image::codecs::png::PngDecoder;
use png::{BitDepth, ColorType, PixelDimensions, Unit};

use super::{Decoded, damaged, image_crate, unwritten};
use crate::error::Result;
use crate::io::Metadata;
use crate::io::input_file::InputFile;
use crate::io::request::Request;
use crate::io::resolution::{INCHES_IN_CENTIMETRE, dots_per_inch};
use crate::io::rows::{Rows, converted, swap_big_endian};
use crate::io::samples::unpack_bits;
use crate::pixels::{Depth, ImageDesc, Layout, Pixels, Size};

const INCHES_IN_METRE: f64 = 100.0 * INCHES_IN_CENTIMETRE;

const LAYOUTS: [(ColorType, Layout); 4] = [
    (ColorType::Grayscale, Layout::Grey),
    (ColorType::GrayscaleAlpha, Layout::GreyAlpha),
    (ColorType::Rgb, Layout::Rgb),
    (ColorType::Rgba, Layout::Rgba),
];

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<Decoded> {
    let mut decoder = png::Decoder::new_with_limits(&mut *source, png::Limits { bytes: 1 << 30 });
    if !request.options.data {
        decoder.set_transformations(png::Transformations::EXPAND);
    }
    decoder.set_ignore_text_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let size = Size::new(width, height);
    request.admit(size)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (colour, bits) = reader.output_color_type();
    let depth = if bits == BitDepth::Sixteen { Depth::U16 } else { Depth::U8 };
    let desc = ImageDesc::new(size, LAYOUTS[colour.samples() - 1].1, depth);

    let animation = reader.info().animation_control;
    let pages = animation.map_or(1, |animation| animation.num_frames as usize);
    let page = request.page_index(pages)?;
    // An animation may begin with a still that is none of its frames.
    let is_first_image =
        page == 0 && (animation.is_none() || reader.info().frame_control.is_some());
    let mut first = None;
    if is_first_image {
        let pixels = first.insert(request.allocate(desc)?);
        reader.next_frame(pixels.bytes_mut()).map_err(damaged)?;
        if depth == Depth::U16 {
            swap_big_endian(pixels.bytes_mut());
        } else if bits != BitDepth::Eight {
            let (bits, width, mut samples) = (bits as usize, width as usize, Vec::new());
            for row in pixels.bytes().chunks((width * bits).div_ceil(8)).take(height as usize) {
                unpack_bits(row, bits, width, &mut samples);
            }
            *pixels = Pixels::new(samples, desc)?;
        }
    }
    // EXIF data may follow the pixels.
    reader.finish().map_err(damaged)?;
    let metadata = Metadata {
        icc: reader.info().icc_profile.as_deref().map(Vec::from),
        exif: reader.info().exif_metadata.as_deref().map(Vec::from),
        dots_per_inch: (reader.info().pixel_dims.filter(|dots| dots.unit == Unit::Meter))
            .and_then(|dots| dots_per_inch([dots.xppu, dots.yppu], INCHES_IN_METRE)),
    };
    let pixels = match first {
        Some(pixels) => pixels,
        None => {
            source.rewind().map_err(damaged)?;
            let frames = PngDecoder::new(source).and_then(PngDecoder::apng).map_err(damaged)?;
            converted(&image_crate::frame(frames, page)?, desc)?
        }
    };
    Ok(Decoded { pixels, metadata, pages })
}

pub(super) fn encode(out: &mut dyn Write, rows: &Rows, metadata: &Metadata) -> Result<()> {
    let desc = rows.desc();
    let mut info = png::Info::with_size(desc.size().width, desc.size().height);
    info.color_type = LAYOUTS[desc.layout().channels() - 1].0;
    info.bit_depth = if desc.depth() == Depth::U16 { BitDepth::Sixteen } else { BitDepth::Eight };
    info.icc_profile = metadata.icc_profile().map(Cow::Borrowed);
    info.exif_metadata = metadata.exif().map(Cow::Borrowed);
    info.pixel_dims = metadata.dots_per_inch.map(|dots| {
        let [xppu, yppu] = dots.map(|dots| (f64::from(dots) * INCHES_IN_METRE).round() as u32);
        PixelDimensions { xppu, yppu, unit: Unit::Meter }
    });
    let mut encoder = png::Encoder::with_info(out, info).map_err(unwritten)?;
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().map_err(unwritten)?;
    let mut stream = writer.stream_writer_with_size(1 << 18).map_err(unwritten)?;
    rows.write_big_endian(&mut stream).map_err(unwritten)?;
    stream.finish().map_err(unwritten)?;
    writer.finish().map_err(unwritten)
}
