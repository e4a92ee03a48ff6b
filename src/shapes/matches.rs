//! Finds a template in a picture's edges: fits the poses that were voted for, and keeps the best.

use std::f32::consts::{FRAC_1_SQRT_2, PI, SQRT_2};
use std::ops::Range;

use super::edges::EdgeMap;
use super::fit::{self, Freedom, Tolerance};
use super::geometry::{Pose, Tangent, Vec2};
use super::template::Template;
use super::voting::Ballot;

/// Scales are searched an octave at a time, around each of these.
pub(super) const OCTAVES: [f32; 2] = [FRAC_1_SQRT_2, SQRT_2];
/// From half to twice the size, with room for error.
const SCALES: Range<f32> = 0.45..2.2;
/// An outline is looked at in the coarsest level where its radius is at least this.
const WORKING_RADIUS: f32 = 90.0;
/// How far each step of a fit looks for edges, in radii.
const COARSE_REACHES: [f32; 7] = [0.12, 0.1, 0.08, 0.065, 0.05, 0.04, 0.03];
const FINE_REACHES: [f32; 4] = [0.025, 0.02, 0.015, 0.01];
/// How many of the best places are fitted again from nearby poses.
const RETRIED: usize = 16;

/// A place where the template is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Match {
    pub pose: Pose,
    pub score: f32,
}

/// The score that clutter seldom reaches. It matches more of a plain outline than of an intricate one.
pub(super) fn default_min_score(template: &Template) -> f32 {
    (3.3 / template.length).clamp(0.33, 0.6)
}

/// The places where the template may be, within half an octave of `scale`.
pub(super) fn candidates(template: &Template, levels: &[EdgeMap], scale: f32) -> Vec<Match> {
    let radius = scale * template.radius;
    let edges = EdgeMap::coarsest(levels, radius, WORKING_RADIUS);
    let guesses = Ballot::new(&template.voters).guess(edges, radius / edges.zoom);
    let fit = |guess: Pose| {
        // First where the picture is coarse, since fine texture would hold the outline back.
        let guess = Pose::scaling(edges.zoom) * guess;
        let coarse = EdgeMap::coarsest(levels, guess.radii()[0], WORKING_RADIUS / 2.0);
        fitted(template, levels, attracted(coarse, &template.voters, guess, &COARSE_REACHES)?)
    };
    let mut found = select(guesses.into_iter().filter_map(fit).collect(), 0.0);
    found.iter_mut().take(RETRIED).for_each(|place| *place = retried(template, levels, *place));
    found
}

/// The best of `best` and the fits that start near it: a fit can stick where only a part is right.
fn retried(template: &Template, levels: &[EdgeMap], mut best: Match) -> Match {
    for by in [-0.08, 0.08, -0.04, 0.04, -0.02, 0.02] {
        let shifts = [Vec2::new(by, 0.0), Vec2::new(0.0, by)].map(Pose::shift);
        for nudge in [Pose::scaling(1.0 + by), Pose::turn(by), shifts[0], shifts[1]] {
            let other = fitted(template, levels, best.pose * nudge);
            best = other.filter(|other| other.score > best.score).unwrap_or(best);
        }
    }
    best
}

/// The best match at each place, best first.
pub(super) fn select(mut candidates: Vec<Match>, min_score: f32) -> Vec<Match> {
    candidates.retain(|candidate| candidate.score >= min_score);
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut matches: Vec<Match> = Vec::new();
    for candidate in candidates {
        let coincides = |better: &Match| {
            let apart = (better.pose.origin() - candidate.pose.origin()).length();
            apart < 0.4 * better.pose.radii()[0].max(candidate.pose.radii()[0])
        };
        if !matches.iter().any(coincides) {
            matches.push(candidate);
        }
    }
    matches
}

fn fitted(template: &Template, levels: &[EdgeMap], guess: Pose) -> Option<Match> {
    let edges = EdgeMap::coarsest(levels, guess.radii()[0], WORKING_RADIUS);
    let pose = attracted(edges, &template.samples, guess, &FINE_REACHES)?;
    SCALES
        .contains(&(pose.radii()[0] / template.radius))
        .then(|| Match { pose, score: score(template, edges, pose) })
}

/// `pose` after a step towards the edges within each of `reaches`, in radii, unless it finds too few.
fn attracted(edges: &EdgeMap, outline: &[Tangent], pose: Pose, reaches: &[f32]) -> Option<Pose> {
    let mut pose = Pose::scaling(1.0 / edges.zoom) * pose;
    let radius = pose.radii()[0];
    for reach in reaches {
        let within = Tolerance { distance: 1.0 + reach * radius, alike: 0.92 };
        let (next, found) = fit::attract(edges, outline, pose, Freedom::Similarity, within);
        pose = (found >= 0.25).then_some(next)?;
    }
    Some(Pose::scaling(edges.zoom) * pose)
}

/// The share of the outline that edges confirm, beyond what they confirm by chance.
fn score(template: &Template, edges: &EdgeMap, pose: Pose) -> f32 {
    const RUN: usize = 3;
    let pose = Pose::scaling(1.0 / edges.zoom) * pose;
    let radius = pose.radii()[0];
    let within = Tolerance { distance: 1.2 + 0.007 * radius, alike: 0.955 };
    let confirmed = |pose: Pose| -> f32 {
        // Clutter confirms a point here and there. A point counts as much as the best run that it is in.
        let support = fit::support(edges, &template.samples, pose, within);
        let runs: Vec<f32> =
            support.windows(RUN).map(|run| run.iter().copied().fold(1.0, f32::min)).collect();
        let through = |index: usize| {
            runs[index.saturating_sub(RUN - 1)..runs.len().min(index + 1)].iter().copied()
        };
        template
            .weights
            .iter()
            .enumerate()
            .map(|(index, weight)| weight * through(index).fold(0.0, f32::max))
            .sum()
    };
    // In dense texture any outline finds some edges: the same one, moved a little, shows how many.
    let moved = |way: u8| {
        Pose::shift(Vec2::from_angle(f32::from(way) * PI / 1.5) * (4.0 + 0.1 * radius)) * pose
    };
    let chance = (0..3).map(moved).map(confirmed).fold(1.0, f32::min);
    (confirmed(pose) - chance) / (1.0 - chance)
}
