//! Pixels in the CPU's memory.

use std::fmt;

use super::{Alpha, FrameDesc, ImageDesc, Layout, Origin, Rect, Sample, Size};
use crate::error::{Result, ensure, error};

/// Rows of pixels in memory, as an OpenCV `Mat` holds them: owned, or borrowed as
/// `Pixels<&[u8]>` or `Pixels<&mut [u8]>`. Samples are in the machine's byte order.
///
/// With [`of_frame`](Self::of_frame) they may be planar or YUV instead.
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
        self.frame.rows_of(self.desc().size().into()).map(|row| &self.bytes()[row])
    }

    /// Copies the samples out, without padding. `S` must match the depth.
    pub fn to_samples<S: Sample>(&self) -> Result<Vec<S>> {
        let depth = self.desc().depth();
        ensure!(depth == S::DEPTH, Argument, "the samples are {depth:?}, not {:?}", S::DEPTH);
        Ok(bytemuck::pod_collect_to_vec(&self.rows().collect::<Vec<_>>().concat()))
    }

    /// Borrows a rectangle, which must lie inside.
    pub(crate) fn window(&self, rect: Rect) -> Result<Pixels<&[u8]>> {
        let bytes = &self.bytes()[self.offset_of(rect)?..];
        Pixels::with_stride(bytes, self.desc().with_size(rect.size()), self.stride())
    }

    fn offset_of(&self, rect: Rect) -> Result<usize> {
        let size = self.desc().size();
        let inside = rect.cut_to(size) == rect && rect.size().area() > 0;
        ensure!(inside, Argument, "{rect:?} is not inside {size} pixels");
        let first_row = match self.desc().origin() {
            Origin::TopLeft => rect.y as u32,
            Origin::BottomLeft => size.height - rect.height - rect.y as u32,
        };
        Ok(first_row as usize * self.stride() + rect.x as usize * self.desc().pixel_bytes())
    }
}

impl<Bytes: AsRef<[u8]> + AsMut<[u8]>> Pixels<Bytes> {
    /// The rows in memory order, without their padding, to write to.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let rows = self.frame.rows_of(self.desc().size().into());
        let (mut rest, mut passed) = (self.bytes.as_mut(), 0);
        rows.filter_map(move |row| {
            let padded = rest.split_off_mut(..row.end - std::mem::replace(&mut passed, row.end))?;
            padded.rchunks_mut(row.len()).next()
        })
    }

    /// All the memory, padding included, to write to.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.bytes.as_mut()
    }

    /// Borrows a rectangle, which must lie inside, to write to.
    pub(crate) fn window_mut(&mut self, rect: Rect) -> Result<Pixels<&mut [u8]>> {
        let offset = self.offset_of(rect)?;
        let (desc, stride) = (self.desc().with_size(rect.size()), self.stride());
        Pixels::with_stride(&mut self.bytes.as_mut()[offset..], desc, stride)
    }
}

impl<Bytes> fmt::Debug for Pixels<Bytes> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pixels({}, stride {})", self.frame, self.frame.stride())
    }
}
