//! The median filter.

mod bit_planes;

use super::declare::{Emit, Emitter, OnData, op};
use super::morphology::Footprint;
use crate::error::Result;
use crate::ir::{Border, Code, GROUP_SIZE, ImageId, ImageUse, glsl};
use crate::pixels::Size;

op! {
    /// The middle value nearby, which removes specks and keeps edges.
    ///
    /// It is exactly `scipy.ndimage.median_filter`, and with a square `cv2.medianBlur`. Each
    /// channel is treated alone, alpha too. From radius 3 the time goes with the bits of a sample:
    /// an 8-bit input takes a quarter of the time of floats, which is what any earlier op gives.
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
        let radius = Size::new(self.radius, self.radius);
        let network = Code::new(glsl!("ops/median/order.glsl"));
        let (code, tile) = match (self.radius, self.shape) {
            (0, _) => return Ok(input),
            (1, Footprint::Square) => {
                let window = network.then(glsl!("ops/window_3x3.glsl"));
                let code = window.then(glsl!("ops/median/square_3x3.glsl"));
                return Ok(graph.stencil(input, radius, self.border, code));
            }
            (1 | 2, Footprint::Disk) => {
                let code = network.then(glsl!("ops/median/small_disk.glsl"));
                let code = code.constant("RADIUS", self.radius);
                return Ok(graph.stencil(input, radius, self.border, code));
            }
            (2, Footprint::Square) => by_merging(network),
            _ => bit_planes::kernel(self, graph, input)?,
        };
        let desc = graph.desc(input);
        let result = graph.image(desc);
        let code = code
            .border(self.border, desc)
            .constant("READ", "tf_in_load")
            .image("tf_in", input, ImageUse::Load)
            .image("result", result, ImageUse::Store);
        graph.local(code, result, tile, radius);
        Ok(result)
    }
}

/// The 5x5 kernel and its tile. A stencil would hold too many states in registers.
fn by_merging(network: Code) -> (Code, Size) {
    const LANES_ACROSS: u32 = 64;
    const RUN: u32 = 24;
    let tile = Size::new(LANES_ACROSS, GROUP_SIZE / LANES_ACROSS * RUN);
    let code = network.then(glsl!("engine/border.glsl")).then(glsl!("ops/median/square_5x5.glsl"));
    (code.constant("RUN", RUN).constant_xy("TILE", tile), tile)
}
