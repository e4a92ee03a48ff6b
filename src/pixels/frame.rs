//! How the bytes of a frame lie in memory or in a buffer.

use std::fmt;
use std::ops::Range;

use super::{Alpha, Depth, ImageDesc, Layout, Origin, Rect, Size, Yuv, YuvLayout, YuvMatrix};
use crate::error::{Result, ensure};

/// Leaves room for two rows of every plane in the least storage block.
const MOST_STRIDE: usize = 1 << 22;

/// Where the samples of a pixel lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Packing {
    /// Side by side.
    Interleaved,
    /// Each in the plane of its channel.
    Planar,
    Yuv(Yuv),
}

/// Describes a frame in memory or in a buffer: interleaved rows, a plane for each channel, or YUV.
/// An [`ImageDesc`] converts into interleaved rows with no padding.
///
/// ```
/// # use texelflow::*;
/// let camera = FrameDesc::yuv(Size::new(1920, 1080), YuvLayout::Nv12, YuvMatrix::Bt709);
/// assert_eq!(camera.with_stride(2048).stride(), 2048);
/// assert_eq!(camera.bytes(), 1920 * 1080 * 3 / 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameDesc {
    image: ImageDesc,
    pub(crate) packing: Packing,
    stride: usize,
}

/// Rows of equal length within a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub start: u64,
    pub stride: u64,
    /// The pixels that one element of the plane serves.
    pub cell: Size,
    pub element_bytes: u64,
    /// In elements.
    pub size: Size,
}

impl Plane {
    pub fn row_bytes(self) -> u64 {
        u64::from(self.size.width) * self.element_bytes
    }

    /// With the padding of its last row.
    fn end(self) -> u64 {
        self.start.saturating_add(self.stride.saturating_mul(self.size.height.into()))
    }
}

impl FrameDesc {
    /// An 8-bit YUV frame with no padding, in which black is 16 and white 235.
    pub fn yuv(size: Size, layout: YuvLayout, matrix: YuvMatrix) -> Self {
        let image = ImageDesc::new(size, Layout::Rgb, Depth::U8);
        Self::unpadded(image, Packing::Yuv(Yuv::new(layout, matrix)))
    }

    /// A plane for each channel, one after another and with no padding: a tensor of channels,
    /// rows and columns, as networks take it.
    pub fn planar(image: ImageDesc) -> Self {
        Self::unpadded(image, Packing::Planar)
    }

    pub(crate) fn unpadded(image: ImageDesc, packing: Packing) -> Self {
        let frame = Self { image, packing, stride: 0 };
        frame.with_stride(frame.plane(0).row_bytes() as usize)
    }

    /// The same with YUV samples that span 0 to 255, as in JPEG.
    #[must_use]
    pub fn with_full_range(self) -> Self {
        self.with_yuv(|yuv| Yuv { full_range: true, ..yuv })
    }

    /// The same with YUV samples of 8 to 16 bits, and no padding. More than 8 take two bytes: the
    /// high bits in `Nv12`, which makes P010, and the low ones in planes, as in `yuv420p10le`.
    #[must_use]
    pub fn with_bits(self, bits: u32) -> Self {
        let Some(yuv) = self.as_yuv().map(|yuv| Yuv { bits, ..yuv }) else { return self };
        Self::unpadded(self.image.with_depth(yuv.depth()), Packing::Yuv(yuv))
    }

    /// The same with YUV whose colours may lie outside 0 to 1, as many in a video do. A plan
    /// between two such frames changes no sample that its pipeline leaves alone.
    #[must_use]
    pub fn unclamped(self) -> Self {
        self.with_yuv(|yuv| Yuv { clamps: false, ..yuv })
    }

    fn with_yuv(self, change: impl FnOnce(Yuv) -> Yuv) -> Self {
        Self { packing: self.as_yuv().map(change).map_or(self.packing, Packing::Yuv), ..self }
    }

