//! Gathers that read only along a row or a column.

use crate::ir::{Border, Code, Graph, ImageId, Reach};
use crate::pixels::Size;

/// How the pixels of a new line read those of the old one.
#[derive(Clone, Copy)]
pub(super) struct Along {
    /// 0 for rows, 1 for columns.
    pub axis: usize,
    /// The pixels in the new line.
    pub length: u32,
    /// A pixel reads within its own extent times this, with its two edges moved on by `edges`.
    pub scale: f64,
    pub edges: [f64; 2],
}

impl Along {
    /// The size of the new image, from that of the old.
    pub fn resized(self, size: Size) -> Size {
        let mut sides = [size.width, size.height];
        sides[self.axis] = self.length;
        Size::new(sides[0], sides[1])
    }

    /// The GLSL is given `ivec2 along`, the step from a pixel to the next of its line.
    pub fn gather(self, graph: &mut Graph, input: ImageId, border: Border, code: Code) -> ImageId {
        let desc = graph.desc(input);
        let desc = desc.with_size(self.resized(desc.size()));
        let code = code.vector("along", [self.axis == 0, self.axis == 1]);
        graph.gather(Some(input), desc, reach(&[self]), border, code)
    }
}

/// What these read together, each on its own axis.
pub(super) fn reach(lines: &[Along]) -> Reach {
    let (mut scale, mut offset, mut margin) = ([1.0; 2], [0.0; 2], [0.0; 2]);
    for &Along { axis, scale: factor, edges: [first, second], .. } in lines {
        scale[axis] = factor;
        (offset[axis], margin[axis]) = ((first + second) / 2.0, (second - first).abs() / 2.0);
    }
    Reach::Near { scale, offset, margin }
}
