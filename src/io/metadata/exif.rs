//! Keeps EXIF data true of the pixels. It is patched in place, because makers' notes hold offsets
//! that a rewrite would break.

use std::io::{self, Cursor};

use super::resolution::{self, INCHES_IN_CENTIMETRE};
use crate::io::ifd::{self, Directory, Entry, Field, Patch, Reader};
use crate::io::input_file::InputFile;
use crate::pixels::Size;

const WIDTH: u16 = 256;
const HEIGHT: u16 = 257;
pub(in crate::io) const DESCRIPTION: u16 = 270;
const ORIENTATION: u16 = 274;
pub(super) const RESOLUTION: [u16; 2] = [282, 283];
pub(super) const RESOLUTION_UNIT: u16 = 296;
const SOFTWARE: u16 = 305;
const EXIF_DIRECTORY: u16 = ifd::SUBDIRECTORIES[0];
const COLOUR_SPACE: u16 = 40961;
const PIXEL_WIDTH: u16 = 40962;
const PIXEL_HEIGHT: u16 = 40963;

/// The tags for a thumbnail's offsets and lengths: as a JPEG, and as strips.
const THUMBNAIL: [(u16, u16); 2] = [(513, 514), (273, 279)];

/// The tags of a TIFF's own directory that are about the picture, not its storage: the names of
/// the document and the page, description, make, model, orientation, resolution, software, date,
/// artist, computer, rating, copyright, EXIF, GPS, and Windows' title, author and the like.
pub(in crate::io) const DESCRIPTIVE: [u16; 23] = [
    269, 270, 271, 272, 274, 282, 283, 285, 296, 305, 306, 315, 316, 18246, 18249, 33432, 34665,
    34853, 40091, 40092, 40093, 40094, 40095,
];

/// The EXIF data of a picture that is about to be turned upright, and the orientation that it had.
///
/// Thumbnails are erased: they would go on showing what a filter has hidden.
pub(super) fn make_upright(stored: &[u8]) -> Option<(Vec<u8>, Option<u64>)> {
    let mut exif = stored.strip_prefix(b"Exif\0\0").unwrap_or(stored).to_vec();
    let (orientation, patches, thumbnail) = inspect(&exif, |reader, main| {
        let orientation = reader.numbers_of(&main, ORIENTATION)?.first().copied();
        let mut patches = reader.patches(&main, &[(ORIENTATION, 1)]);
        patches.push(reader.patch(main.link, 0));
        Ok((orientation, patches, thumbnail_parts(reader, &main).unwrap_or_default()))
    })?;
    apply(&mut exif, patches);
    for (start, length) in thumbnail {
        let end = start.saturating_add(length).min(exif.len());
        exif[start.min(end)..end].fill(0);
        if end == exif.len() {
            exif.truncate(start);
        }
    }
    erase_previews(&mut exif);
    Some((exif, orientation))
}

/// Each maker has its own way to point to the JPEGs in its note, so they are found by their markers.
fn erase_previews(mut rest: &mut [u8]) {
    let starts = |it: &[u8]| matches!(it, [0xFF, 0xD8, 0xFF, 0xC0 | 0xC4 | 0xDB | 0xE0..=0xEF]);
    while let Some(start) = rest.windows(4).position(starts) {
        rest = &mut rest[start..];
        let end = rest.windows(2).position(|it| it == [0xFF, 0xD9]);
        let length = end.map_or(rest.len(), |end| end + 2);
        rest[..length].fill(0);
    }
}

/// Whether it holds more than programs put into every file.
pub(super) fn describes_picture(exif: &[u8]) -> bool {
    let is_routine =
        |entry: &Entry| is_resolution(entry.tag) || [ORIENTATION, SOFTWARE].contains(&entry.tag);
    inspect(exif, |_, main| Ok(!main.entries.iter().all(is_routine))).unwrap_or(false)
}

pub(super) fn with_axes_swapped(mut exif: Vec<u8>) -> Vec<u8> {
    let patches = inspect(&exif, |reader, main| match RESOLUTION.map(|tag| main.find(tag)) {
        [Some(across), Some(down)] => reader.swap([across, down]),
        _ => Ok(Vec::new()),
    });
    apply(&mut exif, patches.unwrap_or_default());
    exif
}

pub(in crate::io) fn with_size(exif: Vec<u8>, size: Size) -> Vec<u8> {
    let (width, height) = (size.width.into(), size.height.into());
    with(exif, &[(WIDTH, width), (HEIGHT, height), (PIXEL_WIDTH, width), (PIXEL_HEIGHT, height)])
}

pub(in crate::io) fn with_srgb(exif: Vec<u8>) -> Vec<u8> {
    with(exif, &[(COLOUR_SPACE, 1)])
}

