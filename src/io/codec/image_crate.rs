//! What the formats that go through the `image` crate share.

use image::ImageDecoder;

use super::damaged;
use crate::error::Result;
use crate::io::request::Request;
use crate::pixels::{Depth, ImageDesc, Layout, Pixels, Size};

pub(super) fn still(decoder: impl ImageDecoder, request: &Request) -> Result<Pixels> {
    let ((width, height), colour) = (decoder.dimensions(), decoder.color_type());
    let layout = Layout::Rgb.with_channels(!colour.has_color(), colour.has_alpha());
    let depth = match colour.bytes_per_pixel() / colour.channel_count() {
        1 => Depth::U8,
        2 => Depth::U16,
        _ => Depth::F32,
    };
    let mut pixels = request.allocate(ImageDesc::new(Size::new(width, height), layout, depth))?;
    decoder.read_image(pixels.bytes_mut()).map_err(damaged)?;
    Ok(pixels)
}
