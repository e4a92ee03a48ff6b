//! The edge points of a picture at one resolution, linked into chains and indexed by position.

use std::ops::Range;

use super::geometry::{Tangent, Vec2};
use crate::pixels::Size;

/// Shorter chains are noise or texture.
const SHORTEST_CHAIN: usize = 5;
/// The cosine of the sharpest bend between neighbours in a chain.
const SHARPEST_BEND: f32 = 0.75;

/// A point where the colour changes fastest. Its direction has no sign, since a shape may be
/// lighter than its background on one side and darker on the other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub at: Vec2,
    pub along: Vec2,
    /// The change of colour over one pixel, in 8-bit levels.
    pub strength: f32,
}

/// Edge points in the order of their chains.
pub(super) struct EdgeMap {
    /// Pixels of the picture to one pixel here.
    pub zoom: f32,
    pub size: Size,
    points: Vec<Edge>,
    chains: Vec<Range<usize>>,
    /// For each pixel, one more than the index of its point, or 0.
    grid: Vec<u32>,
}

impl EdgeMap {
    /// Links `points`, of which a pixel holds at most one. Their order does not matter.
    pub fn new(mut points: Vec<Edge>, size: Size, zoom: f32) -> Self {
        points.sort_unstable_by_key(|point| {
            [!point.strength.to_bits(), point.at.y.to_bits(), point.at.x.to_bits()]
        });
        let mut map =
            Self { zoom, size, points, chains: Vec::new(), grid: vec![0; size.area() as usize] };
        map.index();
        let mut linked = Vec::with_capacity(map.points.len());
        for seed in 0..map.points.len() {
            let start = linked.len();
            map.take_chain(map.points[seed], &mut linked);
            if linked.len() - start < SHORTEST_CHAIN {
                linked.truncate(start);
            } else {
                map.chains.push(start..linked.len());
            }
        }
        map.points = linked;
        map.index();
        map
    }

    /// The coarsest of `levels` in which `length` pixels of the picture are still `least`, or else the finest.
    pub fn coarsest(levels: &[Self], length: f32, least: f32) -> &Self {
        levels.iter().rfind(|edges| length / edges.zoom >= least).unwrap_or(&levels[0])
    }

    /// Each chain. Its points' directions lead from its first point to its last.
    pub fn chains(&self) -> impl Iterator<Item = &[Edge]> {
        self.chains.iter().map(|chain| &self.points[chain.clone()])
    }

    /// The nearest edge within `reach` on either side of `curve` whose direction differs from the
    /// curve's by a cosine of at least `alike`, and how far along the normal it lies.
    pub fn beside(&self, curve: Tangent, reach: f32, alike: f32) -> Option<(Edge, f32)> {
        let normal = curve.normal();
        let axis =
            if normal.x.abs() > normal.y.abs() { Vec2::new(1.0, 0.0) } else { Vec2::new(0.0, 1.0) };
        let stride = normal / normal.dot(axis);
        let mut nearest = None;
        let mut reach = reach;
        let mut steps = 0.0;
        while steps - 1.0 < reach {
            let [ahead, behind] = [curve.at + stride * steps, curve.at - stride * (steps + 1.0)];
            // Two pixels a step, or the walk could slip through a diagonal chain.
            for place in [ahead, ahead + axis, behind, behind + axis] {
                let Some(edge) = self.edge_at(place) else { continue };
                let offset = (edge.at - curve.at).dot(normal);
                if offset.abs() < reach && edge.along.dot(curve.along).abs() >= alike {
                    (nearest, reach) = (Some((*edge, offset)), offset.abs());
                }
            }
            steps += 1.0;
        }
        nearest
    }

    fn cell(&self, Vec2 { x, y }: Vec2) -> Option<usize> {
        let inside =
            x >= 0.0 && y >= 0.0 && x < self.size.width as f32 && y < self.size.height as f32;
        inside.then(|| y as usize * self.size.width as usize + x as usize)
    }

    fn edge_at(&self, place: Vec2) -> Option<&Edge> {
        Some(&self.points[self.grid[self.cell(place)?].checked_sub(1)? as usize])
    }

    fn index(&mut self) {
        for (number, point) in (1..).zip(&self.points) {
            if let Some(cell) = self.cell(point.at) {
                self.grid[cell] = number;
            }
        }
    }

    /// Takes the point at `place` out of the grid, if one is there.
    fn take(&mut self, place: Vec2) -> Option<Edge> {
        let (cell, edge) = (self.cell(place)?, *self.edge_at(place)?);
        self.grid[cell] = 0;
        Some(edge)
    }

    /// Moves the chain through `seed` from the grid to `chain`, unless another has it.
    fn take_chain(&mut self, seed: Edge, chain: &mut Vec<Edge>) {
        let Some(seed) = self.take(seed.at) else { return };
        let start = chain.len();
        let reversed = |edge: Edge| Edge { along: -edge.along, ..edge };
        chain.extend(self.follow(reversed(seed)).map(reversed));
        chain[start..].reverse();
        chain.push(seed);
        chain.extend(self.follow(seed));
    }

    fn follow(&mut self, mut last: Edge) -> impl Iterator<Item = Edge> {
        std::iter::from_fn(move || {
            let next = self.take(self.successor(last, 1).or_else(|| self.successor(last, 2))?)?;
            last = Edge { along: next.along.aligned_with(last.along), ..next };
            Some(last)
        })
    }

    /// The place within `reach` pixels that best continues a chain that ends at `last`.
    fn successor(&self, last: Edge, reach: i8) -> Option<Vec2> {
        let (mut best, mut least) = (None, f32::INFINITY);
        for y in -reach..=reach {
            for x in -reach..=reach {
                let Some(next) = self.edge_at(last.at + Vec2::new(x.into(), y.into())) else {
                    continue;
                };
                let step = next.at - last.at;
                let (ahead, aside) = (step.dot(last.along), step.cross(last.along).abs());
                let bend = next.along.dot(last.along).abs();
                let cost = ahead + 2.0 * aside - 2.0 * bend;
                if ahead > 0.0 && aside < 1.2 && bend > SHARPEST_BEND && cost < least {
                    (best, least) = (Some(next.at), cost);
                }
            }
        }
        best
    }
}
