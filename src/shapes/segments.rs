//! Cuts chains of edge points into straight pieces.

use super::edges::{Edge, EdgeMap};
use super::geometry::{Tangent, Vec2};

/// A directed piece of a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub start: Vec2,
    pub along: Vec2,
    pub length: f32,
}

impl Segment {
    /// The line that fits `points` best, from the first of them to the last.
    pub fn fit(points: &[Edge]) -> Self {
        // The ends bend into corners.
        let ends = points.len() / 8;
        let inner = points[ends..points.len() - ends].iter().map(|point| point.at);
        let middle = Vec2::mean(inner.clone());
        let doubled = |Vec2 { x, y }| Vec2::new(x * x - y * y, 2.0 * x * y);
        let spread: Vec2 = inner.map(|point| doubled(point - middle)).sum();
        let (first, last) = (points[0].at, points[points.len() - 1].at);
        let along = Vec2::from_angle(spread.angle() / 2.0).aligned_with(last - first);
        Self {
            start: middle + along * (first - middle).dot(along),
            along,
            length: (last - first).dot(along),
        }
    }

    pub fn end(self) -> Vec2 {
        self.start + self.along * self.length
    }

    pub fn line(self) -> Tangent {
        Tangent { at: self.start, along: self.along }
    }

    pub fn reversed(self) -> Self {
        Self { start: self.end(), along: -self.along, ..self }
    }

    /// Continued at both ends for as long as edges lie on its line, across short gaps.
    pub fn extended(self, edges: &EdgeMap) -> Self {
        self.extended_ahead(edges).reversed().extended_ahead(edges)
    }

    fn extended_ahead(mut self, edges: &EdgeMap) -> Self {
        const LEAST_RUN: u32 = 5;
        let (mut distance, mut run) = (self.length, 0);
        while distance < self.length + (0.4 * self.length).clamp(10.0, 40.0) {
            distance += 1.0;
            let probe = Tangent { at: self.start + self.along * distance, along: self.along };
            let Some((edge, _)) = edges.beside(probe, 1.3, 0.96) else {
                run = 0;
                continue;
            };
            run += 1;
            if run >= LEAST_RUN {
                self.length = distance;
                self.along = (self.along * 4.0 + (edge.at - self.start).unit()).unit();
            }
        }
        self
    }
}

/// Splits `chain` at its farthest point from a straight line until each piece is straight.
pub(super) fn straight_pieces(chain: &[Edge]) -> Vec<&[Edge]> {
    let (mut pieces, mut bent) = (Vec::new(), vec![chain]);
    while let Some(piece) = bent.pop() {
        let (start, chord) = (piece[0].at, piece[piece.len() - 1].at - piece[0].at);
        let (along, length) = (chord.unit(), chord.length());
        let closed = length < 0.2 * piece.len() as f32;
        let distance = |point: &Edge| match closed {
            true => (point.at - start).length(),
            false => (point.at - start).cross(along).abs(),
        };
        let inner = piece.iter().map(distance).enumerate().take(piece.len() - 1).skip(1);
        match inner.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((at, distance)) if distance > 0.9 + 0.01 * length => {
                bent.extend([&piece[at..], &piece[..=at]])
            }
            _ => pieces.push(piece),
        }
    }
    pieces
}
