//! The Y, U and V of a video: how they lie, and the arithmetic between them and colour.

use super::{Depth, LUMA, Size};

/// Where the samples of a camera or video frame lie. Each plane follows the one before.
///
/// ```
/// # use texelflow::*;
/// let webcam = FrameDesc::yuv(Size::new(640, 480), YuvLayout::Yuyv, YuvMatrix::Bt601);
/// assert_eq!(webcam.bytes(), 640 * 480 * 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum YuvLayout {
    /// A plane of Y, then one of U and V in turn with half the columns and half the rows.
    Nv12,
    /// A plane of Y, then one of U and one of V, with half the columns, rows and stride.
    I420,
    /// Y, U, Y, V for each two pixels.
    Yuyv,
    /// As `I420`, but U and V have every row.
    I422,
    /// Planes of Y, U and V, all of full size.
    I444,
}

/// How Y, U and V were made from red, green and blue.
///
/// ```
/// # use texelflow::*;
/// let hd = FrameDesc::yuv(Size::new(1280, 720), YuvLayout::Nv12, YuvMatrix::Bt709);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum YuvMatrix {
    /// Standard-definition video, most webcams, and OpenCV's `cvtColor`.
    Bt601,
    /// High-definition video.
    Bt709,
    /// Ultra-high-definition and HDR video.
    Bt2020,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Yuv {
    pub layout: YuvLayout,
    pub matrix: YuvMatrix,
    pub full_range: bool,
    pub bits: u32,
    /// Whether its colours are cut to 0..1 when it is read or written.
    pub clamps: bool,
}

/// Three rows, each of three factors and a sum.
pub(crate) type Affine = [[f64; 4]; 3];

impl Yuv {
    pub const fn new(layout: YuvLayout, matrix: YuvMatrix) -> Self {
        Self { layout, matrix, full_range: false, bits: 8, clamps: true }
    }

    /// The pixels that share a sample of U and one of V.
    pub fn chroma_cell(self) -> Size {
        match self.layout {
            YuvLayout::Nv12 | YuvLayout::I420 => Size::new(2, 2),
            YuvLayout::Yuyv | YuvLayout::I422 => Size::new(2, 1),
            YuvLayout::I444 => Size::new(1, 1),
        }
    }

    pub fn depth(self) -> Depth {
        if self.bits > 8 { Depth::U16 } else { Depth::U8 }
    }

    /// The unused bits below a sample. P010 has its own at the top of a word.
    pub fn low_bits(self) -> u32 {
        let is_planar = !matches!(self.layout, YuvLayout::Nv12 | YuvLayout::Yuyv);
        if is_planar { 0 } else { 8 * self.depth().bytes() as u32 - self.bits }
    }

    /// From red, green and blue to Y, U and V, in which one level is `level`.
    pub fn encoding(self, level: f64) -> Affine {
        let [r, g, b] = self.weights();
        let u = [-r, -g, 1.0 - b].map(|factor| factor / (2.0 * (1.0 - b)));
        let v = [1.0 - r, -g, -b].map(|factor| factor / (2.0 * (1.0 - r)));
        let (rows, levels) = ([[r, g, b], u, v], self.levels(level));
        [0, 1, 2].map(|at| {
            let ([r, g, b], (black, span)) = (rows[at], levels[at]);
            [r * span, g * span, b * span, black]
        })
    }

    /// The reverse.
    pub fn decoding(self, level: f64) -> Affine {
        let [r, g, b] = self.weights();
        let [u, v] = [b, r].map(|weight| 2.0 * (1.0 - weight));
        let levels = self.levels(level);
        [[1.0, 0.0, v], [1.0, -u * b / g, -v * r / g], [1.0, u, 0.0]].map(|row| {
            let [y, u, v] = [0, 1, 2].map(|at| row[at] / levels[at].1);
            [y, u, v, -(y * levels[0].0 + u * levels[1].0 + v * levels[2].0)]
        })
    }

    /// The shares of red, green and blue in Y.
    fn weights(self) -> [f64; 3] {
        let (red, blue) = match self.matrix {
            YuvMatrix::Bt601 => (LUMA[0], LUMA[2]),
            YuvMatrix::Bt709 => (0.2126, 0.0722),
            YuvMatrix::Bt2020 => (0.2627, 0.0593),
        };
        [red, 1.0 - red - blue, blue]
    }

    /// For Y, U and V, the sample of black and the span of the samples.
    fn levels(self, level: f64) -> [(f64, f64); 3] {
        let step = level * f64::from(1 << (self.bits - 8));
        let whole = 256.0 * step - level;
        match self.full_range {
            true => [(0.0, whole), (128.0 * step, whole), (128.0 * step, whole)],
            false => {
                [(16.0, 219.0), (128.0, 224.0), (128.0, 224.0)].map(|it| (it.0 * step, it.1 * step))
            }
        }
    }
}
