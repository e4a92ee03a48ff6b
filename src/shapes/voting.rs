//! Guesses where a template is, at any turn and scale, by letting pairs of edge points vote.
//!
//! The angles that two edges make with the line between them survive turning and scaling. So a
//! pair in the picture names the pairs on the template that it could be, and each of those gives a
//! pose. An anchor is paired with all its neighbours, and proposes the pose that most agree on.

use std::f32::consts::PI;

use super::buckets::Buckets;
use super::edges::{Edge, EdgeMap};
use super::geometry::{Pose, Tangent, Vec2};
use super::template::VOTERS;

/// Bins in half a turn.
const ANGLES: usize = 24;
/// Bins in an octave of scale, and the bins that are searched, which reach a little beyond one.
const SCALES_AN_OCTAVE: f32 = 7.0;
const SCALES: usize = 9;
/// The edge points that take part: this many for each area of the template's size, within limits.
const POINTS_AN_AREA: f32 = 130.0;
const FEWEST_POINTS: usize = 1000;
const MOST_POINTS: usize = 20_000;
/// A round proposes this many poses, or one for every so many anchors.
const FEWEST_GUESSES: usize = 350;
const ANCHORS_A_GUESS: usize = 10;

/// The pairs of a template's voters, by the bins of their two angles.
pub(super) struct Ballot<'a> {
    voters: &'a [Tangent],
    pairs: Vec<Vec<Pair>>,
}

#[derive(Clone, Copy)]
struct Pair {
    anchor: u8,
    partner: u8,
    left: bool,
    span: f32,
}

/// How two points of a curve lie to each other.
struct Relation {
    /// Between each direction and the line that joins the points, in bins.
    angles: [f32; 2],
    /// Whether the second point is to the left of the first one's direction.
    left: bool,
    /// The logarithm of their distance, in bins of scale.
    span: f32,
}

impl Relation {
    fn of(from: Tangent, to: Tangent) -> Self {
        let line = to.at - from.at;
        let angles = [from, to].map(|end| end.along.angle_to(line));
        Self {
            angles: angles.map(|angle| angle.rem_euclid(PI) / PI * ANGLES as f32),
            left: angles[0] < 0.0,
            span: line.length().log2() * SCALES_AN_OCTAVE,
        }
    }
}

fn bin(angles: [f32; 2]) -> usize {
    let [first, second] = angles.map(|angle| (angle + ANGLES as f32) as usize % ANGLES);
    first * ANGLES + second
}

impl<'a> Ballot<'a> {
    pub fn new(voters: &'a [Tangent]) -> Self {
        let mut pairs = vec![Vec::new(); ANGLES * ANGLES];
        for (anchor, &from) in (0..).zip(voters) {
            for (partner, &to) in
                (0..).zip(voters).filter(|(_, to)| (to.at - from.at).length() > 0.2)
            {
                let Relation { angles, left, span } = Relation::of(from, to);
                // Into the two nearest bins of each angle, so that a near miss still counts.
                for nudge in [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]] {
                    let nudged = [angles[0] + nudge[0], angles[1] + nudge[1]];
                    let left = left == (0.0..ANGLES as f32).contains(&nudged[0]);
                    pairs[bin(nudged)].push(Pair { anchor, partner, left, span });
                }
            }
        }
        Self { voters, pairs }
    }

    /// The likeliest poses of an outline whose radius is within half an octave of `radius`.
    pub fn guess(&self, edges: &EdgeMap, radius: f32) -> Vec<Pose> {
        let areas = edges.size.area() as f32 / (2.0 * radius).powi(2);
        let few = ((POINTS_AN_AREA * areas) as usize).clamp(FEWEST_POINTS, MOST_POINTS);
        let points = salient_points(edges, (radius as usize / 16).max(2), 3 * few);
        // A bold outline stands out best among few points, and a faint one is only among many.
        if points.len() <= few {
            return self.round(&points, 1, radius);
        }
        [self.round(&points[..few], 2, radius), self.round(&points, 4, radius)].concat()
    }

    /// The best poses through every `stride`th of `points`.
    fn round(&self, points: &[Tangent], stride: usize, radius: f32) -> Vec<Pose> {
        let reach = 2.0 * radius;
        let buckets = Buckets::new(reach, points.iter().map(|point| point.at));
        let partners = |anchor: Tangent| buckets.near(anchor.at, reach).map(|index| points[index]);
        let anchors = points.iter().step_by(stride);
        let mut guesses: Vec<_> =
            anchors.map(|&anchor| self.vote(anchor, partners(anchor), radius)).collect();
        guesses.sort_by(|a, b| b.0.total_cmp(&a.0));
        guesses.truncate(FEWEST_GUESSES.max(guesses.len() / ANCHORS_A_GUESS));
        guesses.into_iter().map(|(_, pose)| pose).collect()
    }

    /// The pose through `anchor` whose votes stand out most from chance, and by how much.
    fn vote(
        &self,
        anchor: Tangent,
        partners: impl Iterator<Item = Tangent>,
        radius: f32,
    ) -> (f32, Pose) {
        // The voters found: by scale, the voter that the anchor would be, and whether it runs the other way.
        let mut tally = [[[0u64; 2]; VOTERS]; SCALES];
        let smallest = radius.log2() * SCALES_AN_OCTAVE - SCALES as f32 / 2.0;
        for partner in partners {
            let Relation { angles, left, span } = Relation::of(anchor, partner);
            for pair in &self.pairs[bin(angles)] {
                let scale = span - pair.span - smallest;
                if scale >= 0.0 && scale < SCALES as f32 {
                    tally[scale as usize][usize::from(pair.anchor)]
                        [usize::from(left != pair.left)] |= 1 << pair.partner;
                }
            }
        }
        let (mut best, mut lead) = ((0, 0), 0.0);
        for (scale, tally) in tally.iter().enumerate() {
            let votes =
                tally[..self.voters.len()].as_flattened().iter().map(|voters| voters.count_ones());
            let chance = votes.clone().sum::<u32>() as f32 / votes.len() as f32;
            let (most, cell) = votes.zip(0..).max().unwrap_or_default();
            let excess = (most as f32 - chance) / (chance + 2.0).sqrt();
            if excess > lead {
                (best, lead) = ((scale, cell), excess);
            }
        }
        let (scale, cell) = best;
        let voter = self.voters[cell / 2];
        let turn = Pose::turn(voter.along.angle_to(anchor.along) + PI * (cell % 2) as f32);
        let radius = ((smallest + scale as f32 + 0.5) / SCALES_AN_OCTAVE).exp2();
        (lead, Pose::shift(anchor.at) * turn * Pose::scaling(radius) * Pose::shift(-voter.at))
    }
}

/// Up to `most` points, `spacing` apart, from the longest and strongest chains first.
fn salient_points(edges: &EdgeMap, spacing: usize, most: usize) -> Vec<Tangent> {
    let salience = |chain: &[Edge]| {
        chain.iter().map(|edge| edge.strength).sum::<f32>() / (chain.len() as f32).sqrt()
    };
    let mut chains: Vec<_> = edges.chains().map(|chain| (salience(chain), chain)).collect();
    chains.sort_by(|a, b| b.0.total_cmp(&a.0));
    let middle = |run: &[Edge]| Tangent {
        at: run[run.len() / 2].at,
        along: run.iter().map(|edge| edge.along).sum::<Vec2>().unit(),
    };
    chains
        .into_iter()
        .flat_map(|(_, chain)| chain.chunks_exact(spacing).map(middle))
        .take(most)
        .collect()
}
