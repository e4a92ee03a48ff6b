//! Guesses triangles and rectangles from straight edges that meet in corners.

use std::collections::HashSet;

use super::buckets::Buckets;
use super::edges::EdgeMap;
use super::figure::{Figure, Form};
use super::geometry::{Pose, Tangent, Vec2, around};
use super::segments::{Segment, straight_pieces};

const SHORTEST_SIDE: f32 = 4.0;
/// The cosine between opposite sides of a rectangle is below this.
const OPPOSITE: f32 = -0.88;
/// How many corners are tried at the end of one side. It bounds the work on a grid.
const MOST_CORNERS: usize = 4;
/// The widest gap between a side and the next, in pixels.
const WIDEST_GAP: f32 = 48.0;

/// Each clockwise path along three sides proposes a triangle, and along three or four a rectangle.
pub(super) fn guess(edges: &EdgeMap) -> Vec<Figure> {
    let sides = sides(edges);
    let turns = turns(&sides);
    let mut guesses = Vec::new();
    let mut seen = HashSet::new();
    let mut propose = |form: Form, lines: &[Tangent], evidence: f32| {
        if around(lines).any(|(a, b)| a.along.cross(b.along) < 0.25) {
            return;
        }
        let corners: Vec<Vec2> = around(lines).map(|(a, b)| a.meet(b)).collect();
        let perimeter: f32 = around(&corners).map(|(a, b)| (b - a).length()).sum();
        if evidence > 0.4 * perimeter && seen.insert(roughly(&corners)) {
            guesses.push(Figure { form, pose: Pose::through(&form.corners(), &corners) });
        }
    };
    for (first, seconds) in turns.iter().enumerate() {
        for &second in seconds {
            for &third in &turns[second] {
                let [a, b, c] = [first, second, third].map(|side| sides[side]);
                let evidence = a.length + b.length + c.length;
                propose(Form::Triangle, &[a.line(), b.line(), c.line()], evidence);
                if a.along.dot(c.along) > OPPOSITE {
                    continue;
                }
                let closing = Tangent { at: c.end(), along: (a.start - c.end()).unit() };
                let fourths =
                    turns[third].iter().map(|&side| (sides[side].line(), sides[side].length));
                for (d, length) in
                    fourths.chain([(closing, 0.0)]).filter(|(d, _)| b.along.dot(d.along) < OPPOSITE)
                {
                    propose(Form::Rectangle, &[a.line(), b.line(), c.line(), d], evidence + length);
                }
            }
        }
    }
    guesses
}

/// A key that is mostly the same for the same points, in any order.
fn roughly(points: &[Vec2]) -> Vec<[i32; 2]> {
    let mut cells: Vec<_> =
        points.iter().map(|point| [point.x as i32 / 3, point.y as i32 / 3]).collect();
    cells.sort_unstable();
    cells
}

/// The straight edges, in both directions. One that is broken is there both in pieces and whole.
fn sides(edges: &EdgeMap) -> Vec<Segment> {
    let pieces = edges.chains().flat_map(straight_pieces).map(Segment::fit);
    let mut sides = Vec::new();
    let mut seen = HashSet::new();
    for piece in pieces.filter(|piece| piece.length >= SHORTEST_SIDE) {
        sides.push(piece);
        if piece.length >= 2.0 * SHORTEST_SIDE {
            let whole = piece.extended(edges);
            if whole.length > piece.length + 5.0
                && seen.insert(roughly(&[whole.start, whole.end()]))
            {
                sides.push(whole);
            }
        }
    }
    sides.into_iter().flat_map(|side| [side, side.reversed()]).collect()
}

/// For each side, those that best follow it after a clockwise corner.
fn turns(sides: &[Segment]) -> Vec<Vec<usize>> {
    let starts = Buckets::new(WIDEST_GAP, sides.iter().map(|side| side.start));
    let following = |side: &Segment| {
        let near = starts.near(side.end(), (6.0 + 0.7 * side.length).min(WIDEST_GAP));
        let mut corners: Vec<_> =
            near.filter_map(|next| Some((corner_cost(*side, sides[next])?, next))).collect();
        corners.sort_by(|a, b| a.0.total_cmp(&b.0));
        corners.into_iter().take(MOST_CORNERS).map(|(_, next)| next).collect()
    };
    sides.iter().map(following).collect()
}

/// How much of the corner from `from` to `to` is missing, for their lengths, if they make one.
fn corner_cost(from: Segment, to: Segment) -> Option<f32> {
    if from.along.cross(to.along) < 0.3 || from.along.dot(to.along) > 0.55 {
        return None;
    }
    let corner = from.line().meet(to.line());
    let gaps =
        [((corner - from.end()).dot(from.along), from), ((to.start - corner).dot(to.along), to)];
    let fits = gaps
        .iter()
        .all(|&(gap, side)| gap > -2.0 - 0.2 * side.length && gap < 4.0 + 0.7 * side.length);
    fits.then(|| (gaps[0].0.abs() + gaps[1].0.abs() + 6.0) / to.length.min(1.5 * from.length))
}
