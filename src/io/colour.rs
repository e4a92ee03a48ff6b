//! Colour spaces: ICC profiles, and the models that files use but pixels do not.

use std::fmt::Display;
use std::sync::Arc;

use moxcms::{ColorProfile, TransformExecutor, TransformF32Executor, TransformOptions};

use super::parallel::map_in_order;
use super::rows::converted;
use super::samples::{store_floats, to_floats};
use crate::error::{Error, Result, error};
use crate::pixels::{Alpha, Depth, Layout, Pixels};

/// The channels that a profile describes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Space {
    Grey,
    Rgb,
    Cmyk,
}

impl Space {
    /// Whether a profile describes these channels. None describes data.
    pub(super) fn fits(icc: &[u8], layout: Layout) -> bool {
        let space = if layout.is_grey() { Self::Grey } else { Self::Rgb };
        !layout.is_data() && Self::of_profile(icc) == Some(space)
    }

    pub(super) fn of_profile(icc: &[u8]) -> Option<Self> {
        match icc.get(16..20)? {
            b"GRAY" => Some(Self::Grey),
            b"RGB " => Some(Self::Rgb),
            b"CMYK" => Some(Self::Cmyk),
            _ => None,
        }
    }
}

fn unusable(cause: impl Display) -> Error {
    error!(File, "its ICC profile cannot be applied: {cause}")
}

pub(super) fn parse_profile(icc: &[u8]) -> Result<ColorProfile> {
    ColorProfile::new_from_slice(icc).map_err(unusable)
}

/// Whether a profile calls itself sRGB, which is what a file without one is taken for.
pub(super) fn is_srgb(icc: &[u8]) -> bool {
    let name = parse_profile(icc).map(|profile| format!("{:?}", profile.description));
    name.is_ok_and(|name| name.contains("sRGB") && !name.to_lowercase().contains("linear"))
}

/// Converts pixels without padding from the space of a profile that fits them.
pub(super) fn to_srgb(mut pixels: Pixels, from: &ColorProfile) -> Result<Pixels> {
    if pixels.desc().alpha() == Alpha::Premultiplied {
        pixels = converted(&pixels, pixels.desc().with_alpha(Alpha::Straight))?;
    }
    let (desc, options) = (pixels.desc(), TransformOptions::default());
    let mut to = ColorProfile::new_srgb();
    if desc.layout().is_grey() {
        let curve = to.red_trc;
        to = ColorProfile::new_gray_with_gamma(1.0);
        to.gray_trc = curve;
    }
    let layout = match desc.layout().channels() {
        1 => moxcms::Layout::Gray,
        2 => moxcms::Layout::GrayAlpha,
        3 => moxcms::Layout::Rgb,
        _ => moxcms::Layout::Rgba,
    };
    let bands = pixels.bytes_mut().chunks_mut(desc.pixel_bytes() << 16);
    if desc.depth() == Depth::U8 {
        let transform =
            from.create_transform_8bit(layout, &to, layout, options).map_err(unusable)?;
        let convert = |band: &mut [u8]| {
            band.copy_from_slice(&apply(&*transform, band, band.len())?);
            Ok(())
        };
        map_in_order(bands, convert, Ok)?;
    } else {
        let transform =
            from.create_transform_f32(layout, &to, layout, options).map_err(unusable)?;
        let convert = |band: &mut [u8]| {
            let values = to_floats(band, desc.depth());
            store_floats(&apply(&*transform, &values, values.len())?, desc.depth(), band);
            Ok(())
        };
        map_in_order(bands, convert, Ok)?;
    }
    Ok(pixels)
}

fn apply<T: Copy + Default>(
    transform: &dyn TransformExecutor<T>,
    samples: &[T],
    length: usize,
) -> Result<Vec<T>> {
    let mut result = vec![T::default(); length];
    transform.transform(samples, &mut result).map_err(unusable)?;
    Ok(result)
}

/// Turns CMYK into RGB: by a profile, or else by the plain formula, as OpenCV and Pillow do.
pub(super) struct Inks(Option<Arc<TransformF32Executor>>);

impl Inks {
    pub(super) fn new(icc: Option<&[u8]>, by_profile: bool) -> Result<Self> {
        let Some(icc) = icc.filter(|icc| by_profile && Space::of_profile(icc) == Some(Space::Cmyk))
        else {
            return Ok(Self(None));
        };
        let (four, three) = (moxcms::Layout::Rgba, moxcms::Layout::Rgb);
        let transform = ColorProfile::new_from_slice(icc).and_then(|from| {
            from.create_transform_f32(four, &ColorProfile::new_srgb(), three, Default::default())
        });
        Ok(Self(Some(transform.map_err(unusable)?)))
    }

    /// Four amounts of ink a pixel become red, green and blue.
    pub(super) fn to_rgb(&self, inks: &[f32]) -> Result<Vec<f32>> {
        let plain = |&[c, m, y, k]: &[f32; 4]| [c, m, y].map(|ink| (1.0 - ink) * (1.0 - k));
        match &self.0 {
            Some(transform) => apply(&**transform, inks, inks.len() / 4 * 3),
            None => Ok(inks.as_chunks().0.iter().flat_map(plain).collect()),
        }
    }
}

/// All in 0..1, as a TIFF describes it. Stretched levels are cut to whole ones, which gives libtiff's pixels.
pub(super) fn ycbcr_to_rgb(
    codes: [f32; 3],
    [r, g, b]: [f32; 3],
    ranges: [[f32; 2]; 3],
) -> [f32; 3] {
    let [y, cb, cr] = [(0, 255.0), (1, 127.0), (2, 127.0)].map(|(channel, levels)| {
        let [zero, full] = ranges[channel];
        let level = |code: f32| (code - zero) * levels / (full - zero);
        let code = codes[channel] * 255.0;
        (if full - zero == levels { level(code) } else { level(code.round()).trunc() }) / 255.0
    });
    let (red, blue) = (y + (2.0 - 2.0 * r) * cr, y + (2.0 - 2.0 * b) * cb);
    [red, (y - r * red - b * blue) / g, blue]
}

/// CIELAB under D50, in its own units, to sRGB.
pub(super) fn lab_to_srgb([lightness, a, b]: [f32; 3]) -> [f32; 3] {
    const WHITE: [f32; 3] = [0.9642, 1.0, 0.8249];
    const XYZ_TO_RGB: [[f32; 3]; 3] = [
        [3.134_19, -1.617_21, -0.490_69],
        [-0.978_75, 1.916_13, 0.033_43],
        [0.071_96, -0.228_99, 1.405_75],
    ];
    let y = (lightness + 16.0) / 116.0;
    let xyz = [y + a / 500.0, y, y - b / 200.0].map(|root| {
        if root > 6.0 / 29.0 { root.powi(3) } else { (root - 4.0 / 29.0) * 108.0 / 841.0 }
    });
    XYZ_TO_RGB.map(|row| {
        match (0..3).map(|axis| row[axis] * xyz[axis] * WHITE[axis]).sum::<f32>() {
            linear @ ..=0.003_130_8 => linear * 12.92,
            linear => 1.055 * linear.powf(1.0 / 2.4) - 0.055,
        }
    })
}
