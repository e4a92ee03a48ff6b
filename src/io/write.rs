//! From pixels to a file's bytes.

use std::io::{BufWriter, Write};
use std::path::Path;

use super::codec::{self, unwritten};
use super::rows::Rows;
use super::{FileFormat, Metadata, WriteOptions, write_atomically};
use crate::error::{Result, ensure};
use crate::pixels::Pixels;

/// Writes an image file, converting the pixels to what its format can hold.
///
/// The file is written beside its destination and renamed, so a failure or a kill never leaves
/// half a file or harms an old one.
pub fn write<B: AsRef<[u8]>>(
    path: impl AsRef<Path>,
    pixels: &Pixels<B>,
    metadata: &Metadata,
    options: &WriteOptions,
) -> Result<()> {
    let path = path.as_ref();
    let format = options.format.map_or_else(|| FileFormat::from_path(path), Ok)?;
    write_atomically(path, |file| {
        let mut out = BufWriter::with_capacity(1 << 20, file);
        store(&mut out, format, pixels, metadata, options).map_err(|e| e.within(path.display()))
    })
}

/// Does as [`write()`], into memory. The format is PNG unless the options name one.
pub fn encode<B: AsRef<[u8]>>(
    pixels: &Pixels<B>,
    metadata: &Metadata,
    options: &WriteOptions,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    store(&mut bytes, options.format.unwrap_or(FileFormat::Png), pixels, metadata, options)?;
    Ok(bytes)
}

fn store<B: AsRef<[u8]>>(
    out: &mut dyn Write,
    format: FileFormat,
    pixels: &Pixels<B>,
    metadata: &Metadata,
    options: &WriteOptions,
) -> Result<()> {
    if let Some(quality) = options.quality {
        ensure!((1..=100).contains(&quality), Argument, "quality {quality} is not from 1 to 100");
    }
    let rows = Rows::new(pixels, format.stored(pixels.desc())?)?;
    let mut metadata = metadata.fitted_to(rows.desc());
    metadata.exif.take_if(|_| options.strip);
    codec::encode(out, format, &rows, &metadata, options.quality)?;
    out.flush().map_err(unwritten)
}
