//! Canny's edge detector.

use super::declare::{Emit, Emitter, choice, op};
use super::grey::on_grey_levels;
use crate::compute::components::Components;
use crate::error::Result;
use crate::ir::{Code, ImageId, ImageUse, glsl};

choice! {
    /// How [`Canny`] measures a gradient.
    Norm {
        /// `|gx| + |gy|`.
        L1 = "l1",
        /// `hypot(gx, gy)`.
        L2 = "l2",
    }
}

op! {
    /// Thin edges, white on black: equal in every pixel to `cv2.Canny` on 8-bit grey.
    ///
    /// Like OpenCV it does not blur first, and takes the thresholds in either order. Unlike it,
    /// it makes colour grey, as `cvtColor` does, and keeps the channels and alpha. A weak edge is
    /// followed for any distance, so the op cannot be tiled.
    Canny("canny", keeps_size) {
        /// An edge goes on while its gradient, in 8-bit levels, is above this.
        low: f64 = 50.0 => within(0, 10_000);
        /// An edge must be above this somewhere.
        high: f64 = 150.0 => within(0, 10_000);
        /// `l2` is OpenCV's `L2gradient`.
        norm: Norm = Norm::L1;
    }
}

impl Emit for Canny {
    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let squared = self.norm == Norm::L2;
        let strength = |limit: f64| if squared { limit * limit } else { limit }.floor();
        Ok(on_grey_levels(graph, input, |graph, levels| {
            let ridges = Code::new(glsl!("ops/canny.glsl"))
                .flag("SQUARED", squared)
                .uniform("low", strength(self.low.min(self.high)))
                .uniform("high", strength(self.low.max(self.high)))
                .image("image", levels, ImageUse::Load);
            let edges = Components::new(graph, graph.desc(levels).size(), true);
            edges.find(graph, ridges);
            edges.keep_anchored(graph);
            graph.point(levels, edges.paint())
        }))
    }
}
