//! JPEG, through a port of libjpeg-turbo, so that the pixels are those that OpenCV reads. Plain
//! photos go through zune-jpeg, which gives the same pixels in three quarters of the time.

mod segments;

use std::borrow::Cow;
use std::io::Write;
use std::ops::Range;

use libjpeg_turbo_rs::{
    ColorSpace, Decoder, DensityInfo, DensityUnit, Encoder, JpegError, PixelFormat, Subsampling,
};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace, options::DecoderOptions};

use super::{damaged, truncated, unwritten};
use crate::error::{Error, Result, ensure};
use crate::io::colour::Inks;
use crate::io::input_file::InputFile;
use crate::io::metadata::Metadata;
use crate::io::metadata::resolution::{INCHES_IN_CENTIMETRE, dots_per_inch};
use crate::io::page::Page;
use crate::io::parallel::map_in_order;
use crate::io::request::Request;
use crate::io::rows::Rows;
use crate::io::samples::store_floats;
use crate::pixels::{Depth, ImageDesc, Layout, Pixels, Size};
use segments::{
    END_OF_IMAGE, FIRST_RESTART, QUANTISATION, START_OF_FRAME, START_OF_SCAN, segments,
};

const RESTART_INTERVAL: u8 = 0xDD;

const PER_INCH: u8 = 1;
const DEFAULT_QUALITY: u8 = 90;

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    let file = source.read_at(0, source.length()).map_err(damaged)?;
    let pictures = segments::pictures(&file);
    let has_appended_data = segments::has_appended_data(&file, &pictures);
    let starts: Vec<_> = pictures.iter().filter(|it| !it.is_preview).map(|it| it.start).collect();
    request.pages(starts.len())?.try_for_each(|index| {
        let mut page = picture(&with_end(&file[starts[index]..])?, request)?;
        if has_appended_data {
            page.metadata.lose("appended data, such as a video");
        }
        (request.take)(Page { count: starts.len(), ..page })
    })
}

/// Adds the end marker to a file that lacks nothing else. The decoder notices if the last scan is
/// cut short, but would take the zeros that an interrupted copy leaves for pixels.
fn with_end(jpeg: &[u8]) -> Result<Cow<'_, [u8]>> {
    const END: [u8; 2] = [0xFF, END_OF_IMAGE];
    if jpeg.ends_with(&END) || segments(jpeg).any(|segment| segment.marker == END_OF_IMAGE) {
        return Ok(jpeg.into());
    }
    // One zero may be the one that follows every 0xFF in a scan.
    let ends_in_zeros = jpeg.ends_with(&[0]) && !jpeg.ends_with(&[0xFF, 0]);
    if ends_in_zeros || !segments::has_every_scan(jpeg) {
        return Err(truncated());
    }
    Ok([jpeg.strip_suffix(&[0xFF]).unwrap_or(jpeg), &END].concat().into())
}

fn picture(bytes: &[u8], request: &Request) -> Result<Page> {
    let mut decoder = Decoder::new(bytes).map_err(refusal)?;
    let bits = decoder.header().precision;
    ensure!(bits == 8, File, "JPEG of {bits} bits cannot be read");
    let size = Size::new(decoder.header().width.into(), decoder.header().height.into());
    let mut metadata = Metadata::default();
    metadata.icc = decoder.icc_profile().unwrap_or_default();
    metadata.exif = decoder.exif_data().map(Vec::from);
    metadata.dots_per_inch = match *decoder.density() {
        DensityInfo { unit: DensityUnit::Dpi, x, y } => dots_per_inch([x, y], 1.0),
        DensityInfo { unit: DensityUnit::Dpcm, x, y } => {
            dots_per_inch([x, y], INCHES_IN_CENTIMETRE)
        }
        _ => None,
    };
    segments::read_descriptions(bytes, &mut metadata);
    let (layout, format) = match decoder.header().components.len() {
        1 => (Layout::Grey, PixelFormat::Grayscale),
        4 => (Layout::Rgba, PixelFormat::Cmyk),
        _ => (Layout::Rgb, PixelFormat::Rgb),
    };
    let mut pixels = request.allocate_to_overwrite(ImageDesc::new(size, layout, Depth::U8))?;
    let is_photo = decoder.jpeg_color_space() == ColorSpace::YCbCr && !decoder.has_multiple_scans();
    if !(is_photo && decode_flawless_photo(bytes, pixels.bytes_mut())) {
        decoder.set_max_pixels(usize::MAX);
        decoder.set_output_format(format);
        decoder.decode_image_into(pixels.bytes_mut()).map_err(refusal)?;
    }
    if format == PixelFormat::Cmyk && request.options.data {
        pixels.bytes_mut().iter_mut().for_each(|ink| *ink = !*ink);
        metadata.lose(Metadata::COLOUR_MODEL);
    } else if format == PixelFormat::Cmyk {
        pixels = from_inks(&pixels, &Inks::new(metadata.icc_profile(), request.options.to_srgb)?)?;
    }
    Ok(Page::only(pixels, metadata))
}

