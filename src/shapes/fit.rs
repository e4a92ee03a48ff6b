//! Draws a guessed outline onto the edges near it, and says how much of it they confirm.

use super::edges::EdgeMap;
use super::geometry::{Pose, Tangent, Vec2};
use super::least_squares::LeastSquares;

/// An edge counts in full from this strength.
const CLEAR_STRENGTH: f32 = 7.0;

/// The ways in which a pose may change. The value is their number.
#[derive(Clone, Copy)]
pub(super) enum Freedom {
    Similarity = 4,
    Affine = 6,
    Perspective = 8,
}

/// How far an edge may be from an outline and still count as part of it.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    /// In pixels.
    pub distance: f32,
    /// The cosine of the angle between them.
    pub alike: f32,
}

/// One step towards the pose that lays `outline` on the edges, and the share of it that found one.
pub(super) fn attract(
    edges: &EdgeMap,
    outline: &[Tangent],
    pose: Pose,
    freedom: Freedom,
    within: Tolerance,
) -> (Pose, f32) {
    // Working around the outline's middle, in units of its size, keeps the equations well conditioned.
    let (middle, scale) = (pose.origin(), pose.radii()[1]);
    let (mut fit, mut found) = (LeastSquares::<8>::default(), 0.0);
    for &sample in outline {
        let curve = pose.tangent(sample);
        let Some((_, offset)) = edges.beside(curve, within.distance, within.alike) else {
            continue;
        };
        let weight = 1.0 - (offset / within.distance).powi(2) / 2.0;
        let (p, n) = ((curve.at - middle) / scale, curve.normal() * weight);
        let (stretch, shear, out) = (n.x * p.x - n.y * p.y, n.x * p.y + n.y * p.x, n.dot(p));
        fit.add(
            [n.x, n.y, out, p.cross(n), stretch, shear, out * p.x, out * p.y],
            weight * offset / scale,
        );
        found += 1.0;
    }
    // Damping holds still what the edges leave open, such as the turn of a circle.
    let damping = 0.001 * outline.len() as f32;
    let [x, y, grow, turn, stretch, shear, tilt_x, tilt_y] = fit.solve(freedom as usize, damping);
    let change = Pose([
        [1.0 + grow + stretch, shear - turn, x],
        [shear + turn, 1.0 + grow - stretch, y],
        [-tilt_x, -tilt_y, 1.0],
    ]);
    let frame = Pose::similarity(middle, Vec2::new(scale, 0.0));
    let unframe = Pose::similarity(-middle / scale, Vec2::new(1.0 / scale, 0.0));
    (frame * change * (unframe * pose), found / outline.len() as f32)
}

/// For each point of `outline`, from 0 to 1, how well an edge confirms it.
pub(super) fn support(
    edges: &EdgeMap,
    outline: &[Tangent],
    pose: Pose,
    within: Tolerance,
) -> Vec<f32> {
    let confirm = |&sample: &Tangent| {
        let curve = pose.tangent(sample);
        let (edge, offset) = edges.beside(curve, within.distance, within.alike)?;
        let askew = (1.0 - edge.along.dot(curve.along).abs()) / (1.0 - within.alike);
        // Noise and the blocks of a JPEG make faint edges.
        let clear = (0.4 + 0.6 * edge.strength / CLEAR_STRENGTH).min(1.0);
        Some(clear * (1.0 - (offset / within.distance).powi(4)) * (1.0 - askew * askew))
    };
    outline.iter().map(|sample| confirm(sample).unwrap_or(0.0)).collect()
}

pub(super) fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}
