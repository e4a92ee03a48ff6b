//! A wide Gaussian on a coarse grid, at a cost that does not grow with it.
//!
//! Cubic B-splines take the image to the grid and back, and a narrower Gaussian runs between.
//! The splines round off the step at which the true kernel is cut, so the spacing is the widest
//! at which that stays below half an 8-bit level on any image.

use super::separable;
use crate::ir::{Border, Code, Graph, ImageId, glsl};
use crate::ops::along::Along;

const MOST_ERROR: f64 = 0.5 / 255.0;
/// Both axes together are off by up to this, times the spacing, times the kernel's last weight.
const ERROR_AT_THE_CUT: f64 = 1.7;
const LEAST_SAMPLES_A_SIGMA: f64 = 4.0;
/// Beyond this the grid's blur costs nothing, and too few invocations would make the grid.
const MOST_SPACING: f64 = 16.0;

pub(super) struct CoarseBlur {
    spacing: u32,
    /// On the grid, from the centre outward.
    weights: Vec<f32>,
}

impl CoarseBlur {
    /// For the Gaussian of this `sigma` whose weights from the centre outward are `exact`,
    /// unless no grid is coarser than the pixels.
    pub fn new(sigma: f64, exact: &[f32]) -> Option<Self> {
        let at_the_cut = MOST_ERROR / (ERROR_AT_THE_CUT * f64::from(*exact.last()?));
        let spacing = at_the_cut.min(sigma / LEAST_SAMPLES_A_SIGMA).min(MOST_SPACING).floor();
        (spacing >= 2.0).then(|| {
            // Each spline adds a third of a sample's variance.
            let rest = ((sigma / spacing).powi(2) - 2.0 / 3.0).sqrt();
            let cut = rest * ((exact.len() as f64 - 0.5) / sigma).min(5.0);
            let bell = |x: f64| (-0.5 * (x / rest).powi(2)).exp() * (cut - x + 0.5).min(1.0);
            let weights: Vec<f64> = (0..=cut.round() as u32).map(f64::from).map(bell).collect();
            let sum = 2.0 * weights.iter().sum::<f64>() - weights[0];
            let weights = weights.iter().map(|weight| (weight / sum) as f32).collect();
            Self { spacing: spacing as u32, weights }
        })
    }

    pub fn record(&self, graph: &mut Graph, input: ImageId, border: Border) -> ImageId {
        let size = graph.desc(input).size();
        let (sides, spacing) = ([size.width, size.height], f64::from(self.spacing));
        // The grid goes on beyond the image for as far as it is read, and so holds the border.
        let margin = self.weights.len() as u32;
        let spline = |reduces| {
            let code = Code::new(glsl!("ops/spline.glsl")).flag("REDUCES", reduces);
            let code = code.reading(if reduces { 4 * self.spacing } else { 4 });
            code.uniform("spacing", spacing).uniform("margin", margin)
        };
        let grid = [1, 0].into_iter().fold(input, |image, axis| {
            let length = (sides[axis] - 1) / self.spacing + 2 * margin + 2;
            let edges = [-2.0, 1.0].map(|edge| (edge - f64::from(margin)) * spacing);
            Along { axis, length, scale: spacing, edges }.gather(graph, image, border, spline(true))
        });
        let blurred = separable(graph, grid, &self.weights, Border::Clamp);
        [0, 1].into_iter().fold(blurred, |image, axis| {
            let edges = [-1.5, 2.0].map(|edge| edge + f64::from(margin));
            let line = Along { axis, length: sides[axis], scale: spacing.recip(), edges };
            line.gather(graph, image, Border::Clamp, spline(false))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::gaussian;
    use super::*;

    fn spline(x: f64) -> f64 {
        ((2.0 - x.abs()).max(0.0).powi(3) - 4.0 * (1.0 - x.abs()).max(0.0).powi(3)) / 6.0
    }

    /// The worst image is white wherever the kernel that results is too high, and black elsewhere.
    fn worst_error(blur: &CoarseBlur, exact: &[f32], phase: i32) -> f64 {
        let at = |weights: &[f32], x: i32| weights.get(x.unsigned_abs() as usize).copied();
        let at = |weights, x| f64::from(at(weights, x).unwrap_or(0.0));
        let spacing = blur.spacing as i32;
        let near = |x: i32| {
            let samples = x.div_euclid(spacing) - 1..=x.div_euclid(spacing) + 2;
            samples.map(move |it| (it, spline(f64::from(x) / f64::from(spacing) - f64::from(it))))
        };
        let excess = |x: i32| {
            let paths = near(x).flat_map(|from| near(phase).map(move |to| (from, to)));
            let sum: f64 = paths.map(|((i, a), (j, b))| a * b * at(&blur.weights, i - j)).sum();
            (sum / f64::from(spacing) - at(exact, x - phase)).max(0.0)
        };
        let reach = exact.len() as i32 + 6 * spacing;
        2.0 * (-reach..=reach).map(excess).sum::<f64>()
    }

    #[test]
    fn no_image_is_off_by_more_than_half_a_level() {
        for sigma in (0..50).map(|step| 8.0 * 1.1_f64.powi(step)) {
            for reach in [0.8, 1.3, 2.0, 2.6, 3.0, 4.0, 7.0] {
                let exact = gaussian(sigma, ((reach * sigma).ceil() as u32).min(4000));
                let Some(blur) = CoarseBlur::new(sigma, &exact) else {
                    assert!(reach < 3.0, "sigma {sigma} has no grid");
                    continue;
                };
                for phase in [0, blur.spacing as i32 / 2] {
                    let error = worst_error(&blur, &exact, phase);
                    assert!(error <= MOST_ERROR, "{sigma}, {reach}: {} levels", error * 255.0);
                }
            }
        }
    }
}
