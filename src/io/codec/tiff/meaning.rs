//! From a page's samples to grey or RGB pixels.

use super::page::{Model, Page};
use crate::error::Result;
use crate::io::colour::{Inks, lab_to_srgb, ycbcr_to_rgb};
use crate::io::parallel::map_in_order;
use crate::io::request::Request;
use crate::io::rows::{store_floats, to_floats};
use crate::io::samples::{Number, SampleType, copy_strided, unpack_bits};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout, Pixels};

pub(super) fn pixels(
    samples: Vec<u8>,
    page: &Page,
    icc: Option<&[u8]>,
    request: &Request,
) -> Result<Pixels> {
    if request.options.data {
        return data(&samples, page);
    }
    let kept = page.model.samples() + usize::from(page.alpha != Alpha::Ignored);
    if kept < page.samples {
        request.warn_of_dropped_bands(kept, page.samples);
    }
    if page.number == Number::Signed || page.number == Number::Unsigned && page.bits > 16 {
        request.warn("its integers are scaled down to fractions of 1; --data keeps them");
    }
    let depth = match (page.number, page.bits) {
        (Number::Unsigned, ..=8) => Depth::U8,
        (Number::Unsigned, 16) => Depth::U16,
        (Number::Float, 16) => Depth::F16,
        _ => Depth::F32,
    };
    let grey = matches!(page.model, Model::Grey | Model::WhiteIsZero);
    let layout = Layout::Rgb.with_channels(grey, page.alpha != Alpha::Ignored);
    let desc = ImageDesc::new(page.size, layout, depth).with_alpha(page.alpha);
    let same_numbers = page.bits == 8 * depth.bytes()
        && (page.number == Number::Float) == depth.full_scale().is_none();
    let same_channels = page.samples == layout.channels() && !page.planar;
    if matches!(page.model, Model::Grey | Model::Rgb) && same_numbers && same_channels {
        return Pixels::new(samples, desc);
    }

    let inks = Inks::new(icc, request.options.to_srgb)?;
    let mut pixels = Pixels::zeroed(desc)?;
    let convert = |(y, row): (usize, &mut [u8])| {
        let stored = row_values(&samples, page, y);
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

fn data(samples: &[u8], page: &Page) -> Result<Pixels> {
    let (bytes, planes) = (page.bits.div_ceil(8), page.planes());
    let (count, height) = (page.size.width as usize * page.samples, page.size.height as usize);
    let mut all = vec![0; count * bytes * height];
    for (index, plane) in samples.chunks(samples.len() / planes).enumerate() {
        for (mut from, to) in plane.chunks(page.row_bytes()).zip(all.chunks_mut(count * bytes)) {
            let mut unpacked = Vec::new();
            if page.bits < 8 {
                unpack_bits(from, page.bits, count / planes, &mut unpacked);
                from = &unpacked;
            }
            copy_strided(from, &mut to[index * bytes..], bytes, [1, planes]);
        }
    }
    let sample = SampleType { number: page.number, bytes };
    let desc = ImageDesc::new(page.size, Layout::Bands(page.samples as u16), sample.depth());
    Pixels::new(sample.to_depth(all)?, desc)
}

/// One row's samples, pixel by pixel, whichever way the file holds them.
fn row_values(samples: &[u8], page: &Page, y: usize) -> Vec<f32> {
    let count = page.size.width as usize * page.samples;
    let mut values = vec![0.0; count];
    for (index, plane) in samples.chunks(samples.len() / page.planes()).enumerate() {
        let row = numbers(&plane[y * page.row_bytes()..][..page.row_bytes()], page);
        values[index..]
            .iter_mut()
            .step_by(page.planes())
            .zip(row)
            .for_each(|(to, from)| *to = from);
    }
    values
}

/// Unsigned integers map to 0..1, and signed ones to -1..1.
fn numbers(bytes: &[u8], page: &Page) -> Vec<f32> {
    fn each<const N: usize, T: Into<f64>>(
        bytes: &[u8],
        load: fn([u8; N]) -> T,
        one: T,
    ) -> Vec<f32> {
        let one = one.into();
        bytes.as_chunks().0.iter().map(|&sample| (load(sample).into() / one) as f32).collect()
    }
    match (page.number, page.bits) {
        (Number::Unsigned, 8) => to_floats(bytes, Depth::U8),
        (Number::Unsigned, 16) => to_floats(bytes, Depth::U16),
        (Number::Unsigned, 32) => each(bytes, u32::from_ne_bytes, u32::MAX),
        (Number::Unsigned, bits) => {
            let most = (1 << bits) - 1;
            let split = |&byte: &u8| (0..8).step_by(bits).rev().map(move |low| byte >> low & most);
            bytes.iter().flat_map(split).map(|level| f32::from(level) / f32::from(most)).collect()
        }
        (Number::Signed, 8) => each(bytes, i8::from_ne_bytes, i8::MAX),
        (Number::Signed, 16) => each(bytes, i16::from_ne_bytes, i16::MAX),
        (Number::Signed, _) => each(bytes, i32::from_ne_bytes, i32::MAX),
        (Number::Float, 16) => to_floats(bytes, Depth::F16),
        (Number::Float, 32) => to_floats(bytes, Depth::F32),
        (Number::Float, _) => each(bytes, f64::from_ne_bytes, 1.0),
    }
}

/// Turns the samples of the page's colour model into grey or RGB.
fn interpret(colours: Vec<f32>, page: &Page, inks: &Inks) -> Result<Vec<f32>> {
    let triples = colours.as_chunks().0.iter().copied();
    Ok(match &page.model {
        Model::Grey | Model::Rgb => colours,
        Model::WhiteIsZero => colours.iter().map(|value| 1.0 - value).collect(),
        Model::Cmyk => inks.to_rgb(&colours)?,
        Model::YCbCr => triples.flat_map(ycbcr_to_rgb).collect(),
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
