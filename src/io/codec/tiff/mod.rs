//! TIFF and BigTIFF.

mod decompress;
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
use crate::io::ifd::{Directory, Entry, Reader};
use crate::io::input_file::InputFile;
use crate::io::metadata::{Calibration, Metadata, exif, imagej_value};
use crate::io::page::Page;
use crate::io::request::Request;
use storage::{Compression, Storage};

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
    pub(super) const IPTC: u16 = 33723;
    pub(super) const PHOTOSHOP: u16 = 34377;
    pub(super) const ICC_PROFILE: u16 = 34675;
    pub(super) const PHOTOSHOP_LAYERS: u16 = 37724;
    pub(super) const IMAGEJ_EXTRAS: u16 = 50839;
}

pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    let mut reader = Reader::new(source).map_err(damaged)?;
    let links = links_to_pages(&mut reader).map_err(damaged)?;
    ensure!(!links.is_empty(), File, "it holds only previews; camera raw files cannot be read");
    let directory = |reader: &mut Reader, link| {
        reader.follow(link).map_err(damaged)?.ok_or_else(|| damaged("a page has no tags"))
    };
    let first = directory(&mut reader, links[0])?;
    // The first page describes the whole stack.
    let stack = Calibration::read(&mut reader, &first);
    let description = reader.text_of(&first, exif::DESCRIPTION).unwrap_or_default();
    let images = imagej_value(&description, "images").and_then(|count| count.parse().ok());
    let planes = images.filter(|&images| images > 1 && links.len() == 1);
    let count = planes.unwrap_or(links.len());
    for index in request.pages(count)? {
        let directory = directory(&mut reader, links[index.min(links.len() - 1)])?;
        let mut storage = Storage::read(&mut reader, &directory)?;
        if planes.is_some() && index > 0 {
            // ImageJ gives a large stack one directory, and its planes follow one another.
            ensure!(storage.compression == Compression::None, File, "its later planes are missing");
            storage.skip_planes(index as u64);
        }
        request.admit_bands(storage.size, storage.samples)?;
        let mut metadata = metadata(&mut reader, &directory, &description);
        if images.is_some() {
            metadata.calibration = stack.clone();
        }
        let samples = unpack::samples(&mut reader, &storage, request.options.max_pixels)?;
        let pixels = meaning::pixels(samples, &storage, metadata.icc_profile(), request)?;
        (request.take)(Page { pixels, metadata, count, timing: None })?;
    }
    Ok(())
}

/// Thumbnails and masks are no pages.
fn links_to_pages(reader: &mut Reader) -> io::Result<Vec<Entry>> {
    const REDUCED_OR_MASK: u64 = 0b101;
    let (mut pages, mut seen, mut link) = (Vec::new(), HashSet::new(), reader.first());
    // Directories that overlap could each claim most of the file.
    let mut entries_left = reader.source.length() / 12;
    while reader.number(link)?.is_some_and(|offset| seen.insert(offset))
        && let Some(directory) = reader.follow(link)?
    {
        entries_left = (entries_left.checked_sub(directory.entries.len() as u64))
            .ok_or_else(|| io::Error::other("its directories overlap"))?;
        let kind = directory.find(tag::SUBFILE_TYPE).map_or(Ok(None), |it| reader.number(it))?;
        if kind.unwrap_or(0) & REDUCED_OR_MASK == 0 {
            pages.push(link);
        }
        link = directory.link;
    }
    Ok(pages)
}

/// `description` is that of the first page.
fn metadata(reader: &mut Reader, page: &Directory, description: &str) -> Metadata {
    let mut metadata = Metadata::default();
    let mut bytes = |tag| reader.bytes(page.find(tag)?).ok();
    metadata.icc = bytes(tag::ICC_PROFILE);
    bytes(tag::XMP).and_then(|packet| metadata.set_xmp(&packet));
    for block in [tag::PHOTOSHOP, tag::IPTC].into_iter().filter_map(bytes) {
        metadata.set_iptc(&block);
    }
    metadata.exif = exif::from_tiff(reader, page);
    metadata.calibration = Calibration::read(reader, page);
    let is_ome = description.starts_with('<') && description.contains("OME");
    // tifffile notes the array's shape in every file.
    let says_more =
        !(description.starts_with("{\"shape\"") && description.matches(':').count() == 1);
    for (is_there, what) in [
        (is_ome, "OME metadata"),
        (
            exif::is_about_layout(description)
                && !description.starts_with("ImageJ=")
                && !is_ome
                && says_more,
            "description of the stack",
        ),
        (page.find(tag::IMAGEJ_EXTRAS).is_some(), "ImageJ labels, colour tables or overlays"),
        (page.find(tag::PHOTOSHOP_LAYERS).is_some(), "Photoshop layers"),
    ] {
        if is_there {
            metadata.lose(what);
        }
    }
    metadata
}
