//! How the bytes of a frame lie in a buffer.

use std::fmt;

use super::{Depth, ImageDesc, Layout, Size};
use crate::error::{Result, ensure};

/// Leaves room for two rows of every plane in the least storage block.
const MOST_STRIDE: usize = 1 << 22;

/// Where the 8-bit samples of a camera or video frame lie. Chroma has half the columns, and
/// each plane follows the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum YuvLayout {
    /// A plane of Y, then one of U and V in turn with half the rows.
    Nv12,
    /// A plane of Y, then one of U and one of V, with half the rows and half the stride.
    I420,
    /// Y, U, Y, V for each two pixels.
    Yuyv,
}

/// How Y, U and V were made from red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum YuvMatrix {
    /// Standard-definition video, most webcams, and OpenCV's `cvtColor`.
    Bt601,
    /// High-definition video.
    Bt709,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Yuv {
    pub layout: YuvLayout,
    pub matrix: YuvMatrix,
    pub full_range: bool,
}

/// Describes a frame in a buffer: the rows of an image, or YUV. An [`ImageDesc`] converts into
/// one whose rows have no padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameDesc {
    image: ImageDesc,
    pub(crate) yuv: Option<Yuv>,
    stride: usize,
}

/// Rows of equal length within a frame.
#[derive(Clone, Copy)]
pub(crate) struct Plane {
    pub start: u64,
    pub stride: u64,
    pub row_bytes: u64,
    /// How many rows of the image one of its rows serves.
    pub row_span: u32,
}

impl FrameDesc {
    /// A YUV frame with no padding, in which black is 16 and white 235.
    pub fn yuv(size: Size, layout: YuvLayout, matrix: YuvMatrix) -> Self {
        let image = ImageDesc::new(size, Layout::Rgb, Depth::U8);
        let frame = Self { image, yuv: Some(Yuv { layout, matrix, full_range: false }), stride: 0 };
        frame.with_stride(frame.row_bytes())
    }

    /// The same with YUV samples that span 0 to 255, as in JPEG.
    #[must_use]
    pub fn with_full_range(self) -> Self {
        Self { yuv: self.yuv.map(|yuv| Yuv { full_range: true, ..yuv }), ..self }
    }

    /// The same with the rows of its first plane starting this many bytes apart.
    #[must_use]
    pub fn with_stride(self, stride: usize) -> Self {
        Self { stride, ..self }
    }

    /// The image that holds it without loss. For YUV that is 8-bit RGB, as near as it comes.
    pub fn image(self) -> ImageDesc {
        self.image
    }

    /// Bytes from the start of one row of its first plane to the start of the next.
    pub fn stride(self) -> usize {
        self.stride
    }

    /// Its size, with every row's padding.
    pub fn bytes(self) -> usize {
        self.end_of(self.last_plane()) as usize
    }

    /// Its size without the padding of the last row, which a buffer need not have.
    pub(crate) fn least_bytes(self) -> u64 {
        let last = self.last_plane();
        self.end_of(last) - (last.stride - last.row_bytes)
    }

    pub(crate) fn checked(self) -> Result<Self> {
        let (size, stride, row) = (self.image.size(), self.stride, self.row_bytes());
        ensure!(size.area() > 0, Argument, "an image of {size} has no pixels");
        ensure!(stride >= row, Argument, "the stride is {stride} bytes, but a row takes {row}");
        ensure!(stride <= MOST_STRIDE, Limit, "rows may start at most {MOST_STRIDE} bytes apart");
        Ok(self)
    }

    /// The same, if an image can be written to it.
    pub(crate) fn writable(self) -> Result<Self> {
        ensure!(self.yuv.is_none(), Argument, "YUV frames can only be read, not written");
        Ok(self)
    }

    pub(crate) fn planes(self) -> Vec<Plane> {
        let (stride, row_bytes) = (self.stride as u64, self.row_bytes() as u64);
        let first = Plane { start: 0, stride, row_bytes, row_span: 1 };
        let chroma = |after: Plane, samples: u64| Plane {
            start: self.end_of(after),
            stride: stride.div_ceil(2).saturating_mul(samples),
            row_bytes: row_bytes.div_ceil(2) * samples,
            row_span: 2,
        };
        match self.yuv.map(|yuv| yuv.layout) {
            None | Some(YuvLayout::Yuyv) => vec![first],
            Some(YuvLayout::Nv12) => vec![first, chroma(first, 2)],
            Some(YuvLayout::I420) => vec![first, chroma(first, 1), chroma(chroma(first, 1), 1)],
        }
    }

    fn last_plane(self) -> Plane {
        self.planes().pop().expect("a frame has a plane")
    }

    fn end_of(self, plane: Plane) -> u64 {
        let rows = self.image.size().height.div_ceil(plane.row_span);
        plane.start.saturating_add(plane.stride.saturating_mul(rows.into()))
    }

    fn row_bytes(self) -> usize {
        let width = self.image.size().width as usize;
        match self.yuv.map(|yuv| yuv.layout) {
            None => self.image.row_bytes(),
            Some(YuvLayout::Nv12 | YuvLayout::I420) => width,
            Some(YuvLayout::Yuyv) => 4 * width.div_ceil(2),
        }
    }
}

impl From<ImageDesc> for FrameDesc {
    fn from(image: ImageDesc) -> Self {
        Self { image, yuv: None, stride: image.row_bytes() }
    }
}

impl fmt::Display for FrameDesc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.yuv {
            Some(yuv) => write!(f, "{} {:?}", self.image.size(), yuv.layout),
            None => self.image.fmt(f),
        }
    }
}
