//! Ops that spread an image's tones over the range, by its histogram or its extremes.

use super::declare::{Emit, Emitter, op};
use super::grey::{grey_histogram, on_grey_levels};
use crate::compute::tally::tally;
use crate::error::{Result, ensure};
use crate::ir::{Access, BufferRange, Code, Graph, ImageId, Source, glsl};
use crate::pixels::{Alpha, Size};

op! {
    /// A linear stretch: `(rgb - black) / (white - black)`.
    ///
    /// With `auto` it is `cv2.normalize` with `NORM_MINMAX`, over the three colours together, and
    /// leaves an image of one value as it is.
    Levels("levels", keeps_size) {
        /// The value that becomes 0.
        black: f64 = 0.0;
        /// The value that becomes 1.
        white: f64 = 1.0;
        /// Whether the image's least and greatest colour samples are first stretched to 0 and 1.
        auto: bool = false;
    }
}

impl Emit for Levels {
    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let gain = (self.white - self.black).recip();
        ensure!((gain as f32).is_finite(), Pipeline, "`black` and `white` must differ");
        Ok(graph.under_alpha(Alpha::Straight, input, |graph, image| {
            let keys = Code::new(glsl!("ops/float_bits.glsl"));
            let mut code = keys.clone().then(glsl!("ops/levels.glsl")).flag("MEASURED", self.auto);
            if self.auto {
                let range = tally(graph, image, 2, keys.then(glsl!("tally/range.glsl")));
                code = code.storage("Range", range, Access::Read);
            }
            graph.point(image, code.uniform("black", self.black).uniform("gain", gain))
        }))
    }
}

op! {
    /// Flattens the histogram: exactly `cv2.equalizeHist` on 8-bit grey.
    ///
    /// Colour is made grey as `cvtColor` does. The channels and alpha are kept.
    Equalize("equalize", keeps_size) {}
}

impl Emit for Equalize {
    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        Ok(on_grey_levels(graph, input, |graph, levels| {
            let counts = grey_histogram(graph, levels, 255);
            let curve = curves(graph, counts, glsl!("ops/equalize_curve.glsl"), |code| code);
            let code = Code::new(glsl!("ops/equalize.glsl"));
            graph.point(levels, code.storage("Curves", curve, Access::Read))
        }))
    }
}

op! {
    /// Flattens the histogram of each part of the image, as far as a limit on contrast allows.
    ///
    /// It is within one level of `cv2.createCLAHE` on 8-bit grey, whose padding it has. Colour is
    /// made grey as `cvtColor` does. The channels and alpha are kept.
    Clahe("clahe", keeps_size) {
        /// How many times its even share of a tile's pixels a level may keep. 0 sets no limit.
        clip: f64 = 40.0 => within(0, 256);
        /// The tiles across, and as many down.
        tiles: u32 = 8 => within(1, 64);
    }
}

impl Emit for Clahe {
    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let cell = self.cell_size(graph.desc(input).size());
        let (sides, area) = ([cell.width, cell.height], cell.area() as f64);
        let limit = if self.clip > 0.0 { (self.clip * area / 256.0).max(1.0) } else { area };
        Ok(on_grey_levels(graph, input, |graph, levels| {
            let code = Code::new(glsl!("tally/cells.glsl"))
                .vector("cell_size", sides)
                .uniform("cells", self.tiles);
            let counts = tally(graph, levels, 256 * self.tiles.pow(2), code);
            let main = glsl!("ops/clahe_curve.glsl");
            let curves = curves(graph, counts, main, |code| code.uniform("limit", limit.floor()));
            let code = Code::new(glsl!("ops/clahe.glsl"))
                .vector("cells_a_pixel", sides.map(|side| f64::from(side).recip()))
                .uniform("cells", self.tiles)
                .storage("Curves", curves, Access::Read);
            graph.point(levels, code)
        }))
    }
}

impl Clahe {
    /// Unless both sides divide evenly, OpenCV pads both, even one that does.
    fn cell_size(&self, Size { width, height }: Size) -> Size {
        let padding = u32::from(width % self.tiles != 0 || height % self.tiles != 0);
        Size::new(width / self.tiles + padding, height / self.tiles + padding)
    }
}

/// A curve for each histogram of 256 levels in `counts`.
fn curves(
    graph: &mut Graph,
    counts: BufferRange,
    main: Source,
    bind: impl FnOnce(Code) -> Code,
) -> BufferRange {
    let curves = graph.buffer(counts.bytes);
    let code = Code::new(glsl!("ops/curves.glsl"))
        .then(main)
        .storage("Counts", counts, Access::Read)
        .storage("Curves", curves, Access::Write);
    graph.dispatch(bind(code), Size::new((counts.bytes / (4 * 256)) as u32, 1));
    curves
}
