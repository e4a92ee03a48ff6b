//! Finds the figures in a picture's edges, and decides which of those that compete are real.

use super::edges::EdgeMap;
use super::figure::{Figure, Form};
use super::geometry::{Pose, Tangent, Vec2};
use super::{polygons, rounds};

/// Below this size, in its own pixels, a figure is better seen at a finer resolution.
const LEAST_SIZE_WHEN_REDUCED: f32 = 32.0;
/// Below this size, blur can make an octagon look like a circle.
const SHARP_SIZE: f32 = 48.0;
/// How much lower the outside of a rim may score, once its inside is found.
const RIM_ALLOWANCE: f32 = 0.1;
/// How much a rim's width may vary, as a share of the sign's radius: in perspective, and head on.
const UNEVEN_RIM: f32 = 0.45;
const EVEN_RIM: f32 = 0.15;

/// A figure in the picture's own pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sign {
    pub figure: Figure,
    pub score: f32,
    support: f32,
    /// How near an edge had to be.
    slack: f32,
    size: f32,
}

/// Everything at one resolution that may be a figure, most of it several times.
pub(super) fn candidates(edges: &EdgeMap) -> Vec<Sign> {
    let large_enough =
        |figure: &Figure| edges.zoom == 1.0 || figure.size() >= LEAST_SIZE_WHEN_REDUCED;
    let fitted = |guesses: Vec<Figure>| {
        guesses.into_iter().filter_map(|guess| guess.fitted(edges)).filter(large_enough)
    };
    let rounds = fitted(rounds::guess(edges)).map(|circle| rounds::identify(circle, edges));
    let sign = |figure: Figure| {
        let support = figure.support(edges);
        // Where two resolutions disagree, the one that sees the figure sharply should win.
        let blurred =
            if edges.zoom > 1.0 { 0.15 * (1.0 - figure.size() / SHARP_SIZE).max(0.0) } else { 0.0 };
        Sign {
            figure: Figure { pose: Pose::scaling(edges.zoom) * figure.pose, ..figure },
            score: support - figure.doubt() - blurred,
            support,
            slack: figure.tolerance().distance * edges.zoom,
            size: figure.size() * edges.zoom,
        }
    };
    fitted(polygons::guess(edges)).chain(rounds).map(sign).collect()
}

/// Each real figure once, best first. One with a rim has its outermost outline and its best score.
pub(super) fn select(mut candidates: Vec<Sign>, min_score: f32) -> Vec<Sign> {
    candidates.retain(|sign| sign.score >= min_score - RIM_ALLOWANCE);
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut signs: Vec<[Sign; 2]> = Vec::new();
    for candidate in candidates {
        let unevenness = if candidate.score >= min_score { UNEVEN_RIM } else { EVEN_RIM };
        if let Some([_, outermost]) =
            signs.iter_mut().find(|[best, _]| candidate.is_rim_of(best, unevenness))
        {
            if candidate.surrounds(outermost) {
                *outermost = candidate;
            }
        } else if candidate.score >= min_score
            && !signs.as_flattened().iter().any(|better| better.explains(&candidate))
        {
            signs.push([candidate; 2]);
        }
    }
    // A rim may have been found after what it explains.
    let explained =
        |index: usize| signs[..index].iter().any(|[_, rim]| rim.explains(&signs[index][0]));
    let kept = (0..signs.len()).filter(|&index| !explained(index)).map(|index| signs[index]);
    kept.map(|[best, outermost]| Sign { score: best.score, ..outermost }).collect()
}

impl Sign {
    /// Whether `other` is only a part or a by-product of this sign.
    fn explains(&self, other: &Self) -> bool {
        self.distance(other) < self.size + other.size
            && (self.is_much_like(other)
                || self.is_rim_of(other, UNEVEN_RIM)
                || other.is_rim_of(self, UNEVEN_RIM)
                || self.lends_edges_to(other)
                || self.is_lettered_with(other))
    }

    fn is_much_like(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|sign| Vec2::bounds(sign.figure.corners().into_iter()));
        let near = |corner: usize| {
            (ours[corner] - theirs[corner]).length() < 0.22 * self.size.max(other.size)
        };
        self.figure.form == other.figure.form && near(0) && near(1)
    }

    /// Whether this should stand for the sign whose outermost outline so far is `inner`.
    fn surrounds(&self, inner: &Self) -> bool {
        let corrects = inner.size < SHARP_SIZE && self.score > inner.score - RIM_ALLOWANCE;
        let [widest, narrowest] = self.levels_around(inner).map(|level| 1.0 - level);
        self.size > inner.size + self.slack
            && widest < 4.0 * narrowest
            && (self.figure.form == inner.figure.form || corrects)
    }

    /// Whether this is the outside of a rim and `inner` its inside.
    fn is_rim_of(&self, inner: &Self, unevenness: f32) -> bool {
        if inner.size >= self.size || self.distance(inner) > 0.2 * inner.size {
            return false;
        }
        let [least, most] = self.levels_around(inner);
        match (self.figure.form, inner.figure.form) {
            // The same width is a larger share of an oblong's short side.
            (Form::Rectangle, Form::Rectangle) => most > 0.38 && most - least < unevenness + 0.1,
            (outer, inner) if outer == inner => most > 0.38 && most - least < unevenness,
            // Blur rounds off the inside of a small octagon first.
            (outer, inner) => {
                outer.is_round() && inner.is_round() && least > 0.55 && most - least < unevenness
            }
        }
    }

    /// Whether `other` leans on this outline. One that only shares a side with it, as in a grid,
    /// stands on its own if hardly any of it is missing.
    fn lends_edges_to(&self, other: &Self) -> bool {
        let slack = self.slack.min(other.slack.max(0.03 * other.size));
        let near = (slack + 1.0) / self.figure.pose.radii()[0];
        let into_this = self.figure.pose.inverse() * other.figure.pose;
        let runs_along = |&&sample: &&Tangent| {
            let Tangent { at, along } = into_this.tangent(sample);
            let [here, ahead] = [at, at + along * 0.01].map(|point| self.figure.form.level(point));
            (here - 1.0).abs() < near && (ahead - here).abs() < 0.004
        };
        let samples = other.figure.samples();
        let shared = samples.iter().filter(runs_along).count() as f32 / samples.len() as f32;
        let leans = shared > if other.figure.form.is_round() { 0.33 } else { 0.2 };
        let overlap = self.level_of_middle(other) < 1.0 || other.level_of_middle(self) < 1.0;
        (overlap && shared > 0.45) || (leans && other.support < 0.95)
    }

    /// Whether `other` is more likely a digit or a letter on this sign than a circle.
    fn is_lettered_with(&self, other: &Self) -> bool {
        other.figure.form.is_round()
            && other.score < 0.87
            && other.size < 0.3 * self.size
            && self.level_of_middle(other) < 0.6
    }

    fn distance(&self, other: &Self) -> f32 {
        (other.figure.pose.origin() - self.figure.pose.origin()).length()
    }

    /// The least and the most that `other`'s outline lies out in this figure, as [`Form::level`] counts.
    fn levels_around(&self, other: &Self) -> [f32; 2] {
        let into_this = self.figure.pose.inverse() * other.figure.pose;
        let samples = other.figure.samples();
        let levels =
            samples.iter().map(|sample| self.figure.form.level(into_this.point(sample.at)));
        levels
            .fold([f32::INFINITY, 0.0], |[least, most], level| [least.min(level), most.max(level)])
    }

    fn level_of_middle(&self, other: &Self) -> f32 {
        self.figure.form.level(self.figure.pose.inverse().point(other.figure.pose.origin()))
    }
}
