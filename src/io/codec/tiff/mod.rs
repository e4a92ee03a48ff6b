//! TIFF and BigTIFF. The `tiff` crate unpacks the samples; what they mean is worked out here.

mod fax;
mod meaning;
mod page;
mod unpack;
mod write;

pub(super) use write::encode;

use std::collections::HashSet;
use std::io;

use super::{Decoded, damaged};
use crate::error::{Result, ensure};
use crate::io::ifd::{Directory, Reader};
use crate::io::input_file::InputFile;
use crate::io::request::Request;
use crate::io::{Metadata, exif};
use page::Page;

mod tag {
    pub(super) const SUBFILE_TYPE: u16 = 254;
    pub(super) const WIDTH: u16 = 256;
    pub(super) const HEIGHT: u16 = 257;
    pub(super) const BITS: u16 = 258;
    pub(super) const COMPRESSION: u16 = 259;
    pub(super) const PHOTOMETRIC: u16 = 262;
    pub(super) const FILL_ORDER: u16 = 266;
    pub(super) const STRIP_OFFSETS: u16 = 273;
    pub(super) const SAMPLES: u16 = 277;
    pub(super) const ROWS_IN_STRIP: u16 = 278;
    pub(super) const STRIP_LENGTHS: u16 = 279;
    pub(super) const PLANAR: u16 = 284;
    pub(super) const GROUP_3_OPTIONS: u16 = 292;
    pub(super) const PALETTE: u16 = 320;
    pub(super) const TILE_HEIGHT: u16 = 323;
    pub(super) const TILE_OFFSETS: u16 = 324;
    pub(super) const TILE_LENGTHS: u16 = 325;
    pub(super) const EXTRA_SAMPLES: u16 = 338;
    pub(super) const SAMPLE_FORMAT: u16 = 339;
    pub(super) const SUBSAMPLING: u16 = 530;
    pub(super) const ICC_PROFILE: u16 = 34675;
}

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<Decoded> {
    let mut reader = Reader::new(source).map_err(damaged)?;
    let pages = pages(&mut reader).map_err(damaged)?;
    ensure!(!pages.is_empty(), File, "it holds only previews; camera raw files cannot be read");
    let (offset, directory) = &pages[request.page_index(pages.len())?];
    let page = Page::read(&mut reader, directory)?;
    request.admit(page.size)?;
    let icc = directory.find(tag::ICC_PROFILE).map(|entry| reader.bytes(entry));
    let icc = icc.transpose().map_err(damaged)?;
    let samples = unpack::samples(&mut reader, *offset, directory, &page)?;
    let pixels = meaning::pixels(samples, &page, icc.as_deref(), request)?;
    let metadata =
        Metadata { icc, exif: exif::from_tiff(&mut reader, directory), dots_per_inch: None };
    Ok(Decoded { pixels, metadata, pages: pages.len() })
}

/// The directories of the full images, each with its offset. Thumbnails and masks are no pages.
fn pages(reader: &mut Reader) -> io::Result<Vec<(u64, Directory)>> {
    const REDUCED_OR_MASK: u64 = 0b101;
    let (mut pages, mut seen, mut link) = (Vec::new(), HashSet::new(), reader.first());
    while let Some(offset) = reader.number(link)?.filter(|&offset| seen.insert(offset))
        && let Some(directory) = reader.follow(link)?
    {
        link = directory.link;
        let kind = reader.numbers_of(&directory, tag::SUBFILE_TYPE)?;
        if kind.iter().all(|flags| flags & REDUCED_OR_MASK == 0) {
            pages.push((offset, directory));
        }
    }
    Ok(pages)
}
