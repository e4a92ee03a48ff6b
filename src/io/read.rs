//! From a file's bytes to upright pixels.

use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageReader};

use super::{Metadata, ReadOptions};
use crate::error::{Error, Result, ensure, error};
use crate::pixels::{Depth, ImageDesc, Layout, Pixels, Size};

/// Reads an image file, going by its content, and turns it upright.
pub fn read(path: &Path, options: &ReadOptions) -> Result<(Pixels, Metadata)> {
    let bytes = std::fs::read(path).map_err(|cause| Error::file(path, cause))?;
    decode(&bytes, options).map_err(|error| error.within(path.display()))
}

/// Does as [`read`], with a file that is in memory.
pub fn decode(bytes: &[u8], options: &ReadOptions) -> Result<(Pixels, Metadata)> {
    ensure!(options.page.unwrap_or(1) == 1, Argument, "only the first page can be read");
    ensure!(!options.to_srgb, Argument, "colour profiles cannot be applied");
    let damaged = |cause| error!(File, "{cause}");
    let reader = ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format();
    let mut reader = reader.map_err(|cause| error!(File, "{cause}"))?;
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let limit = options.max_pixels;
    ensure!(Size::new(width, height).area() <= limit, Limit, "more than {limit} pixels");
    let metadata = Metadata { icc: decoder.icc_profile().map_err(damaged)?, exif: None };
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    let colour = image.color();
    let layout = Layout::Rgb.with_channels(!colour.has_color(), colour.has_alpha());
    let depth = match colour.bytes_per_pixel() / colour.channel_count() {
        1 => Depth::U8,
        2 => Depth::U16,
        _ => Depth::F32,
    };
    let desc = ImageDesc::new(Size::new(image.width(), image.height()), layout, depth);
    Ok((Pixels::new(image.into_bytes(), desc)?, metadata))
}
