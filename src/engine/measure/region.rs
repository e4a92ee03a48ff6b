//! One connected region, and what follows from its sums.

use std::fmt;
use std::ops::{Add, Mul};

use crate::pixels::Rect;

/// Ten moments, and four channels of colour.
pub(super) const SUMS: usize = 14;
/// Colour is summed in fixed point, since OpenGL 4.3 adds only integers atomically.
pub(super) const COLOUR_SCALE: f64 = (1u64 << 32) as f64;
/// As `glsl/measure/records.glsl` lays a record out, in whole sectors of the GPU's memory.
pub(super) const RECORD_WORDS: usize = (3 * SUMS + 4).next_multiple_of(8);

/// An 8-connected set of pixels whose grey is above 0. [`Image::regions`](crate::Image::regions)
/// finds them.
#[derive(Clone, PartialEq, Eq)]
pub struct Region(pub(super) [u32; RECORD_WORDS]);

/// The sum of `x^i y^j` is at `[j][i]`, up to the third order.
type Moments<T> = [[T; 4]; 4];

impl Region {
    /// The number of pixels.
    pub fn area(&self) -> u64 {
        self.sum(0) as u64
    }

    /// The smallest rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        let [left, right, bottom] = [!self.maximum(1), self.maximum(2), self.maximum(3)];
        let top = self.first_pixel() >> 16;
        Rect::new(left as i32, top as i32, right - left + 1, bottom - top + 1)
    }

    /// The mean of its pixels' columns and rows. The top left pixel is at `[0, 0]`.
    pub fn center(&self) -> [f64; 2] {
        [self.sum(1), self.sum(4)].map(|sum| sum as f64 / self.area() as f64)
    }

    /// Hu's seven moments, as `cv2.HuMoments` gives them. They describe the shape, whatever its
    /// place, size and rotation.
    pub fn hu(&self) -> [f64; 7] {
        let (central, area) = (self.central_moments(), self.area() as f64);
        let eta = |i: usize, j: usize| central[j][i] / area.powf(1.0 + (i + j) as f64 / 2.0);
        let (stretch, shear) = (eta(2, 0) - eta(0, 2), eta(1, 1));
        let (p, q) = (eta(3, 0) + eta(1, 2), eta(2, 1) + eta(0, 3));
        let (r, s) = (eta(3, 0) - 3.0 * eta(1, 2), 3.0 * eta(2, 1) - eta(0, 3));
        let (u, v) = (p * (p * p - 3.0 * q * q), q * (3.0 * p * p - q * q));
        [
            eta(2, 0) + eta(0, 2),
            stretch * stretch + 4.0 * shear * shear,
            r * r + s * s,
            p * p + q * q,
            r * u + s * v,
            stretch * (p * p - q * q) + 4.0 * shear * p * q,
            s * u - r * v,
        ]
    }

    /// The mean grey of the original under it, where 1 is white.
    pub fn mean(&self) -> f64 {
        let [r, g, b, _] = self.mean_rgba();
        g + 0.299 * (r - g) + 0.114 * (b - g)
    }

    /// The mean of each channel of the original under it. Samples that are not finite count as 0.
    pub fn mean_rgba(&self) -> [f64; 4] {
        [10, 11, 12, 13].map(|index| self.sum(index) as f64 / COLOUR_SCALE / self.area() as f64)
    }

    /// The row in the high half, and the column in the low half.
    pub(super) fn first_pixel(&self) -> u32 {
        !self.maximum(0)
    }

    fn sum(&self, index: usize) -> i128 {
        let words = &self.0[3 * index..];
        i128::from(words[2].cast_signed()) << 64 | i128::from(words[1]) << 32 | i128::from(words[0])
    }

    fn maximum(&self, index: usize) -> u32 {
        self.0[3 * SUMS + index]
    }

    /// Far from the origin, doubles would lose a small shape. So integers go most of the way.
    fn central_moments(&self) -> Moments<f64> {
        let mut raw = Moments::<i128>::default();
        for (index, (i, j)) in orders().enumerate() {
            raw[j][i] = self.sum(index);
        }
        let [x, y] = self.center().map(|at| at.round() as i128);
        let near = moved(raw, -x, -y).map(|row| row.map(|sum| sum as f64));
        moved(near, -near[0][1] / near[0][0], -near[1][0] / near[0][0])
    }
}

fn orders() -> impl Iterator<Item = (usize, usize)> {
    (0..4).flat_map(|j| (0..4 - j).map(move |i| (i, j)))
}

/// The moments of the same pixels, moved by `dx` and `dy`. It is Horner's Taylor shift.
fn moved<T: Copy + Add<Output = T> + Mul<Output = T>>(
    mut m: Moments<T>,
    dx: T,
    dy: T,
) -> Moments<T> {
    let steps =
        |line| (1..4).flat_map(move |round| (round..4 - line).rev().map(move |at| (line, at)));
    for (j, i) in (0..4).flat_map(steps) {
        m[j][i] = m[j][i] + dx * m[j][i - 1];
    }
    for (i, j) in (0..4).flat_map(steps) {
        m[j][i] = m[j][i] + dy * m[j - 1][i];
    }
    m
}

impl fmt::Debug for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Region({} pixels in {:?})", self.area(), self.bounds())
    }
}
