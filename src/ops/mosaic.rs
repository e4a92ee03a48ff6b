//! Blocks of one colour.

use super::declare::{Emit, Emitter, OnData, choice, op};
use crate::error::Result;
use crate::ir::{Border, Code, Graph, ImageId, Reach, glsl};
use crate::pixels::{Alpha, Size};

choice! {
    /// Where a block of [`Mosaic`] gets its colour.
    MosaicMode {
        /// The mean of its pixels, weighted by alpha.
        Mean = "mean",
        /// Its top left pixel.
        Corner = "corner",
    }
}

op! {
    /// Square blocks of one colour, on a grid from the image's top left.
    ///
    /// A block that the edge cuts is the mean of what is left of it. `region` masks the result,
    /// and does not move the grid.
    Mosaic("mosaic", keeps_size) {
        /// The side of a block, in pixels.
        size: u32 = 32 => within(1, 65_000);
        /// A block's mean, or its top left pixel.
        mode: MosaicMode = MosaicMode::Mean;
    }
}

impl Emit for Mosaic {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let side = f64::from(self.size);
        let (source, step, reach) = match self.mode {
            MosaicMode::Corner => {
                let half = [side / 2.0; 2];
                (
                    input,
                    self.size,
                    Reach::Near { scale: [1.0; 2], offset: half.map(|it| -it), margin: half },
                )
            }
            MosaicMode::Mean => {
                let means = graph.under_alpha(Alpha::Premultiplied, input, |graph, image| {
                    let bands = block_means(graph, image, Size::new(1, self.size));
                    block_means(graph, bands, Size::new(self.size, 1))
                });
                // The margin covers the rounding of the scale.
                (
                    means,
                    1,
                    Reach::Near { scale: [side.recip(); 2], offset: [0.0; 2], margin: [0.5; 2] },
                )
            }
        };
        let code = Code::new(glsl!("ops/mosaic.glsl"))
            .streaming()
            .uniform("side", side)
            .uniform("pitch", step);
        let desc = graph.desc(input);
        Ok(graph.gather(Some(source), desc, reach, Border::Clamp, code))
    }
}

/// One pixel for each block, which is a piece of a row or of a column.
fn block_means(graph: &mut Graph, input: ImageId, block: Size) -> ImageId {
    let desc = graph.desc(input);
    let sides = [block.width, block.height];
    let code =
        Code::new(glsl!("ops/line_mean.glsl")).vector("block", sides).reading(block.area() as u32);
    let smaller = desc.with_size(desc.size().div_ceil(block));
    graph.gather(Some(input), smaller, Reach::scaled(sides.map(f64::from)), Border::Clamp, code)
}
