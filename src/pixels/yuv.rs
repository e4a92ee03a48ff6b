//! The arithmetic between red, green and blue, and the Y, U and V of a video.

use super::{LUMA, Yuv, YuvLayout, YuvMatrix};

/// Three rows, each of three factors and a sum.
pub(crate) type Affine = [[f64; 4]; 3];

impl Yuv {
    /// For an image that was never YUV, and must be split into planes.
    pub const OF_IMAGES: Self =
        Self { layout: YuvLayout::I420, matrix: YuvMatrix::Bt709, full_range: true };

    /// The shares of red, green and blue in Y.
    fn weights(self) -> [f64; 3] {
        let (red, blue) = match self.matrix {
            YuvMatrix::Bt601 => (LUMA[0], LUMA[2]),
            YuvMatrix::Bt709 => (0.2126, 0.0722),
        };
        [red, 1.0 - red - blue, blue]
    }

    /// For Y, U and V, the sample of black and the span of the samples, where the largest is 1.
    fn levels(self) -> [(f64, f64); 3] {
        let levels = match self.full_range {
            true => [(0.0, 255.0), (128.0, 255.0), (128.0, 255.0)],
            false => [(16.0, 219.0), (128.0, 224.0), (128.0, 224.0)],
        };
        levels.map(|(black, span)| (black / 255.0, span / 255.0))
    }

    /// From red, green and blue to Y, U and V.
    pub fn encoding(self) -> Affine {
        let [r, g, b] = self.weights();
        let u = [-r, -g, 1.0 - b].map(|factor| factor / (2.0 * (1.0 - b)));
        let v = [1.0 - r, -g, -b].map(|factor| factor / (2.0 * (1.0 - r)));
        let (rows, levels) = ([[r, g, b], u, v], self.levels());
        [0, 1, 2].map(|at| {
            let ([r, g, b], (black, span)) = (rows[at], levels[at]);
            [r * span, g * span, b * span, black]
        })
    }

    /// From Y, U and V to red, green and blue.
    pub fn decoding(self) -> Affine {
        let [r, g, b] = self.weights();
        let [u, v] = [b, r].map(|weight| 2.0 * (1.0 - weight));
        let levels = self.levels();
        [[1.0, 0.0, v], [1.0, -u * b / g, -v * r / g], [1.0, u, 0.0]].map(|row| {
            let [y, u, v] = [0, 1, 2].map(|at| row[at] / levels[at].1);
            [y, u, v, -(y * levels[0].0 + u * levels[1].0 + v * levels[2].0)]
        })
    }
}
