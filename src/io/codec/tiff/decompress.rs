//! The compressions of a strip or a tile.

use std::io::{Cursor, Read};

use image_webp::WebPDecoder;
use weezl::{BitOrder, LzwStatus};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use super::fax;
use super::storage::{Compression, Storage};
use crate::error::{Result, ensure};
use crate::io::codec::damaged;

/// The first `rows` of a block, as they would be stored without compression.
pub(super) fn decompress(mut stored: Vec<u8>, page: &Storage, rows: usize) -> Result<Vec<u8>> {
    if page.reversed {
        stored.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
    }
    let length = page.packed_bytes(rows);
    let read = |decoder: &mut dyn Read| {
        let mut packed = vec![0; length];
        decoder.read_exact(&mut packed).map(|()| packed).map_err(damaged)
    };
    let mut packed = match &page.compression {
        Compression::None => stored,
        Compression::Fax(kind) => fax::decode(&stored, *kind, page, rows)?,
        Compression::Lzw => lzw(&stored, length)?,
        Compression::Deflate => read(&mut flate2::bufread::ZlibDecoder::new(&stored[..]))?,
        Compression::PackBits => pack_bits(&stored, length),
        Compression::Zstandard => {
            read(&mut ruzstd::decoding::StreamingDecoder::new(&stored[..]).map_err(damaged)?)?
        }
        Compression::WebP => webp(&stored, page)?,
        Compression::Jpeg { tables, to_rgb } => jpeg(&stored, tables, *to_rgb, page)?,
    };
    ensure!(packed.len() >= length, File, "a strip or tile holds too few pixels");
    packed.truncate(length);
    Ok(packed)
}

fn lzw(mut stored: &[u8], length: usize) -> Result<Vec<u8>> {
    // Before TIFF 6 the low bit came first, which shows in the code that every strip starts with.
    let mut decoder = match stored {
        [0, second, ..] if second & 1 == 1 => weezl::decode::Configuration::new(BitOrder::Lsb, 8),
        _ => weezl::decode::Configuration::with_tiff_size_switch(BitOrder::Msb, 8),
    }
    .with_yield_on_full_buffer(true)
    .build();
    let (mut packed, mut filled) = (vec![0; length], 0);
    while filled < length {
        let step = decoder.decode_bytes(stored, &mut packed[filled..]);
        (stored, filled) = (&stored[step.consumed_in..], filled + step.consumed_out);
        if filled < length && !matches!(step.status.map_err(damaged)?, LzwStatus::Ok) {
            break;
        }
    }
    packed.truncate(filled);
    Ok(packed)
}

fn pack_bits(mut stored: &[u8], length: usize) -> Vec<u8> {
    let mut packed = Vec::new();
    while let (&[code, first, ..], true) = (stored, packed.len() < length) {
        let code = usize::from(code);
        let used = match code {
            128 => 1,
            129.. => {
                packed.resize(packed.len() + 257 - code, first);
                2
            }
            _ => {
                let used = stored.len().min(code + 2);
                packed.extend(&stored[1..used]);
                used
            }
        };
        stored = &stored[used..];
    }
    packed
}

fn webp(stored: &[u8], page: &Storage) -> Result<Vec<u8>> {
    let mut decoder = WebPDecoder::new(Cursor::new(stored)).map_err(damaged)?;
    let ((width, height), channels) = (decoder.dimensions(), 3 + usize::from(decoder.has_alpha()));
    let fits = width == page.block.width && height <= page.block.height && page.bits == 8;
    ensure!(fits && (channels..=4).contains(&page.samples), File, "{MISFIT}");
    let mut pixels = vec![0; width as usize * height as usize * channels];
    decoder.read_image(&mut pixels).map_err(damaged)?;
    // The encoder leaves out an alpha that is opaque throughout.
    let opaque = |&[r, g, b]: &[u8; 3]| [r, g, b, u8::MAX];
    Ok(if channels < page.samples {
        pixels.as_chunks().0.iter().flat_map(opaque).collect()
    } else {
        pixels
    })
}

fn jpeg(stored: &[u8], tables: &[u8], to_rgb: bool, page: &Storage) -> Result<Vec<u8>> {
    ensure!(page.bits == 8, File, "JPEG of {} bits cannot be read", page.bits);
    // Each has a start and an end marker of its own.
    let whole = match (tables, stored) {
        ([tables @ .., _, _], [_, _, stored @ ..]) => [tables, stored].concat(),
        _ => stored.to_vec(),
    };
    // A writer may pad the only strip, to rows that the header would not hold.
    let options = (DecoderOptions::default().set_strict_mode(true))
        .set_max_width(page.block.width as usize)
        .set_max_height(2 * page.block.height as usize + 256);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&whole), options);
    decoder.decode_headers().map_err(damaged)?;
    let space = decoder.input_colorspace().filter(|_| !to_rgb).unwrap_or(ColorSpace::RGB);
    decoder.set_options(options.jpeg_set_out_colorspace(space));
    let row = decoder.dimensions().map(|(width, _)| width * space.num_components());
    ensure!(row == Some(page.row_samples()), File, "{MISFIT}");
    decoder.decode().map_err(damaged)
}

const MISFIT: &str = "a strip or tile is not of the size that the header says";