    /// The same with the rows of its first plane starting this many bytes apart.
    #[must_use]
    pub fn with_stride(self, stride: usize) -> Self {
        Self { stride, ..self }
    }

    /// The image that holds it without loss. For YUV that is RGB of 8 or 16 bits, as near as it comes.
    pub fn image(self) -> ImageDesc {
        self.image
    }

    /// Whether it was made by [`planar`](Self::planar).
    pub fn is_planar(self) -> bool {
        self.packing == Packing::Planar
    }

    /// Bytes from the start of one row of its first plane to the start of the next.
    pub fn stride(self) -> usize {
        self.stride
    }

    /// Its size, with every row's padding.
    pub fn bytes(self) -> usize {
        self.plane(self.plane_count() - 1).end() as usize
    }

    /// Its size without the padding of the last row, which a buffer need not have.
    pub(crate) fn least_bytes(self) -> u64 {
        let last = self.plane(self.plane_count() - 1);
        let rows_before =
            Plane { size: Size { height: last.size.height - 1, ..last.size }, ..last };
        rows_before.end().saturating_add(last.row_bytes())
    }

    pub(crate) fn as_yuv(self) -> Option<Yuv> {
        if let Packing::Yuv(yuv) = self.packing { Some(yuv) } else { None }
    }

    /// Whether its rows have no padding.
    pub(crate) fn is_packed(self) -> bool {
        self.stride as u64 == self.plane(0).row_bytes()
    }

    /// The same kind of frame with no padding, for another size.
    pub(crate) fn packed(self, size: Size) -> Self {
        Self::unpadded(self.image.with_size(size), self.packing)
    }

    /// The same with fewer rows, or more.
    pub(crate) fn with_height(self, height: u32) -> Self {
        Self { image: self.image.with_size(Size { height, ..self.image.size() }), ..self }
    }

    /// The plane of a channel, counted in the order of memory, with the channel's own start and
    /// the bytes from one of its samples to the next.
    pub(crate) fn channel(self, index: usize) -> Plane {
        let sample = self.image.depth().bytes() as u64;
        let within = |plane: Plane, samples: usize| Plane {
            start: plane.start + samples as u64 * sample,
            ..plane
        };
        match (self.packing, self.as_yuv().map(|yuv| yuv.layout), index) {
            (Packing::Interleaved, ..) => within(self.plane(0), index),
            (_, Some(YuvLayout::Yuyv), 0) => {
                Plane { cell: Size::new(1, 1), element_bytes: 2 * sample, ..self.plane(0) }
            }
            (_, Some(YuvLayout::Yuyv), _) => within(self.plane(0), 2 * index - 1),
            (_, Some(YuvLayout::Nv12), 1..) => within(self.plane(1), index - 1),
            _ => self.plane(index),
        }
    }

    pub(crate) fn with_alpha(self, alpha: Alpha) -> Self {
        Self { image: self.image.with_alpha(alpha), ..self }
    }

    /// The same, if memory can hold it.
    pub(crate) fn checked(self) -> Result<Self> {
        self.image.checked()?;
        let (stride, row) = (self.stride as u64, self.plane(0).row_bytes());
        ensure!(stride >= row, Argument, "the stride is {stride} bytes, but a row takes {row}");
        if let Some(yuv @ Yuv { bits, .. }) = self.as_yuv() {
            ensure!((8..=16).contains(&bits), Argument, "YUV has 8 to 16 bits, not {bits}");
            let sample = yuv.depth().bytes() as u64;
            ensure!(stride.is_multiple_of(sample), Argument, "{bits} bits need an even stride");
            let is_plain =
                self.image == ImageDesc::new(self.image.size(), Layout::Rgb, yuv.depth());
            ensure!(is_plain, Argument, "a YUV frame has its own channels, depth and row order");
        }
        Ok(self)
    }

