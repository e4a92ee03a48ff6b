//! Points, lines and perspective maps in the plane. A pixel's centre is at half-integers, and y points down.

use std::array;
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::least_squares::LeastSquares;

/// A point or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vec2 {
    pub x: f32,
    pub y: f32,
}

impl Vec2 {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn from_angle(radians: f32) -> Self {
        Self::new(radians.cos(), radians.sin())
    }

    pub fn angle(self) -> f32 {
        self.y.atan2(self.x)
    }

    /// The angle from this direction to `other`, positive clockwise.
    pub fn angle_to(self, other: Self) -> f32 {
        self.cross(other).atan2(self.dot(other))
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self / self.length()
    }

    /// A quarter turn clockwise.
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// This direction or its opposite, whichever is nearer to `other`.
    pub fn aligned_with(self, other: Self) -> Self {
        if self.dot(other) < 0.0 { -self } else { self }
    }

    pub fn mean(points: impl ExactSizeIterator<Item = Self>) -> Self {
        let count = points.len() as f32;
        points.sum::<Self>() / count
    }

    /// The top left and bottom right corners of the box around `points`.
    pub fn bounds(points: impl Iterator<Item = Self>) -> [Self; 2] {
        let far = Self::new(f32::INFINITY, f32::INFINITY);
        points.fold([far, -far], |[low, high], Self { x, y }| {
            [Self::new(low.x.min(x), low.y.min(y)), Self::new(high.x.max(x), high.y.max(y))]
        })
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Sum for Vec2 {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}

/// A point on a curve, and the unit direction of the curve there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tangent {
    pub at: Vec2,
    pub along: Vec2,
}

impl Tangent {
    pub fn normal(self) -> Vec2 {
        self.along.perpendicular()
    }

    /// Where the two lines cross.
    pub fn meet(self, other: Self) -> Vec2 {
        self.at
            + self.along * ((other.at - self.at).cross(other.along) / self.along.cross(other.along))
    }
}

/// A perspective map, as a 3x3 matrix by rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pose(pub [[f32; 3]; 3]);

impl Pose {
    /// Takes the origin to `origin`, and turns and scales so that the x axis becomes `axis`.
    pub fn similarity(origin: Vec2, axis: Vec2) -> Self {
        Self([[axis.x, -axis.y, origin.x], [axis.y, axis.x, origin.y], [0.0, 0.0, 1.0]])
    }

    pub fn shift(by: Vec2) -> Self {
        Self::similarity(by, Vec2::new(1.0, 0.0))
    }

    pub fn turn(radians: f32) -> Self {
        Self::similarity(Vec2::default(), Vec2::from_angle(radians))
    }

    pub fn scaling(factor: f32) -> Self {
        Self::similarity(Vec2::default(), Vec2::new(factor, 0.0))
    }

    /// The map that takes three or four points to as many others. With three it is affine.
    pub fn through(from: &[Vec2], to: &[Vec2]) -> Self {
        let middle = Vec2::mean(to.iter().copied());
        let scale = (to[0] - middle).length();
        let mut fit = LeastSquares::<8>::default();
        for (&Vec2 { x, y }, &target) in from.iter().zip(to) {
            let Vec2 { x: u, y: v } = (target - middle) / scale;
            fit.add([x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y], u);
            fit.add([0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y], v);
        }
        let [a, b, c, d, e, f, g, h] = fit.solve(2 * from.len(), 0.0);
        Self::similarity(middle, Vec2::new(scale, 0.0)) * Self([[a, b, c], [d, e, f], [g, h, 1.0]])
    }

    pub fn point(&self, Vec2 { x, y }: Vec2) -> Vec2 {
        let [top, middle, bottom] = &self.0;
        let row = |row: &[f32; 3]| row[0] * x + row[1] * y + row[2];
        Vec2::new(row(top), row(middle)) / row(bottom)
    }

    /// What a short step from `at` becomes.
    fn step(&self, at: Vec2, step: Vec2) -> Vec2 {
        const SHORT: f32 = 0.02;
        (self.point(at + step * SHORT) - self.point(at)) / SHORT
    }

    pub fn tangent(&self, Tangent { at, along }: Tangent) -> Tangent {
        Tangent { at: self.point(at), along: self.step(at, along).unit() }
    }

    pub fn origin(&self) -> Vec2 {
        self.point(Vec2::default())
    }

    /// What the two unit axes become.
    pub fn axes(&self) -> [Vec2; 2] {
        [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)].map(|axis| self.step(Vec2::default(), axis))
    }

    /// The short and the long radius of what the unit circle becomes.
    pub fn radii(&self) -> [f32; 2] {
        let [x, y] = self.axes();
        let [even, odd] =
            [x - y.perpendicular(), x + y.perpendicular()].map(|part| part.length() / 2.0);
        [(even - odd).abs(), even + odd]
    }

    pub fn inverse(&self) -> Self {
        // The adjugate will do, since a perspective map ignores a common factor.
        let at = |row: usize, column: usize| self.0[row % 3][column % 3];
        Self(array::from_fn(|i| {
            array::from_fn(|j| {
                at(j + 1, i + 1) * at(j + 2, i + 2) - at(j + 1, i + 2) * at(j + 2, i + 1)
            })
        }))
    }
}

impl Mul for Pose {
    type Output = Self;
    /// `first`, then `self`.
    fn mul(self, first: Self) -> Self {
        Self(self.0.map(|row| array::from_fn(|j| (0..3).map(|k| row[k] * first.0[k][j]).sum())))
    }
}

/// Each item with the next, and the last with the first.
pub(super) fn around<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().copied().zip(items.iter().copied().cycle().skip(1))
}
