//! A circle or a regular polygon seen in perspective: what every kind of road sign is.

use std::f32::consts::{PI, TAU};

use super::edges::EdgeMap;
use super::fit::{self, Freedom, Tolerance};
use super::geometry::{Pose, Tangent, Vec2, around};

/// The value is the number of sides. Pentagons and hexagons are known so as not to pass for circles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Circle = 0,
    Triangle = 3,
    Rectangle = 4,
    Pentagon = 5,
    Hexagon = 6,
    Octagon = 8,
}

impl Form {
    pub fn is_round(self) -> bool {
        !matches!(self, Self::Triangle | Self::Rectangle)
    }

    /// Clockwise, around the unit circle, which touches the first side at (1, 0). A circle has many.
    pub fn corners(self) -> Vec<Vec2> {
        let count = if self == Self::Circle { 64 } else { self as u8 };
        let half = PI / f32::from(count);
        (0..count)
            .map(|corner| Vec2::from_angle(half * (2.0 * f32::from(corner) - 1.0)) / half.cos())
            .collect()
    }

    /// How far out `point` is: 0 in the middle and 1 on the outline.
    pub fn level(self, point: Vec2) -> f32 {
        let side =
            |side| Vec2::from_angle(TAU * f32::from(side) / f32::from(self as u8)).dot(point);
        (0..self as u8).map(side).reduce(f32::max).unwrap_or(point.length())
    }
}

/// A form, and where it lies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    pub form: Form,
    pub pose: Pose,
}

impl Figure {
    pub fn corners(&self) -> Vec<Vec2> {
        self.form.corners().into_iter().map(|corner| self.pose.point(corner)).collect()
    }

    /// The longer side of its box.
    pub fn size(&self) -> f32 {
        let [low, high] = Vec2::bounds(self.corners().into_iter());
        (high.x - low.x).max(high.y - low.y)
    }

    /// How much perspective it takes to make this of its form: 0 for none, 1 for the most accepted.
    fn distortion(&self) -> f32 {
        let [short, long] = self.pose.radii();
        let [x, y] = self.pose.axes();
        let [tilt_x, tilt_y, depth] = self.pose.0[2];
        let squash = match self.form {
            Form::Rectangle => x.unit().dot(y.unit()).abs() / 0.5,
            Form::Triangle => (1.0 - short / long) / 0.65,
            _ => (1.0 - short / long) / 0.35,
        };
        squash.max(tilt_x.hypot(tilt_y) / depth.abs() / 0.33)
    }

    /// Whether it is neither a sliver nor bent out of shape. A degenerate pose fails too, by its NaNs.
    fn is_plausible(&self) -> bool {
        let [short, long] = self.pose.radii();
        short >= 3.0 && short >= 0.08 * long && self.distortion() <= 1.0
    }

    /// Points around the form, a few pixels apart. Corners are left out, since they are blurred or rounded.
    pub fn samples(&self) -> Vec<Tangent> {
        let count = (4.0 * self.pose.radii()[1]).clamp(32.0, 96.0) as usize;
        let spread =
            |count: usize| (0..count).map(move |index| (index as f32 + 0.5) / count as f32);
        if self.form == Form::Circle {
            let points = spread(count).map(|share| Vec2::from_angle(share * TAU));
            return points.map(|at| Tangent { at, along: at.perpendicular() }).collect();
        }
        let corners = self.form.corners();
        let blurred = if self.form.is_round() { 1.5 } else { 2.5 };
        let side = |(from, to): (Vec2, Vec2)| {
            let length = (self.pose.point(to) - self.pose.point(from)).length();
            let margin = (0.05 + blurred / length).min(0.3);
            spread(count / corners.len()).map(move |share| Tangent {
                at: from + (to - from) * (margin + share * (1.0 - 2.0 * margin)),
                along: (to - from).unit(),
            })
        };
        around(&corners).flat_map(side).collect()
    }

    /// Circles get more room than polygons: coins and drawn rings are never quite round.
    pub fn tolerance(&self) -> Tolerance {
        let radius = self.pose.radii()[0];
        match self.form {
            Form::Circle => Tolerance { distance: (1.1 + 0.04 * radius).min(3.0), alike: 0.89 },
            _ => Tolerance { distance: (1.0 + 0.025 * radius).min(2.5), alike: 0.935 },
        }
    }

    /// Moved onto the edges near it, unless too few are there or they bend it out of shape.
    pub fn fitted(mut self, edges: &EdgeMap) -> Option<Self> {
        const MOST_STEPS: usize = 10;
        let freedom = match self.form {
            Form::Circle | Form::Triangle => Freedom::Affine,
            _ => Freedom::Perspective,
        };
        // Reach far for as long as that finds more of the outline, then close in.
        let mut most_found = 0.0;
        for _ in 0..MOST_STEPS {
            let distance = (0.12 * self.pose.radii()[0]).clamp(2.0, 8.0);
            let found = self.attract(edges, freedom, Tolerance { distance, ..self.tolerance() })?;
            if found < (most_found + 0.02f32).max(0.25) {
                break;
            }
            most_found = found;
        }
        if most_found < 0.5 {
            return None;
        }
        for _ in 0..2 {
            self.attract(edges, freedom, self.tolerance())?;
        }
        self.is_plausible().then_some(self)
    }

    fn attract(&mut self, edges: &EdgeMap, freedom: Freedom, within: Tolerance) -> Option<f32> {
        self.is_plausible().then(|| {
            let found;
            (self.pose, found) = fit::attract(edges, &self.samples(), self.pose, freedom, within);
            found
        })
    }

    /// The share of its outline that edges confirm. A polygon's worst side counts extra, since three
    /// sides of a rectangle are common where there is no rectangle.
    pub fn support(&self, edges: &EdgeMap) -> f32 {
        let support = fit::support(edges, &self.samples(), self.pose, self.tolerance());
        let whole = fit::mean(&support);
        if self.form.is_round() {
            return whole;
        }
        let worst =
            support.chunks(support.len() / self.form as usize).map(fit::mean).fold(1.0, f32::min);
        0.75 * whole + 0.25 * worst
    }

    /// What its score loses for being distorted or tiny, as chance figures mostly are.
    pub fn doubt(&self) -> f32 {
        0.25 * self.distortion().powi(3) + 0.4 * (1.0 - self.size() / 24.0).max(0.0)
    }
}
