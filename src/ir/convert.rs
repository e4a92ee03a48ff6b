//! Conversion between meanings of alpha, and from colour to grey.

use super::{Code, Graph, ImageId, glsl};
use crate::pixels::{Alpha, ImageDesc};

impl Code {
    /// A `color` function that turns a pixel of `from` into one of `to`, and whether it does
    /// anything. Where `to` has no coverage, the pixel is laid over white.
    pub fn conversion(from: ImageDesc, to: ImageDesc) -> (Self, bool) {
        let over_white = from.has_coverage() && !to.has_coverage();
        let alphas = (from.alpha(), to.alpha());
        let steps = [
            ("MAKE_OPAQUE", !from.has_coverage() && from.layout().has_alpha() && to.has_coverage()),
            ("PREMULTIPLY", alphas.0 == Alpha::Straight && alphas.1 != Alpha::Straight),
            ("UNPREMULTIPLY", alphas == (Alpha::Premultiplied, Alpha::Straight)),
            ("OVER_WHITE", over_white),
            ("TO_GREY", to.layout().is_grey() && !from.layout().is_grey()),
        ];
        let code = Self::new(glsl!("engine/convert.glsl"));
        let code = steps.iter().fold(code, |code, &(name, on)| code.flag(name, on));
        (code, steps.iter().any(|&(_, on)| on))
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
        let (code, needed) = Code::conversion(self.desc(image), self.desc(output));
        self.point_into(image, output, if needed { code } else { Code::default() });
    }
}
