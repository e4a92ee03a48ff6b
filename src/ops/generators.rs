//! Ops that read no pixels. They take only the size and the depth of their input.

use super::declare::{Emit, Emitter, OnData, op};
use super::paint::paint;
use crate::error::Result;
use crate::ir::{Border, Code, Graph, ImageId, Reach, glsl};
use crate::pixels::Layout;

op! {
    /// Draws the Julia set of `z * z + c`: black inside, and from blue to yellow toward its edge.
    ///
    /// At a zoom of 1 the image is at least 3.2 wide and 2 high in the complex plane.
    Julia("julia", keeps_size) {
        /// The constant: its real and imaginary parts.
        c: Vec<f64> = vec![-0.8, 0.156] => counting(2..=2).within(-2, 2);
        /// The point in the middle of the image.
        center: Vec<f64> = vec![0.0, 0.0] => counting(2..=2).within(-2, 2);
        /// The magnification.
        zoom: f64 = 1.0 => within(0.01, 10_000);
        /// A point that has not escaped after this many steps is inside.
        iterations: u32 = 500 => within(1, 10_000);
    }
}

impl Emit for Julia {
    const DATA: OnData = OnData::UpToFour;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let size = graph.desc(input).size();
        let pitch = (3.2 / f64::from(size.width)).max(2.0 / f64::from(size.height));
        let code = Code::new(glsl!("ops/julia.glsl"))
            .vector("c", self.c.clone())
            .vector("center", self.center.clone())
            .uniform("pitch", pitch / self.zoom)
            .uniform("iterations", self.iterations)
            .reading(self.iterations);
        Ok(generate(graph, input, Layout::Rgb, code))
    }
}

op! {
    /// Draws white noise: each colour of each pixel is independent, and uniform from 0 to 1.
    ///
    /// A pixel depends only on the seed and its place, and is the same on every device.
    Noise("noise", keeps_size) {
        /// Each gives another picture.
        seed: u32 = 0;
    }
}

impl Emit for Noise {
    const DATA: OnData = OnData::UpToFour;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let code = Code::new(glsl!("ops/noise.glsl")).uniform("seed", self.seed);
        Ok(generate(graph, input, Layout::Rgb, code))
    }
}

op! {
    /// Fills the image with one colour. With `region`, it paints rectangles.
    Solid("solid", keeps_size) {
        /// Grey, r,g,b or r,g,b,a. White is 1, not 255, and alpha is straight. On data, a number
        /// for all bands or one for each.
        color: Vec<f64> = vec![0.0, 0.0, 0.0] => colour();
    }
}

impl Emit for Solid {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let desc = graph.desc(input);
        let (_, fill) = paint(graph, desc, &self.color)?;
        let layout = match self.color.len() {
            _ if desc.is_data() => desc.layout(),
            1 => Layout::Grey,
            3 => Layout::Rgb,
            _ => Layout::Rgba,
        };
        Ok(generate(graph, input, layout, Code::new(glsl!("ops/solid.glsl")).vector("fill", fill)))
    }
}

fn generate(graph: &mut Graph, input: ImageId, layout: Layout, code: Code) -> ImageId {
    let like = graph.desc(input);
    let desc = if layout.is_data() { like } else { like.to_colour(layout) };
    graph.gather(None, desc, Reach::halo(0), Border::Clamp, code)
}
