//! Pixels in the CPU's memory.

use std::fmt;

use super::{Alpha, Depth, FrameDesc, ImageDesc, Layout, Rect, Sample, Size};
use crate::error::{Result, ensure, error};

/// Rows of pixels in memory, as an OpenCV `Mat` holds them: owned, or borrowed as
/// `Pixels<&[u8]>` or `Pixels<&mut [u8]>`. Samples are in the machine's byte order.
///
/// With [`of_frame`](Self::of_frame) they may be planar or YUV instead.
///
/// ```
/// # use texelflow::*;
/// // Two rows of one pixel, four bytes apart.
/// let desc = ImageDesc::new(Size::new(1, 2), Layout::Bgr, Depth::U8);
/// let pixels = Pixels::with_stride([1, 2, 3, 0, 4, 5, 6, 0], desc, 4)?;
/// assert_eq!(pixels.to_samples::<u8>()?, [1, 2, 3, 4, 5, 6]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Pixels<Bytes = Vec<u8>> {
    bytes: Bytes,
    frame: FrameDesc,
}

impl Pixels {
    /// Allocates pixels that are all zero.
    pub fn zeroed(desc: ImageDesc) -> Result<Self> {
        Self::zeroed_frame(desc.into())
    }

    pub(crate) fn zeroed_frame(frame: FrameDesc) -> Result<Self> {
        let bytes = bytemuck::try_zeroed_vec(frame.bytes()).map_err(|()| {
            error!(OutOfMemory, "out of memory for {} pixels", frame.image().size())
        })?;
        Self::of_frame(bytes, frame)
    }
}

impl<'a> Pixels<&'a [u8]> {
    /// Borrows rows of samples that have no padding.
    pub fn from_samples<S: Sample>(samples: &'a [S], size: Size, layout: Layout) -> Result<Self> {
        Self::new(bytemuck::cast_slice(samples), ImageDesc::new(size, layout, S::DEPTH))
    }
}

impl<Bytes: AsRef<[u8]>> Pixels<Bytes> {
    /// Takes rows that have no padding.
    pub fn new(bytes: Bytes, desc: ImageDesc) -> Result<Self> {
        Self::with_stride(bytes, desc, desc.row_bytes())
    }

    /// Takes rows that start `stride` bytes apart. The last row needs no padding.
    pub fn with_stride(bytes: Bytes, desc: ImageDesc, stride: usize) -> Result<Self> {
        Self::of_frame(bytes, FrameDesc::from(desc).with_stride(stride))
    }

    /// Takes a frame of any kind. The last row needs no padding.
    pub fn of_frame(bytes: Bytes, frame: FrameDesc) -> Result<Self> {
        let (size, length) = (frame.image().size(), bytes.as_ref().len() as u64);
        let needed = frame.checked()?.least_bytes();
        ensure!(length >= needed, Argument, "{size} pixels take {needed} bytes, but got {length}");
        Ok(Self { bytes, frame })
    }

    /// Declares what the alpha channel means. No sample changes.
    #[must_use]
    pub fn with_alpha(self, alpha: Alpha) -> Self {
        Self { frame: self.frame.with_alpha(alpha), ..self }
    }

    /// Size, channels and depth.
    pub fn desc(&self) -> ImageDesc {
        self.frame.image()
    }

    /// How its bytes lie.
    pub fn frame(&self) -> FrameDesc {
        self.frame
    }

    /// Bytes from the start of one row to the start of the next.
    pub fn stride(&self) -> usize {
        self.frame.stride()
    }

    /// All the memory, padding included.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// Borrows the pixels.
    pub fn view(&self) -> Pixels<&[u8]> {
        Pixels { bytes: self.bytes(), frame: self.frame }
    }

    /// Gives the memory back.
    pub fn into_bytes(self) -> Bytes {
        self.bytes
    }

    /// The rows in memory order, plane by plane, without their padding.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.rows_of(self.desc().size().into())
    }

    /// The bytes of each row of each plane that serve `rect`.
    pub(crate) fn rows_of(&self, rect: Rect) -> impl Iterator<Item = &[u8]> {
        self.frame.rows_of(rect).map(|row| &self.bytes()[row])
    }

    /// Copies the samples out, without padding. `S` must match the depth.
    pub fn to_samples<S: Sample>(&self) -> Result<Vec<S>> {
        let depth = self.desc().depth();
        ensure!(depth == S::DEPTH, Argument, "the samples are {depth:?}, not {:?}", S::DEPTH);
        Ok(bytemuck::pod_collect_to_vec(&self.rows().collect::<Vec<_>>().concat()))
    }

    /// Kernels compute in floats, which hold integers up to 2^24.
    pub(crate) fn warn_if_inexact(&self) {
        let magnitude = match self.desc().depth() {
            Depth::I32 => |word| i32::from_ne_bytes(word).unsigned_abs(),
            Depth::U32 => u32::from_ne_bytes,
            _ => return,
        };
        let words = self.rows().flat_map(|row| row.as_chunks().0);
        if words.map(|&word| magnitude(word)).max() > Some(1 << 24) {
            log::warn!("some samples lie beyond 2^24, and are rounded to 24 significant bits");
        }
    }
}

impl<Bytes: AsRef<[u8]> + AsMut<[u8]>> Pixels<Bytes> {
    /// The rows in memory order, without their padding, to write to.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.rows_of_mut(self.desc().size().into())
    }

    /// All the memory, padding included, to write to.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.bytes.as_mut()
    }

    /// Borrows the pixels, to write to.
    pub fn view_mut(&mut self) -> Pixels<&mut [u8]> {
        Pixels { bytes: self.bytes.as_mut(), frame: self.frame }
    }

    /// The bytes of each row of each plane that serve `rect`, to write to.
    pub(crate) fn rows_of_mut(&mut self, rect: Rect) -> impl Iterator<Item = &mut [u8]> {
        let rows = self.frame.rows_of(rect);
        let (mut rest, mut passed) = (self.bytes.as_mut(), 0);
        rows.filter_map(move |row| {
            let padded = rest.split_off_mut(..row.end - std::mem::replace(&mut passed, row.end))?;
            padded.rchunks_mut(row.len()).next()
        })
    }
}

impl<Bytes> fmt::Debug for Pixels<Bytes> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pixels({}, stride {})", self.frame, self.frame.stride())
    }
}
