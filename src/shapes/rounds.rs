//! Guesses circles from arcs, and tells them from polygons with many sides.

use super::edges::{Edge, EdgeMap};
use super::figure::{Figure, Form};
use super::fit::{self, Tolerance};
use super::geometry::{Pose, Vec2};
use super::least_squares::LeastSquares;
use super::segments::straight_pieces;

/// Each run of straight pieces that keeps turning gently one way proposes a circle.
pub(super) fn guess(edges: &EdgeMap) -> Vec<Figure> {
    // In radians.
    const SHARPEST_TURN: f32 = 1.35;
    const LEAST_TURN: f32 = 0.6;
    const ENOUGH_TURN: f32 = 4.0;
    let mut guesses = Vec::new();
    for chain in edges.chains().filter(|chain| chain.len() >= 12) {
        let pieces = straight_pieces(chain);
        let chord = |piece: &[Edge]| piece[piece.len() - 1].at - piece[0].at;
        let turns: Vec<f32> =
            pieces.windows(2).map(|pair| chord(pair[0]).angle_to(chord(pair[1]))).collect();
        for first in 0..turns.len() {
            let (mut turned, mut last) = (0.0f32, first);
            while turned.abs() < ENOUGH_TURN
                && let Some(turn) = turns
                    .get(last)
                    .filter(|turn| turn.abs() < SHARPEST_TURN && *turn * turned > -0.1)
            {
                turned += turn;
                last += 1;
            }
            if turned.abs() >= LEAST_TURN {
                guesses.push(circle_through(&pieces[first..=last].concat()));
            }
        }
    }
    guesses
}

fn circle_through(arc: &[Edge]) -> Figure {
    let middle = Vec2::mean(arc.iter().map(|point| point.at));
    let mut fit = LeastSquares::<3>::default();
    for point in arc.iter().map(|point| point.at - middle) {
        fit.add([2.0 * point.x, 2.0 * point.y, 1.0], point.dot(point));
    }
    let [x, y, rest] = fit.solve(3, 0.0);
    let radius = (rest + x * x + y * y).sqrt();
    Figure {
        form: Form::Circle,
        pose: Pose::similarity(middle + Vec2::new(x, y), Vec2::new(radius, 0.0)),
    }
}

/// The polygon that the edges around `circle` really make, or else the circle.
///
/// The directions of an octagon's edges, times eight, all point one way. A circle's cancel.
pub(super) fn identify(circle: Figure, edges: &EdgeMap) -> Figure {
    let radius = circle.pose.radii()[0];
    let front = circle.pose.inverse();
    let directions: Vec<f32> = (circle.samples().into_iter())
        .filter_map(|sample| {
            let curve = circle.pose.tangent(sample);
            let (edge, _) = edges.beside(curve, 1.0 + 0.1 * radius.min(60.0), 0.8)?;
            let along =
                front.point(edge.at + edge.along.aligned_with(curve.along)) - front.point(edge.at);
            Some((-along.perpendicular()).angle())
        })
        .collect();
    let polygon = |form: Form| {
        let sides = f32::from(form as u8);
        let agreement = Vec2::mean(directions.iter().map(|angle| Vec2::from_angle(angle * sides)));
        if agreement.length() < (4.5 / radius).max(0.22) {
            return None;
        }
        // About as much of the polygon lies inside the circle as outside.
        let shrink = Pose::scaling(1.0 - 1.7 / (sides * sides));
        let guess =
            Figure { form, pose: circle.pose * Pose::turn(agreement.angle() / sides) * shrink };
        Some((guess.fitted(edges)?, agreement.length()))
    };
    let strict = Tolerance { distance: (0.6 + 0.03 * radius).min(2.5), alike: 0.95 };
    let closeness =
        |figure: Figure| fit::mean(&fit::support(edges, &figure.samples(), figure.pose, strict));
    let polygons = [Form::Octagon, Form::Hexagon, Form::Pentagon].into_iter().filter_map(polygon);
    // A polygon has more freedom to follow a rough circle, so it must be clearly closer or straighter.
    let to_beat = (closeness(circle) + 0.04, circle);
    let rated = polygons
        .map(|(polygon, agreement)| (closeness(polygon) + 0.5 * (agreement - 0.3), polygon));
    rated.fold(to_beat, |best, next| if next.0 > best.0 { next } else { best }).1
}
