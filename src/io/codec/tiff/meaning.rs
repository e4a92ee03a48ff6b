//! From a page's samples to grey or RGB pixels.

use super::storage::{Model, Storage};
use crate::error::Result;
use crate::io::colour::{Inks, lab_to_srgb, ycbcr_to_rgb};
use crate::io::parallel::map_in_order;
use crate::io::request::Request;
use crate::io::samples::{Number, store_floats, to_floats};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout, Pixels};

pub(super) fn pixels(
    samples: Vec<u8>,
    page: &Storage,
    icc: Option<&[u8]>,
    request: &Request,
) -> Result<Pixels> {
    if request.options.data {
        return Pixels::new(page.sample.to_depth(samples)?, page.as_data());
    }
    let number = page.sample.number;
    let kept = page.model.samples() + usize::from(page.alpha != Alpha::Ignored);
    if kept < page.samples {
        request.warn_of_dropped_bands(kept, page.samples);
    }
    if number == Number::Signed || number == Number::Unsigned && page.bits > 16 {
        request.warn("its integers are scaled down to fractions of 1; --data keeps them");
    }
    let depth = match (number, page.bits) {
        (Number::Unsigned, ..=8) => Depth::U8,
        (Number::Unsigned, 9..=16) => Depth::U16,
        (Number::Float, 16) => Depth::F16,
        _ => Depth::F32,
    };
    let grey = matches!(page.model, Model::Grey | Model::WhiteIsZero);
    let layout = Layout::Rgb.with_channels(grey, page.alpha != Alpha::Ignored);
    let desc = ImageDesc::new(page.size, layout, depth).with_alpha(page.alpha);
    let same_numbers =
        page.bits == 8 * depth.bytes() && (number == Number::Float) == depth.full_scale().is_none();
    let same_channels = page.samples == layout.channels();
    if matches!(page.model, Model::Grey | Model::Rgb) && same_numbers && same_channels {
        return Pixels::new(samples, desc);
    }

    let inks = Inks::new(icc, request.options.to_srgb)?;
    let mut pixels = Pixels::zeroed(desc)?;
    let stored_row = samples.len() / page.size.height as usize;
    let convert = |(y, row): (usize, &mut [u8])| {
        let stored = numbers(&samples[y * stored_row..][..stored_row], page);
        let stored = stored.chunks_exact(page.samples);
        let colours = stored.clone().flat_map(|pixel| &pixel[..page.model.samples()]);
        let mut values = interpret(colours.copied().collect(), page, &inks)?;
        if layout.has_alpha() {
            let pairs = values.chunks_exact(layout.channels() - 1).zip(stored);
            let whole = pairs
                .flat_map(|(colour, pixel)| colour.iter().chain([&pixel[page.model.samples()]]));
            values = whole.copied().collect();
        }
        store_floats(&values, depth, row);
        Ok(())
    };
    const ROWS_IN_BAND: usize = 64;
    let bands = pixels.bytes_mut().chunks_mut(ROWS_IN_BAND * desc.row_bytes()).enumerate();
    let convert_band = |(index, band): (usize, &mut [u8])| {
        (index * ROWS_IN_BAND..).zip(band.chunks_mut(desc.row_bytes())).try_for_each(convert)
    };
    map_in_order(bands, convert_band, Ok)?;
    Ok(pixels)
}

/// Unsigned integers map to 0..1, and signed ones to -1..1.
fn numbers(bytes: &[u8], page: &Storage) -> Vec<f32> {
    fn each<const N: usize>(bytes: &[u8], one: f64, load: fn([u8; N]) -> f64) -> Vec<f32> {
        bytes.as_chunks().0.iter().map(|&sample| (load(sample) / one) as f32).collect()
    }
    let magnitude_bits = page.bits - usize::from(page.sample.number == Number::Signed);
    let one = (magnitude_bits as f64).exp2() - 1.0;
    match (page.sample.number, page.sample.bytes) {
        (Number::Unsigned, 1) => each(bytes, one, |[byte]| byte.into()),
        (Number::Unsigned, 2) => each(bytes, one, |sample| u16::from_ne_bytes(sample).into()),
        (Number::Unsigned, 4) => each(bytes, one, |sample| u32::from_ne_bytes(sample).into()),
        (Number::Unsigned, _) => each(bytes, one, |sample| u64::from_ne_bytes(sample) as f64),
        (Number::Signed, 1) => each(bytes, one, |[byte]| (byte as i8).into()),
        (Number::Signed, 2) => each(bytes, one, |sample| i16::from_ne_bytes(sample).into()),
        (Number::Signed, 4) => each(bytes, one, |sample| i32::from_ne_bytes(sample).into()),
        (Number::Signed, _) => each(bytes, one, |sample| i64::from_ne_bytes(sample) as f64),
        (Number::Float, 8) => each(bytes, 1.0, f64::from_ne_bytes),
        (Number::Float, _) => to_floats(bytes, page.sample.depth()),
    }
}

/// Turns the samples of the page's colour model into grey or RGB.
fn interpret(colours: Vec<f32>, page: &Storage, inks: &Inks) -> Result<Vec<f32>> {
    let triples = colours.as_chunks().0.iter().copied();
    Ok(match &page.model {
        Model::Grey | Model::Rgb => colours,
        Model::WhiteIsZero => colours.iter().map(|value| 1.0 - value).collect(),
        Model::Cmyk => inks.to_rgb(&colours)?,
        Model::YCbCr { luma_shares, ranges } => {
            triples.flat_map(|codes| ycbcr_to_rgb(codes, *luma_shares, *ranges)).collect()
        }
        Model::Lab => {
            // The two colour axes are in two's complement, although the file says unsigned.
            let levels = (page.bits as f32).exp2();
            let signed =
                |value: f32| (value * (levels - 1.0) / levels * 256.0 + 128.001) % 256.0 - 128.0;
            triples.flat_map(|[l, a, b]| lab_to_srgb([100.0 * l, signed(a), signed(b)])).collect()
        }
        Model::Palette(palette) => {
            let entries = palette.len() / 3;
            let look_up = |value: &f32| {
                let index = ((value * (entries - 1) as f32).round() as usize).min(entries - 1);
                [0, 1, 2].map(|channel| palette[channel * entries + index])
            };
            // Writers widen 8 bits to 16 by 256 or by 257; the high byte is right for both.
            let level = |entry: u64| match page.bits {
                16 => entry as f32 / 65535.0,
                _ => (entry >> 8) as f32 / 255.0,
            };
            colours.iter().flat_map(look_up).map(level).collect()
        }
    })
}
