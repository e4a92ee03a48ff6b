//! One connected region, and what follows from its sums.

use std::fmt;

use bytemuck::cast;

use crate::pixels::{Rect, luma};

/// As `glsl/measure/finish.glsl` writes it: ten moments as doubles, four means, and four words.
pub(super) type Packed = [u64; 14];

/// An 8-connected set of pixels whose grey is above 0. [`Image::regions`](crate::Image::regions)
/// finds them.
#[derive(Clone, PartialEq, Eq)]
pub struct Region(pub(super) Packed);

/// The sum of `x^i y^j` is at `[j][i]`, up to the third order.
type Moments = [[f64; 4]; 4];

impl Region {
    /// The number of pixels.
    pub fn area(&self) -> u64 {
        self.moment(0) as u64
    }

    /// The smallest rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        let [first, columns, bottom, _] = self.places();
        let ([left, right], [_, top]) = (halves(columns), halves(first));
        Rect::new(left as i32, top as i32, right - left + 1, bottom - top + 1)
    }

    /// The mean of its pixels' columns and rows. The top left pixel is at `[0, 0]`.
    pub fn center(&self) -> [f64; 2] {
        let (area, [x, y]) = (self.moment(0), halves(self.places()[3]).map(f64::from));
        [(self.moment(1) + x * area) / area, (self.moment(4) + y * area) / area]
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
        luma([r, g, b])
    }

    /// The mean of each channel of the original under it. Samples that are not finite count as 0.
    pub fn mean_rgba(&self) -> [f64; 4] {
        cast::<_, [f32; 4]>([self.0[10], self.0[11]]).map(f64::from)
    }

    /// The row in the high half, and the column in the low half.
    pub(super) fn first_pixel(&self) -> u32 {
        self.places()[0]
    }

    /// About an origin within the region.
    fn moment(&self, index: usize) -> f64 {
        f64::from_bits(self.0[index])
    }

    /// The first pixel, the leftmost and rightmost columns, the last row, and the moments' origin.
    fn places(&self) -> [u32; 4] {
        cast([self.0[12], self.0[13]])
    }

    /// Horner's Taylor shift moves the origin to the centre, across and then down.
    fn central_moments(&self) -> Moments {
        let mut m = Moments::default();
        for (index, (i, j)) in (0..4).flat_map(|j| (0..4 - j).map(move |i| (i, j))).enumerate() {
            m[j][i] = self.moment(index);
        }
        let (x, y) = (m[0][1] / m[0][0], m[1][0] / m[0][0]);
        let steps =
            |line| (1..4).flat_map(move |round| (round..4 - line).rev().map(move |at| (line, at)));
        for (j, i) in (0..4).flat_map(steps) {
            m[j][i] -= x * m[j][i - 1];
        }
        for (i, j) in (0..4).flat_map(steps) {
            m[j][i] -= y * m[j - 1][i];
        }
        m
    }
}

fn halves(word: u32) -> [u32; 2] {
    [word & 0xffff, word >> 16]
}

impl fmt::Debug for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Region({} pixels in {:?})", self.area(), self.bounds())
    }
}
