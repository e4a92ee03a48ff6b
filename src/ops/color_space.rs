//! Other coordinates for colour.

use super::declare::{Emit, Emitter, OnData, choice, op};
use crate::error::{Result, ensure};
use crate::ir::{Code, ImageId, glsl};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout};

choice! {
    /// What [`ColorSpace`] converts between.
    Space {
        /// Colour, as every other op knows it.
        Rgb = "rgb",
        /// Hue from 0 to 360, and saturation and value from 0 to 1.
        Hsv = "hsv",
        /// CIE L\*a\*b\* of sRGB under D65, with lightness from 0 to 100.
        Lab = "lab",
        /// BT.601 from 0 to 1, with grey at a chroma of 0.5.
        Ycbcr = "ycbcr",
    }
}

op! {
    /// Converts colour to three bands of float data in another space, or back.
    ///
    /// It is `cv2.cvtColor` on floats: hue runs to 360, lightness to 100, and the rest of `hsv` and
    /// `ycbcr` to 1. Unlike OpenCV's YCrCb, `ycbcr` has blue before red. Alpha is dropped.
    ColorSpace("color-space", keeps_size) {
        /// The space of the result.
        to: Space = Space::Rgb;
        /// The space of the input.
        from: Space = Space::Rgb;
    }
}

impl Emit for ColorSpace {
    const DATA: OnData = OnData::UpToFour;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let desc = graph.desc(input);
        let mut image = graph.with_alpha(input, Alpha::Straight);
        let made = |layout, depth| ImageDesc::new(desc.size(), layout, depth);
        if self.from == Space::Rgb {
            ensure!(!desc.is_data(), Pipeline, "the image is data; name its space with `from=`");
        } else {
            let has_three = desc.layout().channels() == 3;
            ensure!(has_three, Pipeline, "`from` needs three bands, but the image is {desc}");
            let colour = graph.colour_of(desc.size());
            for code in self.from.stages(true) {
                image = graph.point_as(image, colour, code);
            }
        }
        for code in self.to.stages(false) {
            image = graph.point_as(image, made(Layout::Bands(3), Depth::F32), code);
        }
        Ok(image)
    }
}

impl Space {
    /// The per-pixel stages that lead from RGB to this space, or back.
    fn stages(self, to_rgb: bool) -> Vec<Code> {
        let stages = match self {
            Self::Rgb => vec![],
            Self::Hsv => vec![Code::new(glsl!("ops/hsv.glsl")).then(glsl!("ops/color_hsv.glsl"))],
            Self::Ycbcr => vec![Code::new(glsl!("ops/color_ycbcr.glsl"))],
            Self::Lab if to_rgb => {
                vec![Code::new(glsl!("ops/color_lab.glsl")), Code::new(glsl!("ops/srgb.glsl"))]
            }
            Self::Lab => {
                vec![Code::new(glsl!("ops/linear.glsl")), Code::new(glsl!("ops/color_lab.glsl"))]
            }
        };
        stages.into_iter().map(|code| code.flag("TO_RGB", to_rgb)).collect()
    }
}

op! {
    /// Turns each colour's hue, and keeps the saturation and value of HSV.
    Hue("hue", keeps_size) {
        /// The angle: 120 makes red green.
        degrees: f64 = 0.0 => within(-36_000, 36_000);
    }
}

impl Emit for Hue {
    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let code = Code::new(glsl!("ops/hsv.glsl")).then(glsl!("ops/hue.glsl"));
        Ok(graph.color(input, code.uniform("sixths", self.degrees.rem_euclid(360.0) / 60.0)))
    }
}
