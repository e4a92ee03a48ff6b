//! WebP, still or animated.

use std::io::{Seek, Write};

use image_webp::{ColorType, WebPDecoder, WebPEncoder};

use super::{Decoded, damaged, unwritten};
use crate::error::Result;
use crate::io::Metadata;
use crate::io::input_file::InputFile;
use crate::io::request::Request;
use crate::io::rows::Rows;
use crate::pixels::{Depth, ImageDesc, Layout, Size};

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<Decoded> {
    // The decoder would not miss the end of a file, so hold it to the length in its header.
    let length = source.read_at(4, 4).map_err(damaged)?;
    let length = length.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
    source.require(8, length).and_then(|()| source.rewind()).map_err(damaged)?;

    let mut decoder = WebPDecoder::new(source).map_err(damaged)?;
    let pages = decoder.num_frames().max(1) as usize;
    let (width, height) = decoder.dimensions();
    let layout = Layout::Rgb.with_channels(false, decoder.has_alpha());
    let mut pixels =
        request.allocate(ImageDesc::new(Size::new(width, height), layout, Depth::U8))?;
    if decoder.is_animated() {
        // Browsers, too, ignore the background colour that the file suggests.
        decoder.set_background_color([0; 4]).map_err(damaged)?;
        for _ in 0..=request.page_index(pages)? {
            decoder.read_frame(pixels.bytes_mut()).map_err(damaged)?;
        }
    } else {
        decoder.read_image(pixels.bytes_mut()).map_err(damaged)?;
    }
    let icc = decoder.icc_profile().map_err(damaged)?;
    let exif = decoder.exif_metadata().map_err(damaged)?;
    Ok(Decoded { pixels, metadata: Metadata { icc, exif, dots_per_inch: None }, pages })
}

/// Without a quality, nothing is lost. With one, libwebp does the work: at the same size, the
/// lossy encoder of `image-webp` is 3 dB worse.
pub(super) fn encode(
    out: &mut dyn Write,
    rows: &Rows,
    metadata: &Metadata,
    quality: Option<u8>,
) -> Result<()> {
    let (Size { width, height }, pixels) = (rows.desc().size(), rows.whole());
    let (colour, layout) = match rows.desc().layout().has_alpha() {
        true => (ColorType::Rgba8, webp::PixelLayout::Rgba),
        false => (ColorType::Rgb8, webp::PixelLayout::Rgb),
    };
    let Some(quality) = quality else {
        let mut encoder = WebPEncoder::new(out);
        encoder.set_icc_profile(metadata.icc.clone().unwrap_or_default());
        encoder.set_exif_metadata(metadata.exif.clone().unwrap_or_default());
        return encoder.encode(&pixels, width, height, colour).map_err(unwritten);
    };
    let file = webp::Encoder::new(&pixels, layout, width, height)
        .encode_simple(false, quality.into())
        .map_err(|cause| unwritten(format_args!("{cause:?}")))?;
    out.write_all(&with_metadata(&file, rows.desc().size(), metadata)).map_err(unwritten)
}

/// Repacks a file from libwebp in the extended container, which has room for metadata.
fn with_metadata(file: &[u8], size: Size, metadata: &Metadata) -> Vec<u8> {
    const ICC: u8 = 0x20;
    const EXIF: u8 = 0x08;
    if metadata.icc.is_none() && metadata.exif.is_none() {
        return file.to_vec();
    }
    let (flags, picture) = match &file[12..] {
        [b'V', b'P', b'8', b'X', header @ ..] => (header[4], &header[14..]),
        picture => (0, picture),
    };
    let icc = metadata.icc_profile().map_or((0, Vec::new()), |icc| (ICC, chunk(b"ICCP", icc)));
    let exif = metadata.exif().map_or((0, Vec::new()), |exif| (EXIF, chunk(b"EXIF", exif)));
    let [width, height] = [size.width, size.height].map(|side| (side - 1).to_le_bytes());
    let header = [&[flags | icc.0 | exif.0, 0, 0, 0], &width[..3], &height[..3]].concat();
    chunk(b"RIFF", &[&b"WEBP"[..], &chunk(b"VP8X", &header), &icc.1, picture, &exif.1].concat())
}

fn chunk(name: &[u8; 4], content: &[u8]) -> Vec<u8> {
    [name, &(content.len() as u32).to_le_bytes(), content, &[0][..content.len() % 2]].concat()
}
