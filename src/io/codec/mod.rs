//! One module a format, each a thin cover on a codec library.

mod bmp;
mod exr;
mod gif;
mod hdr;
mod image_crate;
mod jpeg;
mod npy;
mod png;
mod pnm;
mod tiff;
mod webp;

pub use npy::header as npy_header;

use std::fmt::Display;
use std::io::{Seek, Write};

use super::input_file::InputFile;
use super::request::Request;
use super::rows::Rows;
use super::{FileFormat, Metadata};
use crate::error::{Error, Result, error};
use crate::pixels::Pixels;

/// One page as it is stored: not yet upright, and with no padding.
pub(super) struct Decoded {
    pub(super) pixels: Pixels,
    pub(super) metadata: Metadata,
    pub(super) pages: usize,
}

impl From<Pixels> for Decoded {
    fn from(pixels: Pixels) -> Self {
        Self { pixels, metadata: Metadata::default(), pages: 1 }
    }
}

/// How much of a file it takes to tell its format.
pub(super) const SIGNATURE_BYTES: u64 = 16;

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<Decoded> {
    const READ: &str = "JPEG, PNG, TIFF, WebP, GIF, BMP, PNM, EXR, HDR or NPY";
    let start = source.read_at(0, source.length().min(SIGNATURE_BYTES)).map_err(damaged)?;
    source.rewind().map_err(damaged)?;
    match (recognise(&start), unreadable_format(&start)) {
        (Some((_, decode)), _) => decode(source, request),
        (_, Some(name)) => Err(error!(File, "{name} files cannot be read; convert it to {READ}")),
        _ => Err(error!(File, "not an image: its content is not {READ}")),
    }
}

pub(super) fn is_image(start: &[u8]) -> bool {
    recognise(start).is_some_and(|(format, _)| format != FileFormat::Npy)
        || unreadable_format(start).is_some()
}

type Decode = fn(&mut InputFile, &Request) -> Result<Decoded>;

pub(super) fn recognise(start: &[u8]) -> Option<(FileFormat, Decode)> {
    Some(match start {
        [0xFF, 0xD8, ..] => (FileFormat::Jpeg, jpeg::decode),
        [0x89, b'P', b'N', b'G', ..] => (FileFormat::Png, png::decode),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
            (FileFormat::Tiff, tiff::decode)
        }
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            (FileFormat::WebP, webp::decode)
        }
        [b'G', b'I', b'F', b'8', ..] => (FileFormat::Gif, gif::decode),
        [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, 0, ..] => (FileFormat::Bmp, bmp::decode),
        [b'P', b'1'..=b'7', b' ' | b'\t' | b'\r' | b'\n', ..] => (FileFormat::Pnm, pnm::decode),
        [0x76, 0x2F, 0x31, 0x01, ..] => (FileFormat::Exr, exr::decode),
        [b'#', b'?', b'R', ..] => (FileFormat::Hdr, hdr::decode),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => (FileFormat::Npy, npy::decode),
        _ => return None,
    })
}

fn unreadable_format(start: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(usize, &[u8], &str); 7] = [
        (4, b"ftypavi", "AVIF"),
        (4, b"ftyphei", "HEIC"),
        (4, b"ftypmif1", "HEIF"),
        (4, b"JXL ", "JPEG XL"),
        (0, b"\xFF\x0A", "JPEG XL"),
        (4, b"jP  ", "JPEG 2000"),
        (0, b"8BPS", "Photoshop"),
    ];
    let is_there = |at: usize, mark| start.get(at..).is_some_and(|rest| rest.starts_with(mark));
    SIGNATURES.iter().find(|(at, mark, _)| is_there(*at, mark)).map(|(.., name)| *name)
}

/// `rows` are as the format stores them, and `metadata` fits them.
pub(super) fn encode(
    out: &mut dyn Write,
    format: FileFormat,
    rows: &Rows,
    metadata: &Metadata,
    quality: Option<u8>,
) -> Result<()> {
    match format {
        FileFormat::Jpeg => jpeg::encode(out, rows, metadata, quality),
        FileFormat::Png => png::encode(out, rows, metadata),
        FileFormat::Tiff => tiff::encode(out, rows, metadata),
        FileFormat::WebP => webp::encode(out, rows, metadata, quality),
        FileFormat::Gif => gif::encode(out, rows),
        FileFormat::Bmp => bmp::encode(out, rows),
        FileFormat::Pnm | FileFormat::Pgm | FileFormat::Ppm => pnm::encode(out, rows),
        FileFormat::Exr => exr::encode(out, rows),
        FileFormat::Hdr => hdr::encode(out, rows),
        FileFormat::Npy => npy::encode(out, rows),
    }
}

pub(super) fn truncated() -> Error {
    error!(File, "the file is truncated")
}

pub(super) fn damaged(cause: impl Display) -> Error {
    error!(File, "cannot decode: {}", cause.to_string().replace('\n', " "))
}

pub(super) fn unwritten(cause: impl Display) -> Error {
    error!(File, "cannot write: {cause}")
}
