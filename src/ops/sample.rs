//! The one sampler behind every op that reads each pixel from a place of its own.

use super::declare::Emitter;
use super::paint::paint;
use crate::error::Result;
use crate::ir::{Border, Code, ImageId, Reach, glsl};
use crate::pixels::{Alpha, Size};

/// From each pixel of an output to a place in the input.
pub(super) struct Mapping {
    /// Defines `vec2 place(ivec2 p)`. The centre of the top left pixel is (0, 0).
    pub code: Code,
    pub size: Size,
    pub reach: Reach,
    /// Whether `place` gives an `ivec2` instead. Pixels are then copied exactly, and need a fill.
    pub is_whole: bool,
}

impl Mapping {
    /// Reads `input` through the mapping. Beyond its edge lies `fill`, or without one `border`.
    pub fn sample(
        self,
        graph: &mut Emitter,
        input: ImageId,
        border: Border,
        fill: Option<&[f64]>,
    ) -> Result<ImageId> {
        let mut code = self.code.then(glsl!("sample/pixel.glsl")).streaming();
        code = code.flag("WHOLE", self.is_whole).flag("FILLED", fill.is_some());
        let (mut image, mut border) = (input, border);
        let mut desc = graph.desc(input);
        let alpha = if self.is_whole { desc.alpha() } else { Alpha::Premultiplied };
        if let Some(numbers) = fill {
            let (roomy, [r, g, b, a]) = paint(graph, desc, numbers)?;
            if roomy != desc {
                (image, desc) = (graph.converted(image, roomy), roomy);
            }
            let weight = if desc.has_coverage() && alpha == Alpha::Premultiplied { a } else { 1.0 };
            code = code.vector("fill", [r * weight, g * weight, b * weight, a]);
            border = Border::Clamp;
        }
        let alpha = if self.is_whole { desc.alpha() } else { alpha };
        Ok(graph.under_alpha(alpha, image, |graph, image| {
            let desc = graph.desc(image).with_size(self.size);
            graph.gather(Some(image), desc, self.reach, border, code)
        }))
    }
}
