//! First and second derivatives.

use super::declare::{Emit, Emitter, OnData, choice, op};
use crate::error::Result;
use crate::ir::{Border, Code, ImageId, glsl};
use crate::pixels::{Alpha, Size};

choice! {
    /// Which gradient [`Sobel`] gives.
    Direction {
        /// The length of both together.
        Both = "both",
        /// Rising to the right.
        X = "x",
        /// Rising downward.
        Y = "y",
    }
}

op! {
    /// The strength of edges in each channel, by the 3x3 Sobel kernels, unscaled.
    ///
    /// `cv2.Sobel` gives one signed gradient, and its default border is `mirror`.
    Sobel("sobel", keeps_size) {
        /// One gradient, or `hypot(gx, gy)`.
        direction: Direction = Direction::Both;
        /// Whether a single gradient keeps its sign.
        signed: bool = false;
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
    }
}

impl Emit for Sobel {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let code = Code::new(glsl!("ops/window_3x3.glsl"))
            .then(glsl!("ops/sobel.glsl"))
            .flag("BOTH", self.direction == Direction::Both)
            .flag("ACROSS", self.direction == Direction::X)
            .flag("SIGNED", self.signed);
        Ok(color_stencil(graph, input, Size::new(1, 1), self.border, code))
    }
}

choice! {
    /// The width of [`Laplacian`]'s kernel.
    LaplacianSize {
        /// 8 times the centre, less half of each of the 16 pixels at (±1 or ±2, ±1 or ±2).
        Five = "5",
        /// 4 times the centre, less its 4 neighbours.
        Three = "3",
    }
}

op! {
    /// How far each pixel stands out from those around it.
    ///
    /// Size 3 is 4 times the centre less its 4 neighbours, the negative of `cv2.Laplacian`.
    /// Size 5 is 8 times the centre less half of each of the 16 pixels at (±1 or ±2, ±1 or ±2),
    /// which is not OpenCV's 5x5 kernel. OpenCV's default border is `mirror`.
    Laplacian("laplacian", keeps_size) {
        /// The width of the kernel.
        size: LaplacianSize = LaplacianSize::Five;
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
    }
}

impl Emit for Laplacian {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let radius = if self.size == LaplacianSize::Five { 2 } else { 1 };
        let code = Code::new(glsl!("ops/laplacian.glsl")).constant("RADIUS", radius);
        Ok(color_stencil(graph, input, Size::new(radius, radius), self.border, code))
    }
}

/// Records a stencil on straight colour, whose GLSL keeps the centre's alpha.
pub(super) fn color_stencil(
    graph: &mut Emitter,
    input: ImageId,
    radius: Size,
    border: Border,
    code: Code,
) -> ImageId {
    graph.under_alpha(Alpha::Straight, input, |graph, image| {
        graph.stencil(image, radius, border, code)
    })
}