/// The EXIF data that a TIFF page holds among its own tags.
pub(in crate::io) fn from_tiff(reader: &mut Reader, page: &Directory) -> Option<Vec<u8>> {
    of_fields(&descriptive_fields(reader, page))
}

/// Only for what came [`from_tiff`], which has been rewritten once already.
pub(super) fn without_resolution(exif: &[u8]) -> Option<Vec<u8>> {
    let mut fields = to_tiff(Some(exif), None);
    fields.retain(|field| !is_resolution(field.tag));
    of_fields(&fields)
}

fn of_fields(fields: &[Field]) -> Option<Vec<u8>> {
    (!fields.is_empty())
        .then(|| [ifd::header(8, false), ifd::directory(fields, 8, false, false)].concat())
}

fn is_resolution(tag: u16) -> bool {
    RESOLUTION.contains(&tag) || tag == RESOLUTION_UNIT
}

/// EXIF data and resolution as tags for a TIFF page.
pub(in crate::io) fn to_tiff(exif: Option<&[u8]>, dots_per_inch: Option<[u32; 2]>) -> Vec<Field> {
    let load = |exif| inspect(exif, |reader, main| Ok(descriptive_fields(reader, &main)));
    let mut fields = exif.and_then(load).unwrap_or_default();
    if let Some(dots) = dots_per_inch.filter(|_| !fields.iter().any(|it| is_resolution(it.tag))) {
        let field = |(tag, dots): (u16, u32)| Field::new(tag, ifd::FRACTION, [dots.into(), 1]);
        fields.extend(RESOLUTION.into_iter().zip(dots).map(field));
    }
    fields
}

pub(in crate::io) fn dots_per_inch(exif: &[u8]) -> Option<[u32; 2]> {
    inspect(exif, |reader, main| {
        let inches = match reader.numbers_of(&main, RESOLUTION_UNIT)?[..] {
            [] | [2] => 1.0,
            [3] => INCHES_IN_CENTIMETRE,
            _ => return Ok(None),
        };
        let dots = RESOLUTION.map(|tag| match reader.numbers_of(&main, tag).as_deref() {
            Ok(&[dots, units]) if units > 0 => dots as f64 / units as f64,
            _ => 0.0,
        });
        Ok(resolution::dots_per_inch(dots, inches))
    })?
}

/// Scientific software describes the layout of the whole stack in the description, and would
/// misread ours by it.
pub(in crate::io) fn is_about_layout(description: &str) -> bool {
    ["{\"shape\"", "ImageJ=", "<?xml", "<OME"].iter().any(|start| description.starts_with(start))
}

fn descriptive_fields(reader: &mut Reader, main: &Directory) -> Vec<Field> {
    let mut entries: Vec<Entry> = main.entries.clone();
    let is_layout = reader.text_of(main, DESCRIPTION).is_some_and(|text| is_about_layout(&text));
    entries.retain(|entry| match entry.tag {
        DESCRIPTION => !is_layout,
        tag => DESCRIPTIVE.contains(&tag),
    });
    reader.fields(&entries)
}

/// Gives new values to those of the tags that are present.
fn with(mut exif: Vec<u8>, values: &[(u16, u64)]) -> Vec<u8> {
    let patches = inspect(&exif, |reader, main| {
        let mut patches = reader.patches(&main, values);
        if let Some(Ok(Some(below))) = main.find(EXIF_DIRECTORY).map(|link| reader.follow(link)) {
            patches.extend(reader.patches(&below, values));
        }
        Ok(patches)
    });
    apply(&mut exif, patches.unwrap_or_default());
    exif
}

fn apply(exif: &mut [u8], patches: Vec<Patch>) {
    for (at, bytes) in patches {
        if let Some(old) = exif.get_mut(at as usize..).and_then(|rest| rest.get_mut(..bytes.len()))
        {
            old.copy_from_slice(&bytes);
        }
    }
}

fn thumbnail_parts(reader: &mut Reader, main: &Directory) -> io::Result<Vec<(usize, usize)>> {
    let mut parts = Vec::new();
    if let Some(directory) = reader.follow(main.link)? {
        for (offsets, lengths) in THUMBNAIL {
            let starts = reader.numbers_of(&directory, offsets)?.into_iter();
            let pairs = starts.zip(reader.numbers_of(&directory, lengths)?);
            parts.extend(pairs.map(|(start, length)| (start as usize, length as usize)));
        }
    }
    Ok(parts)
}

/// Looks at the main directory. Damaged EXIF data gives `None`: it is no reason to refuse a picture.
fn inspect<T>(
    exif: &[u8],
    look: impl FnOnce(&mut Reader, Directory) -> io::Result<T>,
) -> Option<T> {
    let mut stream = Cursor::new(exif);
    let mut source = InputFile::new(&mut stream, exif.len() as u64);
    let mut reader = Reader::new(&mut source).ok()?;
    let main = reader.follow(reader.first()).ok()??;
    look(&mut reader, main).ok()
}
