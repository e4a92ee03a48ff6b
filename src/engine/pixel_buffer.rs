//! A frame in a buffer object, which is how CUDA and OpenCL hand one over.

use std::fmt;
use std::rc::Rc;

use super::buffer::Memory;
use super::recording::FrameAt;
use super::transfer::Resident;
use super::{Buffer, Gpu, Image, Item};
use crate::error::{Result, ensure};
use crate::pixels::{FrameDesc, Pixels};

/// A frame in a buffer object, the host's or ours. A [`Plan`](super::Plan) can read it and write it
/// where it lies. Its copies to and from images stay on the GPU and do not wait.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// let nv12 = FrameDesc::yuv(Size::new(4, 2), YuvLayout::Nv12, YuvMatrix::Bt709);
/// let (buffer, image) = (gpu.pixel_buffer(nv12)?, gpu.image(nv12.image())?);
/// buffer.upload(&Pixels::of_frame([128; 12], nv12)?)?;
/// buffer.copy_to(&image)?;
/// # Ok::<(), Error>(())
/// ```
pub struct PixelBuffer {
    pub(super) memory: Rc<Memory>,
    offset: u64,
    frame: FrameDesc,
}

impl Gpu {
    /// A buffer of zeros for one frame.
    pub fn pixel_buffer(&self, frame: impl Into<FrameDesc>) -> Result<PixelBuffer> {
        let frame = frame.into().bindable()?;
        self.buffer::<u32>(frame.bytes().div_ceil(4))?.as_pixels(frame)
    }

    /// The frame that starts `offset` bytes into the host's buffer, which stays the host's to
    /// delete.
    pub fn wrap_pixel_buffer(
        &self,
        name: u32,
        offset: u64,
        frame: impl Into<FrameDesc>,
    ) -> Result<PixelBuffer> {
        let object = self.runtime.hold_buffer(self.enter()?.borrow_buffer(name)?);
        let room = object.bytes.saturating_sub(offset);
        PixelBuffer::new(Rc::new(Memory { object, gpu: self.clone() }), offset, room, frame.into())
    }
}

impl<T: Item> Buffer<T> {
    /// The same memory, seen as a frame.
    pub fn as_pixels(&self, frame: impl Into<FrameDesc>) -> Result<PixelBuffer> {
        let room = (self.capacity() * size_of::<T>()) as u64;
        PixelBuffer::new(Rc::clone(&self.memory), 0, room, frame.into())
    }
}

impl PixelBuffer {
    fn new(memory: Rc<Memory>, offset: u64, room: u64, frame: FrameDesc) -> Result<Self> {
        let needed = frame.bindable()?.least_bytes();
        ensure!(
            needed <= room,
            Argument,
            "{frame} takes {needed} bytes, but the buffer has {room}"
        );
        Ok(Self { memory, offset, frame })
    }

    /// How its bytes lie.
    pub fn frame(&self) -> FrameDesc {
        self.frame
    }

    /// The name of its buffer object, for the host to use for as long as this lives.
    pub fn gl_buffer(&self) -> u32 {
        self.memory.gpu.runtime.gl.keep_current();
        self.memory.object.share()
    }

    /// Fills an image of the same size, converting to its channels, depth, alpha and origin.
    pub fn copy_to(&self, image: &Image) -> Result<()> {
        self.memory.gpu.copy(Resident::Frame(self.place()), Resident::Image(image))
    }

    /// Fills the frame from an image of the same size, converting likewise.
    /// Padding and all other bytes of the buffer stay as they are.
    pub fn copy_from(&self, image: &Image) -> Result<()> {
        self.memory.gpu.copy(Resident::Image(image), Resident::Frame(self.place()))
    }

    /// Fills the frame from pixels of the same size, converting likewise.
    pub fn upload(&self, pixels: &Pixels<impl AsRef<[u8]>>) -> Result<()> {
        self.memory.gpu.send(pixels.view(), Resident::Frame(self.place()))
    }

    /// Fills pixels of the same size, converting likewise. It waits for the GPU.
    pub fn download_into(&self, pixels: &mut Pixels<impl AsRef<[u8]> + AsMut<[u8]>>) -> Result<()> {
        self.memory.gpu.fetch(Resident::Frame(self.place()), pixels.view_mut())
    }

    pub(super) fn place(&self) -> FrameAt<'_> {
        FrameAt { buffer: &self.memory.object, offset: self.offset, frame: self.frame }
    }
}

impl fmt::Debug for PixelBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PixelBuffer({})", self.frame)
    }
}
