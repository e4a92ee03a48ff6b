//! Conversion between meanings of alpha, from colour to grey, and between colour and data.

use super::{Code, Graph, ImageId, glsl};
use crate::pixels::{Alpha, ImageDesc, Layout};

/// A `color` function that turns a pixel of `from` into one of `to`, or no code if they are alike.
/// Where `to` has no coverage, the pixel is laid over white. Data keeps the numbers as stored.
fn conversion(from: ImageDesc, to: ImageDesc) -> Code {
    let white = |desc: ImageDesc| f64::from(desc.full_scale().unwrap_or(1));
    let (gain_before, gain_after) = match (from.is_data(), to.is_data()) {
        (true, true) => return Code::default(),
        (true, false) => (white(to).recip(), 1.0),
        (false, true) => (1.0, white(from)),
        (false, false) => (1.0, 1.0),
    };
    let (from, to) = (as_colour(from, to), as_colour(to, from));
    let alphas = (from.alpha(), to.alpha());
    let steps = [
        ("SCALE_BEFORE", gain_before != 1.0),
        ("MAKE_OPAQUE", !from.has_coverage() && to.has_coverage() && from.layout().has_alpha()),
        ("PREMULTIPLY", alphas.0 == Alpha::Straight && alphas.1 != Alpha::Straight),
        ("UNPREMULTIPLY", alphas == (Alpha::Premultiplied, Alpha::Straight)),
        ("OVER_WHITE", from.has_coverage() && !to.has_coverage()),
        ("TO_GREY", to.layout().is_grey() && !from.layout().is_grey()),
        ("SCALE_AFTER", gain_after != 1.0),
    ];
    if steps.iter().all(|&(_, on)| !on) {
        return Code::default();
    }
    let alpha_gain = if from.layout().has_alpha() { gain_before } else { 1.0 };
    let code = Code::new(glsl!("engine/convert.glsl"))
        .constant("GAIN_BEFORE", format_args!("vec4(vec3({gain_before:?}), {alpha_gain:?})"))
        .constant("GAIN_AFTER", format_args!("{gain_after:?}"));
    steps.iter().fold(code, |code, &(name, on)| code.flag(name, on))
}

/// Data as the colour that has as many channels. A fourth band means what alpha does in `other`.
fn as_colour(desc: ImageDesc, other: ImageDesc) -> ImageDesc {
    match desc.layout() {
        Layout::Bands(1) => desc.with_layout(Layout::Grey),
        Layout::Bands(4) if other.layout().has_alpha() => {
            desc.with_layout(Layout::Rgba).with_alpha(other.alpha())
        }
        Layout::Bands(4) => desc.with_layout(Layout::Rgba).with_alpha(Alpha::Ignored),
        Layout::Bands(_) => desc.with_layout(Layout::Rgb),
        _ => desc,
    }
}

impl Graph {
    /// `image` with its colour straight or premultiplied. One without coverage is both already.
    pub fn with_alpha(&mut self, image: ImageId, alpha: Alpha) -> ImageId {
        let from = self.desc(image);
        if !from.has_coverage() || from.alpha() == alpha {
            return image;
        }
        self.converted(image, from.with_alpha(alpha))
    }

    /// `image` with the channels and the alpha of `to`.
    pub fn converted(&mut self, image: ImageId, to: ImageDesc) -> ImageId {
        let output = self.image(to);
        self.convert_into(image, output);
        output
    }

    pub fn convert_into(&mut self, image: ImageId, output: ImageId) {
        self.point_into(image, output, conversion(self.desc(image), self.desc(output)));
    }
}
