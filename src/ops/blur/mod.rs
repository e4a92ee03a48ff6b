//! The Gaussian blur.

mod coarse;

use super::convolve::weighted;
use super::declare::{Emit, Emitter, OnData, op};
use crate::error::Result;
use crate::ir::{Border, Graph, ImageId, glsl};
use crate::pixels::{Alpha, Depth, Size};
use coarse::CoarseBlur;

/// Up to here a coarse grid saves little.
const MOST_EXACT_RADIUS: u32 = 48;

op! {
    /// A Gaussian blur, with colour weighted by alpha.
    ///
    /// It is `cv2.GaussianBlur` with a size of `2 * radius + 1`. OpenCV's default border is
    /// `mirror`, and for float images its own choice of radius is about 4 sigma.
    ///
    /// On 8-bit input a radius above 48 runs on a coarse grid, which is within half a level.
    Blur("blur", keeps_size) {
        /// The standard deviation, in pixels.
        sigma: f64 = 1.0 => within(0, 1000);
        /// How far it reads. Unless given, it is `ceil(3 * sigma)`.
        radius: Option<u32> = None => within(0, 4000);
        /// What lies beyond the edge.
        border: Border = Border::Clamp;
    }
}

impl Emit for Blur {
    const DATA: OnData = OnData::Bands;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let radius = self.radius.unwrap_or((3.0 * self.sigma).ceil() as u32);
        let weights = gaussian(self.sigma, radius);
        let is_wide = radius > graph.device.tuning.fold_radius.max(MOST_EXACT_RADIUS);
        let may_be_coarse = is_wide && graph.desc(input).depth() == Depth::U8;
        let coarse = may_be_coarse.then(|| CoarseBlur::new(self.sigma, &weights)).flatten();
        Ok(graph.under_alpha(Alpha::Premultiplied, input, |graph, image| match coarse {
            Some(coarse) => coarse.record(graph, image, self.border),
            None => separable(graph, image, &weights, self.border),
        }))
    }
}

/// Filters down the columns and then along the rows, with `weights` from the centre outward.
pub(super) fn separable(
    graph: &mut Graph,
    input: ImageId,
    weights: &[f32],
    border: Border,
) -> ImageId {
    let radius = weights.len() as u32 - 1;
    if radius == 0 {
        return input;
    }
    let code = weighted(graph, weights).then(glsl!("ops/symmetric_line.glsl")).of_any_radius(&[]);
    let columns = graph.stencil(input, Size::new(0, radius), border, code.clone());
    graph.stencil(columns, Size::new(radius, 0), border, code)
}

/// Weights from the centre outward, which sum to 1 over both sides.
pub(super) fn gaussian(sigma: f64, radius: u32) -> Vec<f32> {
    let bell = |x: u32| if x == 0 { 1.0 } else { (-0.5 * (f64::from(x) / sigma).powi(2)).exp() };
    let sum = 1.0 + 2.0 * (1..=radius).map(bell).sum::<f64>();
    (0..=radius).map(|x| (bell(x) / sum) as f32).collect()
}
