//! A module for each format, and what tells them apart.

mod bmp;
mod exr;
mod gif;
mod hdr;
mod heif;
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
use std::iter;

use super::file_format::FileFormat;
use super::input_file::InputFile;
use super::metadata::Metadata;
use super::page::Timing;
use super::request::Request;
use super::rows::Rows;
use crate::error::{Error, Result, error};

/// How much of a file it takes to tell its format.
pub(super) const SIGNATURE_BYTES: u64 = 64;

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    const READ: &str = "JPEG, PNG, TIFF, WebP, HEIC, AVIF, GIF, BMP, PNM, EXR, HDR or NPY";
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

type Decode = fn(&mut InputFile, &Request) -> Result<()>;

/// A file's decoder, and the format that stands for it among outputs: for HEIC that is JPEG.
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
        _ if heif::is_avif(start) => (FileFormat::Avif, heif::decode),
        _ if heif::is_heif(start) => (FileFormat::Jpeg, heif::decode),
        _ => return None,
    })
}

fn unreadable_format(start: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(usize, &[u8], &str); 4] = [
        (4, b"JXL ", "JPEG XL"),
        (0, b"\xFF\x0A", "JPEG XL"),
        (4, b"jP  ", "JPEG 2000"),
        (0, b"8BPS", "Photoshop"),
    ];
    let is_there = |at: usize, mark| start.get(at..).is_some_and(|rest| rest.starts_with(mark));
    SIGNATURES.iter().find(|(at, mark, _)| is_there(*at, mark)).map(|(.., name)| *name)
}

/// An empty file.
pub(super) trait Sink: Write + Seek {}

impl<T: Write + Seek> Sink for T {}

/// A page as its format stores it, with the metadata that fits.
pub(super) struct StoredPage<'a> {
    pub(super) rows: Rows<'a>,
    pub(super) metadata: Metadata,
    pub(super) timing: Timing,
}

/// What an encoder is asked for. Only a format that holds several pages is given more than one.
pub(super) struct Encoding<'a, 'b> {
    pub(super) first: StoredPage<'a>,
    pub(super) rest: &'b mut dyn Iterator<Item = Result<StoredPage<'a>>>,
    pub(super) count: usize,
    pub(super) quality: Option<u8>,
    pub(super) compression: Option<u8>,
}

impl<'a> Encoding<'a, '_> {
    fn pages(self) -> impl Iterator<Item = Result<StoredPage<'a>>> {
        iter::once(Ok(self.first)).chain(self.rest)
    }
}

pub(super) fn encode(out: &mut dyn Sink, format: FileFormat, encoding: Encoding) -> Result<()> {
    let StoredPage { rows, metadata, .. } = &encoding.first;
    match format {
        FileFormat::Png => png::encode(out, encoding),
        FileFormat::Tiff => tiff::encode(out, encoding),
        FileFormat::WebP => webp::encode(out, encoding),
        FileFormat::Gif => gif::encode(out, encoding),
        FileFormat::Npy => npy::encode(out, encoding),
        FileFormat::Jpeg => jpeg::encode(out, rows, metadata, encoding.quality),
        FileFormat::Avif => heif::encode(out, rows, metadata, encoding.quality),
        FileFormat::Bmp => bmp::encode(out, rows),
        FileFormat::Pnm | FileFormat::Pgm | FileFormat::Ppm => pnm::encode(out, rows),
        FileFormat::Exr => exr::encode(out, rows),
        FileFormat::Hdr => hdr::encode(out, rows),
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
