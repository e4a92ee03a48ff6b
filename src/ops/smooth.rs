//! Smoothing other than the Gaussian, and sharpening by it.

use std::f64::consts::LOG2_E;

use super::blur::Blur;
use super::declare::{Emit, Emitter, OnData, op};
use super::fold::Fold;
use crate::error::{Result, ensure};
use crate::ir::{Border, Code, ImageId, ImageUse, glsl};
use crate::pixels::{Alpha, Size};

op! {
    /// The mean of a square, with colour weighted by alpha. All large radii cost about the same.
    ///
    /// It is `cv2.blur` with a size of `2 * radius + 1`. OpenCV's default border is `mirror`.
    BoxBlur("box", keeps_size) {
        /// How far it reads.
        radius: u32 = 1 => within(0, 4000);
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
    }
}

impl Emit for BoxBlur {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let mean = Fold::Sum(f64::from(2 * self.radius + 1).recip());
        Ok(graph.under_alpha(Alpha::Premultiplied, input, |graph, image| {
            mean.square(graph, image, self.radius, self.border)
        }))
    }
}

op! {
    /// Sharpens by an unsharp mask: `in + (in - blur) * amount`. Alpha is kept.
    Unsharp("unsharp", keeps_size) {
        /// The blur's standard deviation, in pixels.
        sigma: f64 = 1.0 => within(0, 1000);
        /// The strength. 0 changes nothing.
        amount: f64 = 1.0;
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
    }
}

impl Emit for Unsharp {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let blurred = Blur::new(self.sigma).border(self.border).emit(graph, input)?;
        let original = graph.with_alpha(input, Alpha::Straight);
        let code = Code::new(glsl!("ops/unsharp.glsl")).uniform("amount", self.amount).image(
            "original",
            original,
            ImageUse::SamePixel,
        );
        Ok(graph.color(blurred, code))
    }
}

/// A disk of this radius is the largest that llvmpipe's loops finish.
const MOST_BILATERAL_RADIUS: u32 = 127;

op! {
    /// Smooths but keeps edges: a Gaussian of distance times one of colour. Alpha is kept.
    ///
    /// It is `cv2.bilateralFilter` with `d=-1`: the window is a disk, and the difference of two
    /// colours is the sum of their channels' absolute differences. OpenCV's `sigmaColor` for 8 bits
    /// is `255 * range`, and its default border is `mirror`. Each band of data is smoothed alone.
    Bilateral("bilateral", keeps_size) {
        /// The standard deviation of distance, in pixels.
        sigma: f64 = 3.0 => within(0, 1000);
        /// The standard deviation of the difference in colour, where 1 is white.
        range: f64 = 0.1 => within(0, 1e9);
        /// How far it reads, which is OpenCV's `d / 2`. Unless given, it is `1.5 * sigma`, rounded.
        radius: Option<u32> = None => within(1, MOST_BILATERAL_RADIUS);
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
    }
}

impl Emit for Bilateral {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let radius = self.radius.unwrap_or((1.5 * self.sigma).round_ties_even().max(1.0) as u32);
        ensure!(
            radius <= MOST_BILATERAL_RADIUS,
            Limit,
            "sigma {} reads {radius} pixels far; give a `radius` of at most {MOST_BILATERAL_RADIUS}",
            self.sigma
        );
        let falloff = |deviation: f64| -0.5 * LOG2_E / deviation.max(1e-9).powi(2);
        let mut code = Code::new(glsl!("ops/bilateral.glsl"))
            .constant("RADIUS", radius)
            .of_any_radius(&["RADIUS"])
            .flag("JOINT", !graph.input.layout().is_grey() && !graph.input.is_data())
            .uniform("by_place", falloff(self.sigma))
            .uniform("by_colour", falloff(self.range));
        code.traits.begins_at_centre = true;
        Ok(graph.under_alpha(Alpha::Straight, input, |graph, image| {
            graph.stencil(image, Size::new(radius, radius), self.border, code)
        }))
    }
}
