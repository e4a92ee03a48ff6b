//! The catalogue of ops, each a typed value that [`Pipeline::then`](crate::Pipeline::then) takes.

mod along;
pub(crate) mod declare;
mod fold;
pub(crate) mod grey;
mod region;

mod blend;
mod blur;
mod canny;
mod convolve;
mod distance;
mod edges;
mod fourier;
mod generators;
mod geometry;
mod grade;
mod lut;
mod median;
mod morphology;
mod mosaic;
mod resize;
pub(crate) mod shader;
mod smooth;
mod stretch;
mod threshold;
mod tone;

use declare::OpInfo;

use crate::error::{Result, error, suggest};
pub use crate::ir::Border;

/// The catalogue as a JSON array of what [`OpInfo::to_json`] gives.
pub fn to_json() -> String {
    format!("{:#}", serde_json::Value::from_iter(catalogue().into_iter().map(OpInfo::json)))
}

/// The op of this name.
pub fn find(name: &str) -> Result<&'static OpInfo> {
    let all = catalogue();
    all.iter().copied().find(|op| op.name == name).ok_or_else(|| {
        let hint = suggest(name, all.iter().map(|op| op.name));
        error!(Pipeline, "unknown op `{}`{hint}", name.escape_debug())
    })
}

/// Publishes each op, and after `+` the enums of its parameters.
macro_rules! catalogue {
    ($($module:ident::$Op:ident $(+ $Choice:ident)*,)*) => {
        $(pub use $module::{$Op $(, $Choice)*};)*

        /// Every op, by name.
        pub fn catalogue() -> Vec<&'static OpInfo> {
            let mut all = vec![$($Op::info()),*];
            all.sort_by_key(|op| op.name);
            all
        }
    };
}

catalogue! {
    blend::Blend + Anchor + BlendMode,
    blur::Blur,
    canny::Canny + Norm,
    convolve::Convolve,
    distance::Distance,
    edges::Laplacian + LaplacianSize,
    edges::Sobel + Direction,
    fourier::Highpass,
    fourier::Lowpass,
    fourier::Spectrum,
    generators::Julia,
    generators::Noise,
    generators::Solid,
    geometry::Crop,
    geometry::Flip + Axis,
    geometry::Rotate,
    geometry::Warp,
    grade::ColorMatrix,
    grade::Tonemap + ToneCurve,
    lut::Lut,
    median::Median,
    morphology::Close,
    morphology::Dilate,
    morphology::Erode + Footprint,
    morphology::Open,
    mosaic::Mosaic + MosaicMode,
    resize::Resize + Fit + ResizeFilter,
    shader::Shader,
    smooth::Bilateral,
    smooth::BoxBlur,
    smooth::Unsharp,
    stretch::Clahe,
    stretch::Equalize,
    stretch::Levels,
    threshold::AdaptiveThreshold,
    threshold::Threshold + Level + ThresholdMode,
    tone::Brightness,
    tone::Clamp,
    tone::Contrast,
    tone::Gamma,
    tone::Grayscale,
    tone::Invert,
    tone::Linear,
    tone::Saturation,
    tone::Srgb,
}
