//! Which pixels of an image are read to make one of another.

use crate::pixels::{Rect, Size};

/// What an op sees beyond the edge of an image. Each is shown for a row of the pixels 1 2 3 4.
///
/// ```
/// # use texelflow::*;
/// let soft = ops::Blur::new(2.0).border(ops::Border::Mirror);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Border {
    /// The edge's pixel repeats: `1 1 | 1 2 3 4 | 4 4`. OpenCV's `BORDER_REPLICATE`.
    Clamp,
    /// The row is reflected: `3 2 | 1 2 3 4 | 3 2`. OpenCV's default, `BORDER_REFLECT_101`.
    Mirror,
    /// The row starts again: `3 4 | 1 2 3 4 | 1 2`.
    Wrap,
    /// Black, or transparent if the image has alpha: `0 0 | 1 2 3 4 | 0 0`.
    Zero,
}

/// Where in its input a gather may read to make an output pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reach {
    /// On each axis, within `margin` of the pixel's extent times `scale`, plus `offset`.
    Near {
        scale: [f64; 2],
        offset: [f64; 2],
        margin: [f64; 2],
    },
    /// Within `margin` of where a 3x3 matrix, by rows, takes the pixel's extent. Its horizon must
    /// not cross the output.
    Projected {
        matrix: [[f64; 3]; 3],
        margin: f64,
    },
    Anywhere,
}

impl Reach {
    pub fn scaled(scale: [f64; 2]) -> Self {
        Self::Near { scale, offset: [0.0; 2], margin: [0.0; 2] }
    }

    pub fn halo(radius: u32) -> Self {
        Self::around(Size::new(radius, radius))
    }

    pub fn around(radius: Size) -> Self {
        let margin = [radius.width.into(), radius.height.into()];
        Self::Near { scale: [1.0; 2], offset: [0.0; 2], margin }
    }

    /// How far it reads, if it reads alike around every pixel.
    pub fn radius(self) -> Option<Size> {
        match self {
            Self::Near { scale: [1.0, 1.0], offset: [0.0, 0.0], margin } => {
                Some(Size::new(margin[0].ceil() as u32, margin[1].ceil() as u32))
            }
            _ => None,
        }
    }

    /// On each axis, the two edges between which `rect` of the output reads.
    pub fn bounds(self, rect: Rect) -> Option<[[f64; 2]; 2]> {
        let (matrix, margin) = match self {
            Self::Near { scale: [x, y], offset: [left, top], margin } => {
                ([[x, 0.0, left], [0.0, y, top], [0.0, 0.0, 1.0]], margin)
            }
            Self::Projected { matrix, margin } => (matrix, [margin; 2]),
            Self::Anywhere => return None,
        };
        let corners = rect.corners().map(|[x, y]| matrix.map(|[a, b, c]| a * x + b * y + c));
        Some([0, 1].map(|axis| {
            let mut places = corners.map(|corner| corner[axis] / corner[2]);
            places.sort_by(f64::total_cmp);
            [places[0] - margin[axis], places[3] + margin[axis]]
        }))
    }
}
