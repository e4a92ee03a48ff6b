//! A kernel of the user's own.

use super::declare::{Emit, Emitter, OnData, op};
use super::edges::color_stencil;
use crate::error::{Result, ensure};
use crate::ir::{Border, Code, Graph, ImageId, TABLE_BYTES, glsl};
use crate::pixels::Size;

op! {
    /// A weighted sum of the colours around each pixel. Alpha is kept.
    ///
    /// As in `cv2.filter2D`, the kernel is not flipped. OpenCV's default border is `mirror`.
    Convolve("convolve", keeps_size) {
        /// The weights, row by row from the top. Both sides must be odd.
        kernel: Vec<f64> = vec![0.0, -1.0, 0.0, -1.0, 5.0, -1.0, 0.0, -1.0, 0.0] => counting(1..=4095);
        /// The length of a row. Unless given, the kernel is square.
        width: Option<u32> = None => within(1, 4095);
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
    }
}

impl Emit for Convolve {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let count = self.kernel.len() as u32;
        let width = self.width.unwrap_or(count.isqrt());
        let size = Size::new(width, count / width);
        let is_square = self.width.is_some() || width * width == count;
        ensure!(is_square, Pipeline, "{count} weights are not a square; give `width`");
        ensure!(
            count.is_multiple_of(width),
            Pipeline,
            "{count} weights do not fill rows of {width}"
        );
        ensure!(count % 2 == 1, Pipeline, "the kernel's sides must be odd, not {size}");

        let radius = Size::new(size.width / 2, size.height / 2);
        let weights: Vec<f32> = self.kernel.iter().map(|&weight| weight as f32).collect();
        let code =
            weighted(graph, &weights).then(glsl!("ops/convolve.glsl")).constant_xy("SIDE", size);
        Ok(color_stencil(graph, input, radius, self.border, code))
    }
}

/// Code that defines `float weight(int index)`.
pub(super) fn weighted(graph: &mut Graph, weights: &[f32]) -> Code {
    const VECTORS: usize = TABLE_BYTES as usize / 16;
    if weights.len() <= graph.device.tuning.most_uniform_weights {
        let code = Code::new(glsl!("ops/weights_uniform.glsl")).constant("COUNT", weights.len());
        return code.vector("weights", weights.iter().copied());
    }
    let is_packed = weights.len() > VECTORS;
    // The table is always full, so that its length compiles nothing.
    let mut table = vec![0.0; 4 * VECTORS];
    let places = table.iter_mut().step_by(if is_packed { 1 } else { 4 });
    places.zip(weights).for_each(|(place, weight)| *place = *weight);
    Code::new(glsl!("ops/weights_table.glsl"))
        .flag("PACKED", is_packed)
        .constant("VECTORS", VECTORS)
        .table("Weights", graph.constant(&table))
}
