//! Folds along rows or columns, at a cost that does not grow with the length of the run.
//!
//! A long run is whole blocks and a few pixels at its ends. The blocks are a run in an image a
//! quarter as long, which is folded in the same way. Nothing is ever subtracted, so this serves
//! the least and the greatest too, and a sum loses nothing to bright pixels outside it.

use super::Fold;
use crate::ir::{Border, Code, Graph, ImageId, Reach, glsl};
use crate::pixels::Size;

/// Up to here, a run of blocks is read one by one.
const MOST_PLAIN_RUN: u32 = 16;
const BLOCK: u32 = 4;

/// `along` is the step from a pixel to the next of its line.
pub(super) fn fold(
    graph: &mut Graph,
    input: ImageId,
    fold: Fold,
    along: [u32; 2],
    radius: u32,
    border: Border,
) -> ImageId {
    let [x, y] = along;
    if radius <= graph.device.tuning.fold_radius {
        return fold.window(graph, input, Size::new(x * radius, y * radius), border);
    }
    let size = graph.desc(input).size();
    let places = x * size.width + y * size.height;
    let runs = Runs { along, start: -(radius as i32), stride: 1, length: 2 * radius + 1, places };
    runs.fold(graph, input, fold, border)
}

/// For each of `places`, the `length` pixels from `start + place * stride` on.
#[derive(Clone, Copy)]
struct Runs {
    along: [u32; 2],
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
            .image_within("middles", middles, self.reach(f64::from(BLOCK).recip(), 0.0, 1.0));
        self.gather(graph, input, border, code)
    }

    fn gather(self, graph: &mut Graph, input: ImageId, border: Border, code: Code) -> ImageId {
        let desc = graph.desc(input);
        let size = match self.along {
            [1, _] => Size::new(self.places, desc.size().height),
            _ => Size::new(desc.size().width, self.places),
        };
        let (start, more) = (f64::from(self.start), f64::from(self.length - self.stride));
        let reach = self.reach(self.stride.into(), start, start + more);
        let code = code.vector("along", self.along).uniform("start", self.start);
        graph.gather(Some(input), desc.with_size(size), reach, border, code)
    }

    /// Along the line, a pixel's extent times `scale`, with its two edges moved on by these.
    fn reach(self, scale: f64, first: f64, second: f64) -> Reach {
        let on_line = |value, other| self.along.map(|step| if step == 1 { value } else { other });
        Reach::Near {
            scale: on_line(scale, 1.0),
            offset: on_line((first + second) / 2.0, 0.0),
            margin: on_line((second - first) / 2.0, 0.0),
        }
    }
}
