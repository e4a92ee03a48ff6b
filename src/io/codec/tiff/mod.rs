//! TIFF and BigTIFF.

mod decompress;
mod descriptions;
mod fax;
mod meaning;
mod predictor;
mod storage;
mod unpack;
mod write;

pub(super) use write::encode;

use std::collections::HashSet;
use std::io;

use super::damaged;
use crate::error::{Result, ensure};
use crate::io::ifd::{Entry, Reader};
use crate::io::input_file::InputFile;
use crate::io::metadata::Metadata;
use crate::io::page::Page;
use crate::io::request::Request;
use descriptions::Stack;
use storage::{Model, Storage};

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
    pub(super) const PREDICTOR: u16 = 317;
    pub(super) const PALETTE: u16 = 320;
    pub(super) const TILE_WIDTH: u16 = 322;
    pub(super) const TILE_HEIGHT: u16 = 323;
    pub(super) const TILE_OFFSETS: u16 = 324;
    pub(super) const TILE_LENGTHS: u16 = 325;
    pub(super) const EXTRA_SAMPLES: u16 = 338;
    pub(super) const SAMPLE_FORMAT: u16 = 339;
    pub(super) const JPEG_TABLES: u16 = 347;
    pub(super) const LUMA_SHARES: u16 = 529;
    pub(super) const SUBSAMPLING: u16 = 530;
    pub(super) const BLACK_AND_WHITE: u16 = 532;
    pub(super) const XMP: u16 = 700;
    pub(super) const SLICES: u16 = 32997;
    pub(super) const IPTC: u16 = 33723;
    pub(super) const PHOTOSHOP: u16 = 34377;
    pub(super) const ICC_PROFILE: u16 = 34675;
    pub(super) const PHOTOSHOP_LAYERS: u16 = 37724;
    pub(super) const IMAGEJ_EXTRAS: u16 = 50839;
}

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    let mut reader = Reader::new(source).map_err(damaged)?;
    let links = links_to_pages(&mut reader, request).map_err(damaged)?;
    ensure!(!links.is_empty(), File, "it holds only previews; camera raw files cannot be read");
    let directory = |reader: &mut Reader, link| {
        reader.follow(link).map_err(damaged)?.ok_or_else(|| damaged("a page has no tags"))
    };
    let first = directory(&mut reader, links[0])?;
    let stack = Stack::read(&mut reader, &first);
    let count = match links.len() {
        1 => stack.planes(&Storage::read(&mut reader, &first)?, reader.source.length()),
        count => count,
    };
    for index in request.pages(count)? {
        let own = index.min(links.len() - 1);
        let directory = directory(&mut reader, links[own])?;
        let mut storage = Storage::read(&mut reader, &directory)?;
        storage.skip_planes((index - own) as u64);
        request.admit_bands(storage.size, storage.samples)?;
        let mut metadata = stack.metadata(&mut reader, &directory, &storage);
        match storage.model {
            _ if !request.options.data => {}
            Model::Grey | Model::Rgb => {}
            Model::Palette(_) => metadata.lose("palette"),
            _ => metadata.lose(Metadata::COLOUR_MODEL),
        }
        let samples = unpack::samples(&mut reader, &storage, request.options.max_pixels)?;
        let pixels = meaning::pixels(samples, &storage, metadata.icc_profile(), request)?;
        (request.take)(Page { pixels, metadata, count, timing: None })?;
    }
    Ok(())
}

/// Thumbnails and masks are no pages.
fn links_to_pages(reader: &mut Reader, request: &Request) -> io::Result<Vec<Entry>> {
    const REDUCED: u64 = 1;
    const MASK: u64 = 4;
    let (mut pages, mut seen, mut link) = (Vec::new(), HashSet::new(), reader.first());
    // Directories that overlap could each claim most of the file.
    let mut entries_left = reader.source.length() / 12;
    while let Some(offset) = reader.number(link)?.filter(|&offset| seen.insert(offset)) {
        if offset >= reader.source.length() && !pages.is_empty() && !request.options.all_pages {
            request.warn(format_args!("any pages after page {} are cut off", pages.len()));
            break;
        }
        let Some(directory) = reader.follow(link)? else { break };
        entries_left = (entries_left.checked_sub(directory.entries.len() as u64))
            .ok_or_else(|| io::Error::other("its directories overlap"))?;
        let kind = directory.find(tag::SUBFILE_TYPE).map_or(Ok(None), |it| reader.number(it))?;
        match kind.unwrap_or(0) & (REDUCED | MASK) {
            0 => pages.push(link),
            MASK => request.warn("dropping its mask of transparency, which is not read"),
            _ => {}
        }
        link = directory.link;
    }
    Ok(pages)
}
