//! The sum, the least or the greatest of the pixels in a square or a disk, for any radius.

mod disk;
mod line;

use crate::ir::{Border, Code, Graph, ImageId, Source, glsl};
use crate::pixels::Size;

/// How many pixels become one. All four channels are treated alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fold {
    /// The sum of each line, times this. Whole numbers stay exact up to 2^24.
    Sum(f64),
    Least,
    Greatest,
}

impl Fold {
    /// Over a square, by columns and then by rows. The cost stops growing with the radius.
    pub fn square(self, graph: &mut Graph, input: ImageId, radius: u32, border: Border) -> ImageId {
        let columns = line::fold(graph, input, self, 1, radius, border);
        line::fold(graph, columns, self, 0, radius, border)
    }

    /// This fold, over the pixels that `pixels` chooses.
    fn code(self, pixels: Source) -> Code {
        let code = Code::new(glsl!("ops/fold/kinds.glsl"))
            .then(pixels)
            .flag("SUM", matches!(self, Self::Sum(_)))
            .flag("LEAST", self == Self::Least);
        if let Self::Sum(scale) = self { code.uniform("scale", scale) } else { code }
    }

    /// Over the ellipse with these radii, as one stencil. If one is 0, that is a line.
    fn window(self, graph: &mut Graph, input: ImageId, radius: Size, border: Border) -> ImageId {
        if radius == Size::default() {
            return input;
        }
        let code = self
            .code(glsl!("ops/fold/window.glsl"))
            .constant_xy("RADIUS", radius)
            .of_any_radius(&["RADIUS_X", "RADIUS_Y"])
            .flag("IS_LINE", radius.area() == 0);
        graph.stencil(input, radius, border, code)
    }
}
