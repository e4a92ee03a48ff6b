//! Folds along rows or columns, at a cost that does not grow with the length of the run.
//!
//! A long run is whole blocks and a few pixels at its ends. The blocks are a run in an image a
//! quarter as long, which is folded in the same way. Nothing is ever subtracted, so this serves
//! the least and the greatest too, and a sum loses nothing to bright pixels outside it.

use super::Fold;
use crate::ir::{Border, Code, Graph, ImageId, glsl};
use crate::ops::along::{Along, reach};
use crate::pixels::Size;

/// Up to here, a run of blocks is read one by one.
const MOST_PLAIN_RUN: u32 = 16;
const BLOCK: u32 = 4;

/// `axis` is 0 for rows and 1 for columns.
pub(super) fn fold(
    graph: &mut Graph,
    input: ImageId,
    fold: Fold,
    axis: usize,
    radius: u32,
    border: Border,
) -> ImageId {
    let [x, y] = [0, 1].map(|it| u32::from(it == axis));
    if radius <= graph.device.tuning.fold_radius {
        return fold.window(graph, input, Size::new(x * radius, y * radius), border);
    }
    let size = graph.desc(input).size();
    let places = x * size.width + y * size.height;
    let runs = Runs { axis, start: -(radius as i32), stride: 1, length: 2 * radius + 1, places };
    runs.fold(graph, input, fold, border)
}

/// For each of `places`, the `length` pixels from `start + place * stride` on.
#[derive(Clone, Copy)]
struct Runs {
    axis: usize,
    start: i32,
    stride: u32,
    length: u32,
    places: u32,
}

impl Runs {
    fn fold(self, graph: &mut Graph, input: ImageId, fold: Fold, border: Border) -> ImageId {
        if self.length <= MOST_PLAIN_RUN {
            let code = fold
                .code(glsl!("ops/fold/run.glsl"))
                .uniform("stride", self.stride)
                .uniform("count", self.length)
                .reading(self.length);
            return self.gather(graph, input, border, code);
        }
        // Wherever a run starts, it holds at least this many whole blocks.
        let length = (self.length + 1 - BLOCK) / BLOCK;
        let places = (self.places - 1).div_ceil(BLOCK) + 1;
        let inner = if let Fold::Sum(_) = fold { Fold::Sum(1.0) } else { fold };
        let blocks = Self { stride: BLOCK, length: BLOCK, places: places + length - 1, ..self };
        let blocks = blocks.fold(graph, input, inner, border);
        let middles = Self { start: 0, length, places, ..self };
        let middles = middles.fold(graph, blocks, inner, Border::Clamp);
        let code = fold
            .code(glsl!("ops/fold/ends.glsl"))
            .constant("BLOCK", BLOCK)
            .uniform("middle", length * BLOCK)
            .uniform("count", self.length - length * BLOCK)
            .image_within(
                "middles",
                middles,
                reach(&[self.reading(f64::from(BLOCK).recip(), [0.0, 1.0])]),
            );
        self.gather(graph, input, border, code)
    }

    fn gather(self, graph: &mut Graph, input: ImageId, border: Border, code: Code) -> ImageId {
        let (start, more) = (f64::from(self.start), f64::from(self.length - self.stride));
        let line = self.reading(self.stride.into(), [start, start + more]);
        line.gather(graph, input, border, code.uniform("start", self.start))
    }

    fn reading(self, scale: f64, edges: [f64; 2]) -> Along {
        Along { axis: self.axis, length: self.places, scale, edges }
    }
}
