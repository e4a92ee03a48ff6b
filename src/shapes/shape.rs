//! A shape that was found.

use std::fmt;

use super::figure::Form;
use super::geometry::{Vec2, around};
use super::matches::Match;
use super::signs::Sign;
use super::template::Template;
use crate::pixels::Rect;

/// What a [`Shape`] is. It displays as its name in lower case.
///
/// ```no_run
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// # let image = gpu.open("assets/scene.jpg")?;
/// let mut circles = image.shapes(&Default::default())?;
/// circles.retain(|shape| shape.kind() == shapes::ShapeKind::Circle);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShapeKind {
    /// A circle, or the ellipse that a mild perspective makes of one.
    Circle,
    /// A triangle, with sharp or rounded corners.
    Triangle,
    /// A rectangle or a square, at any rotation.
    Rectangle,
    /// A regular octagon.
    Octagon,
    /// The outline of a [`Template`].
    Match,
}

impl fmt::Display for ShapeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Circle => "circle",
            Self::Triangle => "triangle",
            Self::Rectangle => "rectangle",
            Self::Octagon => "octagon",
            Self::Match => "match",
        })
    }
}

/// A shape in a picture.
///
/// ```no_run
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// # let image = gpu.open("assets/scene.jpg")?;
/// for shape in image.shapes(&Default::default())? {
///     println!("a {} at {:?}", shape.kind(), shape.center());
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Shape {
    kind: ShapeKind,
    center: Vec2,
    score: f32,
    scale_and_angle: Option<(f32, f64)>,
    corners: Vec<Vec2>,
    /// Points a pixel or two apart.
    pub(super) outline: Vec<Vec2>,
}

impl Shape {
    /// What it is.
    pub fn kind(&self) -> ShapeKind {
        self.kind
    }

    /// The pixels that its outline spans, hidden parts included. They may reach outside the picture.
    pub fn bounds(&self) -> Rect {
        let corners = Vec2::bounds(self.outline.iter().copied());
        let [[left, top], [right, bottom]] =
            corners.map(|corner| [corner.x.round() as i32, corner.y.round() as i32]);
        Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top))
    }

    /// Its middle as `[x, y]`, where the top left pixel is at `[0, 0]`. For a match, this is where
    /// the middle of the box around the template's outline lies.
    pub fn center(&self) -> [f64; 2] {
        pixel_place(self.center)
    }

    /// For a polygon, each corner as `[x, y]`, clockwise from the top left, as `rectify` takes them.
    /// Other shapes have none.
    pub fn corners(&self) -> Vec<[f64; 2]> {
        self.corners.iter().copied().map(pixel_place).collect()
    }

    /// From 0 to 1: about the share of its outline that the picture's edges confirm.
    pub fn score(&self) -> f64 {
        self.score.into()
    }

    /// For a match, its size over the template's.
    pub fn scale(&self) -> Option<f64> {
        self.scale_and_angle.map(|(scale, _)| scale.into())
    }

    /// For a match, how far the template is turned clockwise: degrees from 0 up to 360.
    pub fn angle(&self) -> Option<f64> {
        self.scale_and_angle.map(|(_, angle)| angle)
    }

    /// Nothing for the forms that are known only so as to rule them out.
    pub(super) fn from_sign(sign: Sign) -> Option<Self> {
        let kind = match sign.figure.form {
            Form::Circle => ShapeKind::Circle,
            Form::Triangle => ShapeKind::Triangle,
            Form::Rectangle => ShapeKind::Rectangle,
            Form::Octagon => ShapeKind::Octagon,
            Form::Pentagon | Form::Hexagon => return None,
        };
        let side = |(from, to): (Vec2, Vec2)| {
            let steps = (to - from).length().ceil();
            (0..steps as u32).map(move |step| from + (to - from) * (step as f32 / steps))
        };
        let mut corners = sign.figure.corners();
        let outline = around(&corners).flat_map(side).collect();
        // The first side is the one that runs most nearly to the right.
        let slants = around(&corners).map(|(from, to)| (to - from).angle().abs()).enumerate();
        let top = slants.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
        corners.rotate_left(top);
        corners.retain(|_| kind != ShapeKind::Circle);
        Some(Self {
            kind,
            center: sign.figure.pose.origin(),
            score: sign.score,
            scale_and_angle: None,
            corners,
            outline,
        })
    }

    pub(super) fn from_match(Match { pose, score }: Match, template: &Template) -> Self {
        let [axis, _] = pose.axes();
        // In tenths of a degree, so that a hair short of a whole turn is 0.
        let angle = ((f64::from(axis.angle()).to_degrees() + 360.0) * 10.0).round() % 3600.0 / 10.0;
        Self {
            kind: ShapeKind::Match,
            center: pose.origin(),
            score,
            scale_and_angle: Some((axis.length() / template.radius, angle)),
            corners: Vec::new(),
            outline: template.points.iter().map(|&point| pose.point(point)).collect(),
        }
    }
}

/// From the picture's corner to the centre of its first pixel.
fn pixel_place(point: Vec2) -> [f64; 2] {
    [point.x, point.y].map(|place| f64::from(place) - 0.5)
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shape")
            .field("kind", &self.kind)
            .field("bounds", &self.bounds())
            .field("score", &self.score)
            .field("scale_and_angle", &self.scale_and_angle)
            .finish_non_exhaustive()
    }
}
