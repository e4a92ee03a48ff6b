//! Colour grading by a matrix, and from high dynamic range.

use super::declare::{Emit, Emitter, choice, op};
use crate::error::{Result, error};
use crate::ir::{Code, ImageId, glsl};
use crate::pixels::Alpha;

const KEEP_ALPHA: [f64; 5] = [0.0, 0.0, 0.0, 1.0, 0.0];

op! {
    /// Mixes the channels by a matrix, as `cv2.transform` does, but in RGB order.
    ///
    /// A 3x3 matrix keeps alpha. A 4x5 one is SVG's `feColorMatrix`: each row makes one of r, g, b
    /// and a from straight r, g, b, a and 1. If it changes alpha, an opaque image gains some.
    ColorMatrix("color-matrix", keeps_size) {
        /// 3x3 or 4x5, by rows.
        values: Vec<f64> = Vec::new() => counting(9..=20);
    }
}

impl Emit for ColorMatrix {
    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let mut rows = [[0.0; 5], [0.0; 5], [0.0; 5], KEEP_ALPHA];
        match self.values.len() {
            9 => (0..9).for_each(|at| rows[at / 3][at % 3] = self.values[at]),
            20 => rows.as_flattened_mut().copy_from_slice(&self.values),
            count => return Err(error!(Pipeline, "`values` takes 9 or 20 numbers, not {count}")),
        }
        let opaque = !graph.desc(input).has_coverage();
        let gains_alpha = opaque && rows[3] != KEEP_ALPHA;
        if opaque {
            // Whatever its alpha channel holds, it stands for 1.
            for row in &mut rows[..if gains_alpha { 4 } else { 3 }] {
                (row[3], row[4]) = (0.0, row[3] + row[4]);
            }
        }
        let code = Code::new(glsl!("ops/color_matrix.glsl"))
            .vector("weights", rows.iter().flat_map(|row| row[..4].iter().copied()))
            .vector("offsets", rows.map(|row| row[4]));
        Ok(graph.under_alpha(Alpha::Straight, input, |graph, image| {
            let desc = graph.desc(image).with_grey(false);
            graph.point_as(image, if gains_alpha { desc.with_coverage() } else { desc }, code)
        }))
    }
}

choice! {
    /// The curve of [`Tonemap`].
    ToneCurve {
        /// Narkowicz's fit of the ACES film curve.
        Aces = "aces",
        /// `x / (1 + x)`.
        Reinhard = "reinhard",
    }
}

op! {
    /// Brings linear light of any brightness into 0..1, channel by channel.
    ///
    /// `aces` is Narkowicz's fit, `x (2.51 x + 0.03) / (x (2.43 x + 0.59) + 0.14)`, and `reinhard`
    /// is `x / (1 + x)`. Unlike OpenCV's tonemappers, neither looks at the rest of the image. The
    /// result is still linear: follow it with `srgb` for a screen.
    Tonemap("tonemap", keeps_size) {
        /// The curve.
        curve: ToneCurve = ToneCurve::Aces;
        /// Stops of light that are added first.
        exposure: f64 = 0.0 => within(-30, 30);
    }
}

impl Emit for Tonemap {
    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let code = Code::new(glsl!("ops/tonemap.glsl"))
            .flag("ACES", self.curve == ToneCurve::Aces)
            .uniform("gain", self.exposure.exp2());
        Ok(graph.color(input, code))
    }
}
