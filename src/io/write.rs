//! From pixels to a file's bytes.

use std::io::{Cursor, Write};
use std::path::Path;

use image::{ColorType, ImageFormat};

use super::rows::Rows;
use super::{FileFormat, Metadata, WriteOptions, write_atomically};
use crate::error::{Error, Result, error};
use crate::pixels::{Depth, Pixels};

/// Writes an image file, converting the pixels to what its format can hold.
///
/// The file is written beside its destination and renamed, so a failure or a kill never leaves
/// half a file or harms an old one.
pub fn write<B: AsRef<[u8]>>(
    path: &Path,
    pixels: &Pixels<B>,
    metadata: &Metadata,
    options: &WriteOptions,
) -> Result<()> {
    let format = options.format.map_or_else(|| FileFormat::from_path(path), Ok)?;
    let bytes = encode(pixels, metadata, &options.clone().format(format))
        .map_err(|error| error.within(path.display()))?;
    write_atomically(path, |file| file.write_all(&bytes).map_err(|cause| Error::file(path, cause)))
}

/// Does as [`write`], into memory. The format is PNG unless the options name one.
pub fn encode<B: AsRef<[u8]>>(
    pixels: &Pixels<B>,
    _metadata: &Metadata,
    options: &WriteOptions,
) -> Result<Vec<u8>> {
    let format = options.format.unwrap_or(FileFormat::Png);
    let mut stored = format.stored(pixels.desc());
    if stored.depth().full_scale().is_none() {
        stored = stored.with_grey(false).with_depth(Depth::F32);
    }
    let rows = Rows::new(pixels, stored)?;
    let colour = match (stored.depth(), stored.layout().channels()) {
        (Depth::U8, 1) => ColorType::L8,
        (Depth::U8, 2) => ColorType::La8,
        (Depth::U8, 3) => ColorType::Rgb8,
        (Depth::U8, _) => ColorType::Rgba8,
        (Depth::U16, 1) => ColorType::L16,
        (Depth::U16, 2) => ColorType::La16,
        (Depth::U16, 3) => ColorType::Rgb16,
        (Depth::U16, _) => ColorType::Rgba16,
        (_, 3) => ColorType::Rgb32F,
        (_, _) => ColorType::Rgba32F,
    };
    let (size, samples, mut out) = (rows.desc().size(), rows.whole(), Cursor::new(Vec::new()));
    let _ = (options.quality, options.strip);
    let format = ImageFormat::from_extension(format.extension()).unwrap_or(ImageFormat::Pnm);
    image::write_buffer_with_format(&mut out, &samples, size.width, size.height, colour, format)
        .map_err(|cause| error!(File, "{cause}"))?;
    Ok(out.into_inner())
}