/// Whether all of `rgb` was filled. What a flaw in the file means is left to libjpeg-turbo.
fn decode_flawless_photo(jpeg: &[u8], rgb: &mut [u8]) -> bool {
    let longest = usize::from(u16::MAX);
    let options = DecoderOptions::default().set_max_width(longest).set_max_height(longest);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(jpeg), options.set_strict_mode(true));
    decoder.decode_into(rgb).is_ok()
        && decoder.decoded_output_bytes() == Some(rgb.len())
        && decoder.input_colorspace() == Some(colorspace::ColorSpace::YCbCr)
}

fn refusal(cause: JpegError) -> Error {
    if matches!(cause, JpegError::UnexpectedEof) { truncated() } else { damaged(cause) }
}

/// JPEG files follow Photoshop, in which 255 is no ink.
fn from_inks(cmyk: &Pixels, inks: &Inks) -> Result<Pixels> {
    let mut rgb = Pixels::zeroed(cmyk.desc().with_layout(Layout::Rgb))?;
    for (stored, row) in cmyk.rows().zip(rgb.rows_mut()) {
        let amounts: Vec<f32> = stored.iter().map(|&byte| f32::from(!byte) / 255.0).collect();
        store_floats(&inks.to_rgb(&amounts)?, Depth::U8, row);
    }
    Ok(rgb)
}

/// Encodes bands of rows on all cores, each as a JPEG of its own, and joins their scans with
/// restart markers. The pixels are those of one encoding, and the bytes the same on any machine.
pub(super) fn encode(
    out: &mut dyn Write,
    rows: &Rows,
    metadata: &Metadata,
    quality: Option<u8>,
) -> Result<()> {
    let (size, grey) = (rows.desc().size(), rows.desc().layout().is_grey());
    let quality = quality.unwrap_or(DEFAULT_QUALITY);
    let format = if grey { PixelFormat::Grayscale } else { PixelFormat::Rgb };
    let (subsampling, unit) = match grey || quality > DEFAULT_QUALITY {
        true => (Subsampling::S444, 8),
        false => (Subsampling::S420, 16),
    };
    let encode_band = |band: Range<u32>| {
        let pixels = rows.band(band.clone());
        let mut encoder = Encoder::new(&pixels, size.width as usize, band.len(), format)
            .quality(quality)
            .force_baseline(true)
            .subsampling(subsampling);
        if band.start == 0 {
            encoder = metadata.exif().into_iter().fold(encoder, Encoder::exif_data);
            encoder = metadata.icc_profile().into_iter().fold(encoder, Encoder::icc_profile);
            if let Some([Ok(across), Ok(down)]) =
                metadata.dots_per_inch.map(|it| it.map(u16::try_from))
            {
                encoder = encoder.density(PER_INCH, across, down);
            }
        }
        Ok((band, encoder.encode().map_err(unwritten)?))
    };
    let mut restarts = (FIRST_RESTART..FIRST_RESTART + 8).cycle();
    let join = |(band, mut jpeg): (Range<u32>, Vec<u8>)| {
        let (frame, scan) = (segment(&jpeg, START_OF_FRAME)?, segment(&jpeg, START_OF_SCAN)?);
        if band.start == 0 {
            jpeg[frame.start + 5..][..2].copy_from_slice(&(size.height as u16).to_be_bytes());
            let units = size.width.div_ceil(unit) * band.end.div_ceil(unit);
            let [high, low] = (units as u16).to_be_bytes();
            jpeg.splice(scan.start..scan.start, [0xFF, RESTART_INTERVAL, 0, 4, high, low]);
            let tables = segment(&jpeg, QUANTISATION)?.start;
            jpeg.splice(tables..tables, segments::descriptions(metadata));
        }
        // The band ends with a marker, which becomes a restart unless this is the last one.
        jpeg.pop();
        jpeg.extend(if band.end < size.height { restarts.next() } else { Some(END_OF_IMAGE) });
        out.write_all(&jpeg[if band.start == 0 { 0 } else { scan.end }..]).map_err(unwritten)
    };
    map_in_order(rows.bands(), encode_band, join)
}

/// Where a segment is, from its marker on, in what the encoder has made.
fn segment(jpeg: &[u8], wanted: u8) -> Result<Range<usize>> {
    let found = segments(jpeg).find(|segment| segment.marker == wanted).map(|it| it.place);
    found.ok_or_else(|| unwritten(format_args!("the JPEG encoder made no segment {wanted:X}")))
}
