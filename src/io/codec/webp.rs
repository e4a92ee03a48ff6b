//! WebP, still or animated.

use std::io::{Seek, SeekFrom};
use std::time::Duration;

use image_webp::{ColorType, LoopCount, WebPDecoder, WebPEncoder};

use super::{Encoding, Sink, damaged, unwritten};
use crate::error::{Result, error};
use crate::io::input_file::InputFile;
use crate::io::metadata::Metadata;
use crate::io::page::{Page, Timing};
use crate::io::request::Request;
use crate::io::rows::Rows;
use crate::pixels::{Depth, ImageDesc, Layout, Size};

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    // The decoder would not miss the end of a file, so hold it to the length in its header.
    let length = source.read_at(4, 4).map_err(damaged)?;
    let length = length.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
    source.require(8, length).and_then(|()| source.rewind()).map_err(damaged)?;

    let mut decoder = WebPDecoder::new(source).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let layout = Layout::Rgb.with_channels(false, decoder.has_alpha());
    let mut pixels =
        request.allocate(ImageDesc::new(Size::new(width, height), layout, Depth::U8))?;
    let mut metadata = Metadata::default();
    metadata.icc = decoder.icc_profile().map_err(damaged)?;
    metadata.exif = decoder.exif_metadata().map_err(damaged)?;
    if let Ok(Some(packet)) = decoder.xmp_metadata() {
        metadata.set_xmp(&packet);
    }
    if !decoder.is_animated() {
        decoder.read_image(pixels.bytes_mut()).map_err(damaged)?;
        return (request.take)(Page::only(pixels, metadata));
    }
    // Browsers, too, ignore the background colour that the file suggests.
    decoder.set_background_color([0; 4]).map_err(damaged)?;
    let plays = match decoder.loop_count() {
        LoopCount::Forever => 0,
        LoopCount::Times(plays) => plays.get().into(),
    };
    let count = decoder.num_frames() as usize;
    let wanted = request.pages(count)?;
    for index in 0..wanted.end {
        let delay = decoder.read_frame(pixels.bytes_mut()).map_err(damaged)?;
        if wanted.contains(&index) {
            let timing = Some(Timing { delay: Duration::from_millis(delay.into()), plays });
            let (pixels, metadata) = (pixels.clone(), metadata.clone());
            (request.take)(Page { pixels, metadata, count, timing })?;
        }
    }
    Ok(())
}

pub(super) fn encode(out: &mut dyn Sink, encoding: Encoding) -> Result<()> {
    const NO_BLENDING: u8 = 2;
    let (desc, metadata) = (encoding.first.rows.desc(), encoding.first.metadata.clone());
    let (is_animated, quality) = (encoding.count > 1, encoding.quality);
    let (icc, exif, xmp) = (metadata.icc_profile(), metadata.exif(), metadata.xmp());
    if !is_animated && icc.or(exif).is_none() && xmp.is_none() {
        return out.write_all(&still(&encoding.first.rows, quality)?).map_err(unwritten);
    }
    let has_alpha = desc.layout().has_alpha();
    let features = [icc.is_some(), has_alpha, exif.is_some(), xmp.is_some(), is_animated, false];
    let flags = features.into_iter().fold(0, |flags, is_there| flags << 1 | u8::from(is_there));
    let size = [desc.size().width - 1, desc.size().height - 1].map(three_bytes).concat();
    let plays = u16::try_from(encoding.first.timing.plays).unwrap_or(u16::MAX).to_le_bytes();
    let optional =
        |name, content: Option<&[u8]>| content.map_or(Vec::new(), |it| chunk(name, &[it]));

    let mut put = |bytes: &[u8]| out.write_all(bytes).map_err(unwritten);
    put(&chunk(b"RIFF", &[b"WEBP"]))?;
    put(&chunk(b"VP8X", &[&[flags, 0, 0, 0], &size]))?;
    put(&optional(b"ICCP", icc))?;
    if is_animated {
        put(&chunk(b"ANIM", &[&[0; 4], &plays]))?;
    }
    for page in encoding.pages() {
        let page = page?;
        let file = still(&page.rows, quality)?;
        let picture = &file[if file[12..].starts_with(b"VP8X") { 30 } else { 12 }..];
        let delay = three_bytes((page.timing.delay.as_secs_f64() * 1e3).round() as u32);
        match is_animated {
            true => put(&chunk(b"ANMF", &[&[0; 6], &size, &delay, &[NO_BLENDING], picture]))?,
            false => put(picture)?,
        }
    }
    put(&optional(b"EXIF", exif))?;
    put(&optional(b"XMP ", xmp.map(str::as_bytes)))?;
    let length = u32::try_from(out.stream_position().map_err(unwritten)? - 8)
        .map_err(|_| error!(Limit, "it is too large for WebP, which holds 4 GB; use TIFF"))?;
    out.seek(SeekFrom::Start(4))
        .and_then(|_| out.write_all(&length.to_le_bytes()))
        .map_err(unwritten)
}

/// Without a quality, nothing is lost. With one, libwebp does the work: at the same size, the
/// lossy encoder of `image-webp` is 3 dB worse.
fn still(rows: &Rows, quality: Option<u8>) -> Result<Vec<u8>> {
    let (Size { width, height }, pixels) = (rows.desc().size(), rows.whole());
    let (colour, layout) = match rows.desc().layout().has_alpha() {
        true => (ColorType::Rgba8, webp::PixelLayout::Rgba),
        false => (ColorType::Rgb8, webp::PixelLayout::Rgb),
    };
    let Some(quality) = quality else {
        let mut file = Vec::new();
        WebPEncoder::new(&mut file).encode(&pixels, width, height, colour).map_err(unwritten)?;
        return Ok(file);
    };
    let file =
        webp::Encoder::new(&pixels, layout, width, height).encode_simple(false, quality.into());
    file.map(|file| file.to_vec()).map_err(|cause| unwritten(format_args!("{cause:?}")))
}

fn three_bytes(number: u32) -> [u8; 3] {
    let [low, middle, high, _] = number.min(0xFF_FFFF).to_le_bytes();
    [low, middle, high]
}

fn chunk(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [name, &(content.len() as u32).to_le_bytes(), &content[..], &[0][..content.len() % 2]].concat()
}