    /// The same, if a buffer on the GPU can hold it.
    pub(crate) fn bindable(self) -> Result<Self> {
        let fits = self.checked()?.stride <= MOST_STRIDE;
        ensure!(fits, Limit, "rows may start at most {MOST_STRIDE} bytes apart");
        Ok(self)
    }

    pub(crate) fn planes(self) -> impl Iterator<Item = Plane> + Clone {
        (0..self.plane_count()).map(move |index| self.plane(index))
    }

    fn plane_count(self) -> usize {
        match self.packing {
            Packing::Interleaved => 1,
            Packing::Planar => self.image.layout().channels().max(1),
            Packing::Yuv(Yuv { layout: YuvLayout::Yuyv, .. }) => 1,
            Packing::Yuv(Yuv { layout: YuvLayout::Nv12, .. }) => 2,
            Packing::Yuv(_) => 3,
        }
    }

    pub(crate) fn plane(self, index: usize) -> Plane {
        let (size, stride) = (self.image.size(), self.stride as u64);
        let sample = self.image.depth().bytes() as u64;
        let plane = |cell, element_bytes, stride| Plane {
            start: 0,
            stride,
            cell,
            element_bytes,
            size: size.div_ceil(cell),
        };
        let full = plane(Size::new(1, 1), sample, stride);
        // `count` planes like `each` come first.
        let after = |start: u64, count: usize, each: Plane| Plane {
            start: start.saturating_add(each.end().saturating_mul(count as u64)),
            ..each
        };
        match self.packing {
            Packing::Interleaved => {
                Plane { element_bytes: self.image.pixel_bytes() as u64, ..full }
            }
            Packing::Planar => after(0, index, full),
            Packing::Yuv(Yuv { layout: YuvLayout::Yuyv, .. }) => {
                plane(Size::new(2, 1), 4 * sample, stride)
            }
            Packing::Yuv(_) if index == 0 => full,
            Packing::Yuv(yuv) => {
                let cell = yuv.chroma_cell();
                let element = if self.plane_count() == 2 { 2 * sample } else { sample };
                let stride =
                    stride.div_ceil(u64::from(cell.width) * sample).saturating_mul(element);
                after(full.end(), index - 1, plane(cell, element, stride))
            }
        }
    }

    /// The bytes of each row of each plane that serve `rect`, in the order of memory.
    pub(crate) fn rows_of(self, rect: Rect) -> impl Iterator<Item = Range<usize>> + Clone {
        self.planes().flat_map(move |plane| self.rows_in(plane, rect))
    }

    /// The same for one plane.
    pub(crate) fn rows_in(
        self,
        Plane { start, stride, cell, element_bytes, .. }: Plane,
        rect: Rect,
    ) -> impl DoubleEndedIterator<Item = Range<usize>> + Clone {
        let top = match self.image.origin() {
            Origin::TopLeft => rect.y as u32,
            Origin::BottomLeft => self.image.size().height - rect.height - rect.y as u32,
        };
        let cells =
            |first: u32, count: u32, side: u32| first / side..(first + count).div_ceil(side);
        let columns = cells(rect.x as u32, rect.width, cell.width);
        cells(top, rect.height, cell.height).map(move |row| {
            let at = |column| start + u64::from(row) * stride + u64::from(column) * element_bytes;
            at(columns.start) as usize..at(columns.end) as usize
        })
    }
}

impl From<ImageDesc> for FrameDesc {
    fn from(image: ImageDesc) -> Self {
        Self::unpadded(image, Packing::Interleaved)
    }
}

impl fmt::Display for FrameDesc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.packing {
            Packing::Interleaved => self.image.fmt(f),
            Packing::Planar => write!(f, "{}, planar", self.image),
            Packing::Yuv(Yuv { layout, bits: 8, .. }) => {
                write!(f, "{} {layout:?}", self.image.size())
            }
            Packing::Yuv(Yuv { layout, bits, .. }) => {
                write!(f, "{} {layout:?} of {bits} bits", self.image.size())
            }
        }
    }
}
