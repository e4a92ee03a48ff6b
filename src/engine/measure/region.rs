//! One connected region, and what follows from its sums.

use std::f64::consts::FRAC_PI_4;
use std::fmt;

use bytemuck::cast;

use crate::pixels::{Rect, luma};

/// As `glsl/measure/finish.glsl` writes it: the area and the perimeter, nine moments as doubles,
/// four means, and four words.
pub(super) type Packed = [u64; 14];

/// An 8-connected set of pixels whose grey is above 0, or all those with one label.
/// [`Image::regions`](crate::Image::regions) finds them.
///
/// ```no_run
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// # let image = gpu.open("assets/scene.jpg")?;
/// let mask = gpu.run(&"threshold otsu".parse()?, &image)?;
/// for region in mask.regions(&Default::default())? {
///     println!("{} pixels around {:?}", region.area(), region.center());
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Region(pub(super) Packed);

/// A bit of the area, which no texture is large enough to need.
const HAS_LABEL: u32 = 1 << 31;

/// The sum of `x^i y^j` is at `[j][i]`, up to the third order.
type Moments = [[f64; 4]; 4];

impl Region {
    /// The number of pixels.
    pub fn area(&self) -> u64 {
        (self.0[0] as u32 & !HAS_LABEL).into()
    }

    /// Its label, if the regions were taken from [`labels`](super::RegionOptions::labels).
    pub fn label(&self) -> Option<u32> {
        (self.0[0] as u32 & HAS_LABEL != 0).then(|| self.key())
    }

    /// The length of its borders, those of holes too, as `skimage.measure.regionprops` estimates it.
    /// It is there if [`perimeters`](super::RegionOptions::perimeters) were asked for.
    pub fn perimeter(&self) -> Option<f64> {
        Some(f32::from_bits((self.0[0] >> 32) as u32).into()).filter(|&length| length >= 0.0)
    }

    /// The long and the short axis of the ellipse that has its second moments, in pixels.
    pub fn axes(&self) -> [f64; 2] {
        let [across, shear, down] = self.covariance();
        let spread = (across - down).hypot(2.0 * shear);
        [spread, -spread].map(|it| (8.0 * (across + down + it)).max(0.0).sqrt())
    }

    /// The angle of the long axis in radians, from -π/2 to π/2, as in scikit-image: 0 is upright,
    /// and π/4 runs from the top left to the bottom right.
    pub fn orientation(&self) -> f64 {
        let [across, shear, down] = self.covariance();
        if across == down && shear == 0.0 {
            -FRAC_PI_4
        } else {
            0.5 * (2.0 * shear).atan2(down - across)
        }
    }

    /// The smallest rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        let [_, [left, right], [top, bottom], _] = self.places().map(halves);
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

    /// The mean grey of the original under it, where 1 is white and data has its own numbers.
    pub fn mean(&self) -> f64 {
        let [r, g, b, _] = self.mean_rgba();
        luma([r, g, b])
    }

    /// The mean of each channel of the original under it. Samples that are not finite count as 0.
    pub fn mean_rgba(&self) -> [f64; 4] {
        cast::<_, [f32; 4]>([self.0[10], self.0[11]]).map(f64::from)
    }

    /// What regions are ordered by: the label, or else the first pixel's row and column.
    pub(super) fn key(&self) -> u32 {
        self.places()[0]
    }

    /// About an origin within the region.
    fn moment(&self, index: usize) -> f64 {
        if index == 0 { self.area() as f64 } else { f64::from_bits(self.0[index]) }
    }

    /// The key, the first and last columns, the first and last rows, and the moments' origin.
    fn places(&self) -> [u32; 4] {
        cast([self.0[12], self.0[13]])
    }

    /// Of x with x, x with y and y with y. Whole numbers up to the division keep a symmetry exact.
    fn covariance(&self) -> [f64; 3] {
        let [area, x, xx, y, xy, yy] = [0, 1, 2, 4, 5, 7].map(|index| self.moment(index));
        [xx * area - x * x, xy * area - x * y, yy * area - y * y].map(|it| it / (area * area))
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
