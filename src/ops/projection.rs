//! Projective maps of the plane.

use super::sample::Mapping;
use crate::error::{Result, ensure};
use crate::ir::{Code, Reach, glsl};
use crate::pixels::{Rect, Size};

/// A 3x3 matrix by rows. It maps pixel centres, with the top left one at (0, 0).
#[derive(Clone, Copy)]
pub(super) struct Projection(pub [[f64; 3]; 3]);

impl Projection {
    pub fn shift(x: f64, y: f64) -> Self {
        Self([[1.0, 0.0, x], [0.0, 1.0, y], [0.0, 0.0, 1.0]])
    }

    /// The map with this linear part that takes the centre of one image to that of another.
    pub fn about_centres([x, y]: [[f64; 2]; 2], from: Size, to: Size) -> Self {
        let centre = |side: u32| f64::from(side - 1) / 2.0;
        let row = |[a, b]: [f64; 2], side| {
            [a, b, centre(side) - a * centre(from.width) - b * centre(from.height)]
        };
        Self([row(x, to.width), row(y, to.height), [0.0, 0.0, 1.0]])
    }

    /// The map that takes the corner pixels of an image to `corners`, clockwise from the top left.
    pub fn onto_corners(size: Size, corners: [[f64; 2]; 4]) -> Result<Self> {
        // Twice the signed area of the triangle that the other three corners make.
        let areas = [0, 1, 2, 3].map(|left_out| {
            let [a, b, c] = [1, 2, 3].map(|step| corners[(left_out + step) % 4]);
            (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        });
        let largest = areas.iter().fold(1e-3, |most, area| area.abs().max(most));
        let has_area = areas.iter().all(|area| area.abs() > 1e-6 * largest);
        ensure!(has_area, Pipeline, "three of the `corners` lie on a line");
        let is_convex = areas.iter().all(|area| area * areas[0] > 0.0);
        let order = "give them clockwise from the top left";
        ensure!(is_convex, Pipeline, "the `corners` cross or bend inward; {order}");

        // Weighted by those areas, the corners make a parallelogram in homogeneous coordinates.
        let [origin, right, _, below] = [0, 1, 2, 3].map(|index| {
            let [x, y] = corners[index];
            [x, y, 1.0].map(|it| it * areas[index] / areas[0])
        });
        let [across, down] = [size.width, size.height].map(|side| f64::from(side.max(2) - 1));
        Ok(Self([0, 1, 2].map(|row| {
            [(right[row] - origin[row]) / across, (below[row] - origin[row]) / down, origin[row]]
        })))
    }

    /// Scaled so that the last row of an affine map is 0, 0, 1.
    pub fn inverse(self) -> Option<Self> {
        let at = |row: usize, column: usize| self.0[row % 3][column % 3];
        let cofactor = |r: usize, c: usize| {
            at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1)
        };
        let terms = [0, 1, 2].map(|column| at(0, column) * cofactor(0, column));
        let rounding = 1e-12 * terms.map(f64::abs).iter().sum::<f64>();
        let adjugate = [0, 1, 2].map(|row| [0, 1, 2].map(|column| cofactor(column, row)));
        let largest =
            adjugate[2].into_iter().fold(0.0, |a: f64, b| if b.abs() > a.abs() { b } else { a });
        let inverse = adjugate.map(|row| row.map(|it| it / largest));
        let exists = terms.iter().sum::<f64>().abs() > rounding
            && inverse.as_flattened().iter().all(|it| it.abs() < 1e30);
        exists.then_some(Self(inverse))
    }

    /// As the map from an output of this size to its input.
    pub fn mapping(self, size: Size) -> Mapping {
        let by_columns = (0..9).map(|at| self.0[at % 3][at / 3]);
        let code = Code::new(glsl!("sample/project.glsl")).vector("to_input", by_columns);
        Mapping { code, size, reach: self.reach(size, 2.0), is_whole: false }
    }

    pub fn reach(self, output: Size, margin: f64) -> Reach {
        // A reach counts from the corner of the first pixel, not from its centre.
        let [x, y, w] = self.0.map(|[a, b, c]| [a, b, c - 0.5 * (a + b)]);
        let [x, y] = [x, y].map(|row| [0, 1, 2].map(|at| row[at] + 0.5 * w[at]));
        let depths = Rect::from(output).corners().map(|[x, y]| w[0] * x + w[1] * y + w[2]);
        match [x, y, w] {
            [[x, 0.0, left], [0.0, y, top], [0.0, 0.0, 1.0]] => {
                Reach::Near { scale: [x, y], offset: [left, top], margin: [margin; 2] }
            }
            matrix if depths.iter().all(|depth| depth * depths[0] > 0.0) => {
                Reach::Projected { matrix, margin }
            }
            _ => Reach::Anywhere,
        }
    }
}
