//! Dense optical flow, coarse to fine.
//!
//! At each level of a pyramid, patches search for their motion from the guesses of the level above
//! and then from each other's. Their motions are blended into one for each pixel, and refined by a
//! variational method. It follows Kroeger, Timofte, Dai and Van Gool, "Fast Optical Flow using
//! Dense Inverse Search" (2016), with patches that work in parallel.

use super::declare::{Emit, Emitter, OnData, OptionalImageName, op};
use crate::compute::tally::extremes;
use crate::error::{Result, ensure};
use crate::ir::{
    Access, Code, Graph, Groups, ImageId, ImageUse, Source, TexelFormat, Uniform, glsl,
};
use crate::pixels::{Depth, ImageDesc, Layout, Size};

/// The pixels from one patch to the next.
const STRIDE: u32 = 4;
/// No level has a shorter side, unless the image has.
const LEAST_SIDE: u32 = 16;
/// What the refinement discards on each side of its tiles of 32 pixels.
const MARGIN: u32 = 4;
const KEPT: u32 = 32 - 2 * MARGIN;
const SAMPLED: ImageUse = ImageUse::Sampler { linear: true };

op! {
    /// Dense optical flow: how far each pixel moves, as two float bands of x and y in pixels.
    ///
    /// It works on grey, coarse to fine, as `cv2.DISOpticalFlow` does. With `to`, the pixel at `p`
    /// is found at `p + flow` in that image, so `remap relative=true` brings that image onto this
    /// one. In a stream or a plan, without `to`, it is the flow from the frame before to this one,
    /// and zero in the first. It cannot be tiled.
    Flow("flow", keeps_size) {
        /// The second frame: an input or an earlier result of the same size.
        to: OptionalImageName = None;
    }
}

impl Emit for Flow {
    const DATA: OnData = OnData::Grey;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let desc = graph.desc(input);
        let other = if let Some(name) = &self.to {
            let second = graph.named(&name.0)?;
            let (size, theirs) = (desc.size(), graph.desc(second).size());
            ensure!(size == theirs, Pipeline, "this frame is {size}, but `{}` is {theirs}", name.0);
            OnData::Grey.check(graph.desc(second).layout())?;
            second
        } else {
            let (previous, next) = graph.history(desc);
            graph.point_into(input, next, Code::default());
            previous
        };
        let greys = bands(graph, desc.size(), 2, Depth::F32);
        let frames = if self.to.is_some() { &[input, other][..] } else { &[input] };
        let code = if desc.is_data() {
            extremes(graph, frames)
        } else {
            Code::new(glsl!("ops/float_bits.glsl"))
        };
        let code = (code.then(glsl!("flow/pair.glsl")))
            .flag("IS_DATA", desc.is_data())
            .flag("STREAM", self.to.is_none())
            .clock("frame_index", Uniform::FrameIndex)
            .image("other", other, ImageUse::SamePixel);
        graph.point_into(input, greys, code);
        Ok(flow(graph, greys, true))
    }
}

/// The flow between the two bands of `greys`, by way of that at half the size.
fn flow(graph: &mut Graph, greys: ImageId, is_finest: bool) -> ImageId {
    let level = Level::new(graph, greys);
    let size = level.size;
    let is_coarsest = size.width.min(size.height) < 2 * LEAST_SIDE;
    let coarse = if is_coarsest {
        // The search scales this guess by zero.
        level.slopes
    } else {
        let half = size.div_ceil(Size::new(2, 2));
        let halved = level.run(graph, level.code(glsl!("flow/halve.glsl")), half);
        flow(graph, halved, false)
    };
    // Patches cost most at the finest level, and find little that the one above has not.
    if is_finest && !is_coarsest {
        return level.refine(graph, coarse, 2);
    }
    let patches = level.search(graph, coarse, 2, if is_coarsest { 0 } else { 2 });
    let patches = level.search(graph, patches, STRIDE, 1);
    let blend = level.code(glsl!("flow/blend.glsl")).image("patches", patches, SAMPLED);
    let rough = level.run(graph, blend, size);
    level.refine(graph, rough, 1)
}

/// Both frames at one size.
struct Level {
    size: Size,
    greys: ImageId,
    slopes: ImageId,
}

impl Level {
    fn new(graph: &mut Graph, greys: ImageId) -> Self {
        let size = graph.desc(greys).size();
        let slopes = bands(graph, size, 4, Depth::F16);
        let code = on_greys(size, greys, glsl!("flow/slopes.glsl"));
        graph.dispatch(writing(code, slopes), Groups::Covering(size));
        Self { size, greys, slopes }
    }

    fn code(&self, main: Source) -> Code {
        on_greys(self.size, self.greys, main).image("slopes", self.slopes, SAMPLED)
    }

    /// Runs an invocation for each texel of a new image of two bands.
    fn run(&self, graph: &mut Graph, code: Code, size: Size) -> ImageId {
        let result = bands(graph, size, 2, Depth::F32);
        graph.dispatch(writing(code, result), Groups::Covering(size));
        result
    }

    /// A texel of `guess` covers `pitch` pixels, and its motions count `scale` times.
    fn search(&self, graph: &mut Graph, guess: ImageId, pitch: u32, scale: u32) -> ImageId {
        let code = (self.code(glsl!("flow/search.glsl")))
            .uniform("guess_pitch", pitch)
            .uniform("guess_scale", scale)
            .image("guess", guess, SAMPLED);
        self.run(graph, code, self.size.div_ceil(Size::new(STRIDE, STRIDE)))
    }

    /// `rough` is `scale` times smaller than this level.
    fn refine(&self, graph: &mut Graph, rough: ImageId, scale: u32) -> ImageId {
        let result = bands(graph, self.size, 2, Depth::F32);
        let code = (self.code(glsl!("flow/refine.glsl")))
            .constant("MARGIN", MARGIN)
            .uniform("rough_scale", scale)
            .image("rough", rough, SAMPLED);
        graph.dispatch(writing(code, result), self.size.div_ceil(Size::new(KEPT, KEPT)));
        result
    }
}

fn on_greys(size: Size, greys: ImageId, main: Source) -> Code {
    let sides = [size.width, size.height].map(f64::from);
    (Code::new(glsl!("flow/level.glsl")).then(main))
        .constant("STRIDE", STRIDE)
        .vector("size", sides)
        .vector("pitch", sides.map(f64::recip))
        .image("greys", greys, SAMPLED)
}

fn writing(code: Code, result: ImageId) -> Code {
    code.image("result", result, ImageUse::Texels(Access::Write))
}

fn bands(graph: &mut Graph, size: Size, count: u16, depth: Depth) -> ImageId {
    let desc = ImageDesc::new(size, Layout::Bands(count), depth);
    graph.scratch(desc, TexelFormat::holding(desc))
}
