//! The catalogue of ops, each a typed value that [`Pipeline::then`](crate::Pipeline::then) takes.

mod along;
pub(crate) mod declare;
mod fold;
pub(crate) mod grey;
mod paint;
mod projection;
mod region;
mod sample;
mod synonyms;

mod anchor;
mod blend;
mod blur;
mod canny;
mod color_space;
mod convolve;
mod corners;
mod curves;
mod distance;
mod edges;
mod expr;
mod flow;
mod fourier;
mod generators;
mod geometry;
mod grade;
mod in_range;
mod label;
mod lut;
mod median;
mod morphology;
mod mosaic;
mod normalize;
mod remap;
mod resize;
pub(crate) mod shader;
mod smooth;
mod stretch;
mod threshold;
mod tone;

use declare::OpInfo;

use crate::error::{Result, error, suggest};
pub use crate::ir::Border;
pub use anchor::Anchor;

/// The catalogue as a JSON array of what [`OpInfo::to_json`] gives.
pub fn to_json() -> String {
    format!("{:#}", serde_json::Value::from_iter(catalogue().into_iter().map(OpInfo::json)))
}

/// The op of this name.
pub fn find(name: &str) -> Result<&'static OpInfo> {
    let all = catalogue();
    all.iter().copied().find(|op| op.name == name).ok_or_else(|| {
        let hint = match synonyms::ours(name) {
            Some(ours) => format!("; did you mean `{ours}`?"),
            None => suggest(name, all.iter().map(|op| op.name)),
        };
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
    blend::Blend + BlendMode,
    blur::Blur,
    canny::Canny + Norm,
    color_space::ColorSpace + Space,
    color_space::Hue,
    convolve::Convolve,
    corners::Corners,
    curves::Curves + Channel,
    distance::Distance,
    edges::Laplacian + LaplacianSize,
    edges::Sobel + Direction,
    expr::Expr,
    flow::Flow,
    fourier::Highpass,
    fourier::Lowpass,
    fourier::Spectrum,
    generators::Julia,
    generators::Noise,
    generators::Solid,
    geometry::Crop,
    geometry::Flip + Axis,
    geometry::Pad,
    geometry::Rectify,
    geometry::Rotate,
    geometry::Warp,
    grade::ColorMatrix,
    grade::Tonemap + ToneCurve,
    in_range::InRange,
    label::Label + Connectivity,
    label::Watershed,
    lut::Lut,
    median::Median,
    morphology::Close,
    morphology::Dilate,
    morphology::Erode + Footprint,
    morphology::Open,
    mosaic::Mosaic + MosaicMode,
    normalize::Normalize,
    remap::Remap,
    remap::Undistort + LensModel,
    resize::Resize + Fit + ResizeFilter,
    shader::Shader,
    smooth::Bilateral,
    smooth::BoxBlur,
    smooth::Unsharp,
    stretch::Clahe + Bits,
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
