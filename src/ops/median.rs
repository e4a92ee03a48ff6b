//! The median filter.

use super::declare::{Emit, Emitter, OnData, op};
use super::morphology::Footprint;
use crate::error::Result;
use crate::ir::{Border, Code, GROUP_SIZE, Graph, ImageId, ImageUse, Reach, glsl};
use crate::pixels::Size;

op! {
    /// The middle value nearby, which removes specks and keeps edges.
    ///
    /// It is exactly `scipy.ndimage.median_filter`, and with a square `cv2.medianBlur`. Each
    /// channel is treated alone, alpha too. Squares of radius 1 and 2 are much the fastest.
    Median("median", keeps_size) {
        /// How far it reads.
        radius: u32 = 1 => within(0, 50);
        /// A square, or the disk x² + y² ≤ radius².
        shape: Footprint = Footprint::Square;
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
    }
}

impl Emit for Median {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        Ok(match (self.radius, self.shape) {
            (0, _) => input,
            (1, Footprint::Square) => {
                let code =
                    Code::new(glsl!("ops/window_3x3.glsl")).then(glsl!("ops/median_3x3.glsl"));
                graph.stencil(input, Size::new(1, 1), self.border, code)
            }
            // A kernel's halo does not reach around the image.
            (2, Footprint::Square) if self.border != Border::Wrap => self.by_merging(graph, input),
            _ => self.by_searching(graph, input),
        })
    }
}

impl Median {
    /// A stencil would hold too many states in registers, so this has a schedule of its own.
    fn by_merging(&self, graph: &mut Graph, input: ImageId) -> ImageId {
        const LANES_ACROSS: u32 = 64;
        const RUN: u32 = 24;
        let tile = Size::new(LANES_ACROSS, GROUP_SIZE / LANES_ACROSS * RUN);
        let desc = graph.desc(input);
        let result = graph.image(desc);
        let code = Code::new(glsl!("engine/border.glsl"))
            .border(self.border, desc)
            .constant("READ", "tf_in_load")
            .then(glsl!("ops/median_5x5.glsl"))
            .constant("RUN", RUN)
            .constant_xy("TILE", tile)
            .image("tf_in", input, ImageUse::Load)
            .image("result", result, ImageUse::Store);
        graph.local(code, result, tile, Size::new(2, 2));
        result
    }

    fn by_searching(&self, graph: &mut Graph, input: ImageId) -> ImageId {
        /// Taps to a turn of the inner loop. With fewer, llvmpipe would end a wide search early.
        const LONGEST_RUN: u32 = 8;
        const MOST_ROUNDS: u32 = 33;
        let (radius, width) = (self.radius, 2 * self.radius + 1);
        let most_square = radius * radius * if self.shape == Footprint::Disk { 1 } else { 2 };
        let row = |y: u32| 2 * (most_square - y * y).isqrt().min(radius) + 1;
        let taps = width + 2 * (1..=radius).map(row).sum::<u32>();
        let code = Code::new(glsl!("ops/float_bits.glsl"))
            .then(glsl!("ops/median_search.glsl"))
            .constant("RADIUS", radius)
            .constant("MOST_SQUARE", most_square)
            .constant("TAPS", taps)
            .reading(MOST_ROUNDS * taps)
            .constant("RUN", width.div_ceil(width.div_ceil(LONGEST_RUN)));
        let desc = graph.desc(input);
        graph.gather(Some(input), desc, Reach::halo(radius), self.border, code)
    }
}
