//! Ops that spread an image's tones over the range, by its histogram or its extremes.

use super::declare::{Emit, Emitter, OnData, choice, op};
use super::grey::{grey_histogram, on_levels};
use crate::compute::tally::{extremes, tally};
use crate::error::{Result, ensure};
use crate::ir::{Access, BufferRange, Code, Graph, ImageId, Source, glsl};
use crate::pixels::{Alpha, Depth, Layout, Size};

op! {
    /// A linear stretch: `(rgb - black) / (white - black)`.
    ///
    /// With `auto` it is `cv2.normalize` with `NORM_MINMAX`, over the three colours together, and
    /// leaves an image of one value as it is.
    ///
    /// It gives data a white: one band becomes grey, three become RGB, and others floats.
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
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        Ok(self.emit_all(graph, &[input])?[0])
    }

    fn emit_all(&self, graph: &mut Emitter, input: &[ImageId]) -> Result<Vec<ImageId>> {
        let gain = (self.white - self.black).recip();
        ensure!((gain as f32).is_finite(), Pipeline, "`black` and `white` must differ");
        let whole = graph.input;
        let straight: Vec<_> =
            input.iter().map(|&it| graph.with_alpha(it, Alpha::Straight)).collect();
        let code = if self.auto { extremes(graph, &straight) } else { Code::default() };
        let code = code.then(glsl!("ops/levels.glsl")).flag("MEASURED", self.auto);
        let code = code.uniform("black", self.black).uniform("gain", gain);
        let stretch = |image| {
            let desc = match (whole.layout(), graph.desc(image)) {
                (Layout::Bands(1), desc) => desc.to_colour(Layout::Grey),
                (Layout::Bands(3), desc) => desc.to_colour(graph.colour_of(desc.size()).layout()),
                (Layout::Bands(_), desc) => desc.with_depth(Depth::F32),
                (_, colour) => colour,
            };
            let result = graph.point_as(image, desc, code.clone());
            graph.with_alpha(result, whole.alpha())
        };
        Ok(straight.into_iter().map(stretch).collect())
    }
}

choice! {
    /// The depth of the histograms of [`struct@Equalize`] and [`Clahe`].
    Bits {
        /// 256 levels.
        Eight = "8",
        /// 65,536 levels.
        Sixteen = "16",
    }
}

op! {
    /// Flattens the histogram: exactly `cv2.equalizeHist` on 8-bit grey.
    ///
    /// Colour is made grey as `cvtColor` does. The channels and alpha are kept.
    Equalize("equalize", keeps_size) {
        /// The depth of the grey that it works on. Unless given, 8.
        bits: Option<Bits> = None;
    }
}

/// The op [`struct@Equalize`], with its defaults.
#[allow(non_upper_case_globals)]
pub const Equalize: Equalize = Equalize { bits: None };

impl Emit for Equalize {
    const DATA: OnData = OnData::Grey;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let (depth, white) = depth_and_white(graph, self.bits);
        Ok(on_levels(graph, input, depth, |graph, levels| {
            let counts = grey_histogram(graph, levels, white);
            let curve = curves(graph, counts, white, glsl!("ops/equalize_curve.glsl"), |code| code);
            let code = level_of(white).then(glsl!("ops/equalize.glsl"));
            graph.point(levels, code.storage("Curves", curve, Access::Read))
        }))
    }
}

op! {
    /// Flattens the histogram of each part of the image, as far as a limit on contrast allows.
    ///
    /// It is within one level of `cv2.createCLAHE` on grey of 8 or 16 bits, whose padding it has. Colour is
    /// made grey as `cvtColor` does. The channels and alpha are kept.
    Clahe("clahe", keeps_size) {
        /// How many times its even share of a tile's pixels a level may keep. 0 sets no limit.
        clip: f64 = 40.0 => within(0, 256);
        /// The tiles across, and as many down.
        tiles: u32 = 8 => within(1, 64);
        /// The depth of the grey that it works on. Unless given, 8.
        bits: Option<Bits> = None;
    }
}

impl Emit for Clahe {
    const DATA: OnData = OnData::Grey;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let cell = self.cell_size(graph.desc(input).size());
        let (sides, area) = ([cell.width, cell.height], cell.area() as f64);
        let (depth, white) = depth_and_white(graph, self.bits);
        let even_share = area / f64::from(white + 1);
        let limit = if self.clip > 0.0 { (self.clip * even_share).max(1.0) } else { area };
        let (bins, most) =
            ((white + 1) * self.tiles.pow(2), graph.device.limits.storage_block_bytes);
        let fits = 4 * u64::from(bins) <= most;
        ensure!(fits, Limit, "the histograms of so many `tiles` take more than {most} bytes");
        Ok(on_levels(graph, input, depth, |graph, levels| {
            let code = level_of(white)
                .then(glsl!("tally/cells.glsl"))
                .positioned()
                .vector("cell_size", sides)
                .uniform("cells", self.tiles);
            let counts = tally(graph, levels, bins, code);
            let main = glsl!("ops/clahe_curve.glsl");
            let curves =
                curves(graph, counts, white, main, |code| code.uniform("limit", limit.floor()));
            let code = level_of(white)
                .then(glsl!("ops/clahe.glsl"))
                .positioned()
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

/// The depth to work at, and its greatest level.
fn depth_and_white(graph: &mut Emitter, bits: Option<Bits>) -> (Depth, u32) {
    if bits.is_none() && graph.input.depth() != Depth::U8 {
        graph.warn("it rounds this image to 256 levels; write `bits=16` for more, or `bits=8`");
    }
    if bits == Some(Bits::Sixteen) { (Depth::U16, 65_535) } else { (Depth::U8, 255) }
}

fn level_of(white: u32) -> Code {
    Code::new(glsl!("ops/level.glsl")).constant("WHITE", white)
}

/// A curve for each histogram of the levels up to `white` in `counts`.
fn curves(
    graph: &mut Graph,
    counts: BufferRange,
    white: u32,
    main: Source,
    bind: impl FnOnce(Code) -> Code,
) -> BufferRange {
    let curves = graph.buffer(counts.bytes);
    let code = Code::new(glsl!("ops/cumulative.glsl"))
        .then(main)
        .constant("WHITE", white)
        .storage("Counts", counts, Access::Read)
        .storage("Curves", curves, Access::Write);
    graph.dispatch(bind(code), Size::new((counts.bytes / 4) as u32 / (white + 1), 1));
    curves
}
