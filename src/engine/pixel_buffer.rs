//! A frame in a buffer object, which is how CUDA and OpenCL hand one over.

use std::fmt;
use std::rc::Rc;

use super::buffer::Memory;
use super::recording::FrameAt;
use super::transfer::Resident;
use super::{Buffer, Gpu, Image, Item};
use crate::error::{Result, ensure};
use crate::pixels::{Alpha, FrameDesc, Origin, Pixels};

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
    /// A host's textures, one for each plane, if the buffer only stands in for them.
    planes: Vec<Image>,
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

    /// The frame whose planes are the host's textures, as video decoders hand one over: for NV12 a
    /// `GL_R8` and a `GL_RG8` of half the size. Each use copies them to or from a buffer, on the GPU.
    pub fn wrap_planes(
        &self,
        textures: &[u32],
        frame: impl Into<FrameDesc>,
    ) -> Result<PixelBuffer> {
        let (frame, _gl) = (frame.into().bindable()?, self.enter()?);
        let (count, given) = (frame.planes().count(), textures.len());
        ensure!(given == count, Argument, "{frame} needs {count} textures, not {given}");
        let mut planes = Vec::new();
        for (&name, plane) in textures.iter().zip(frame.planes()) {
            let image = self.wrap_texture(name, Origin::TopLeft, Alpha::Ignored)?;
            let (desc, depth, size) = (image.desc, frame.image().depth(), plane.size);
            let samples = plane.element_bytes / depth.bytes() as u64;
            ensure!(
                (desc.row_bytes() as u64, desc.size().height, desc.depth())
                    == (plane.row_bytes(), size.height, depth),
                Argument,
                "texture {name} is {desc}, but its plane of {frame} is {size} with {samples} of {depth:?}"
            );
            planes.push(image);
        }
        let buffer = self.undefined_buffer::<u32>(frame.bytes().div_ceil(4))?;
        Ok(PixelBuffer { planes, ..buffer.as_pixels(frame)? })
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
        Ok(Self { memory, offset, frame, planes: Vec::new() })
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
        self.acquire()?;
        self.memory.gpu.copy(Resident::Frame(self.place()), Resident::Image(image))
    }

    /// Fills the frame from an image of the same size, converting likewise.
    /// Padding and all other bytes of the buffer stay as they are.
    pub fn copy_from(&self, image: &Image) -> Result<()> {
        self.memory.gpu.copy(Resident::Image(image), Resident::Frame(self.place()))?;
        self.release()
    }

    /// Fills the frame from pixels of the same size, converting likewise.
    pub fn upload(&self, pixels: &Pixels<impl AsRef<[u8]>>) -> Result<()> {
        self.memory.gpu.send(pixels.view(), Resident::Frame(self.place()))?;
        self.release()
    }

    /// Fills pixels of the same size, converting likewise. It waits for the GPU.
    pub fn download_into(&self, pixels: &mut Pixels<impl AsRef<[u8]> + AsMut<[u8]>>) -> Result<()> {
        self.acquire()?;
        self.memory.gpu.fetch(Resident::Frame(self.place()), pixels.view_mut())
    }

    /// Comes before the buffer is read, and fills it from any textures that it stands in for.
    pub(super) fn acquire(&self) -> Result<()> {
        self.each_plane().try_for_each(|(texture, bytes)| self.memory.gpu.copy(texture, bytes))
    }

    /// The reverse, after it is written.
    pub(super) fn release(&self) -> Result<()> {
        self.each_plane().try_for_each(|(texture, bytes)| self.memory.gpu.copy(bytes, texture))
    }

    fn each_plane(&self) -> impl Iterator<Item = (Resident<'_>, Resident<'_>)> {
        self.planes.iter().zip(self.frame.planes()).map(|(image, plane)| {
            let frame = FrameDesc::from(image.desc).with_stride(plane.stride as usize);
            let bytes = FrameAt { offset: plane.start, frame, ..self.place() };
            (Resident::Image(image), Resident::Frame(bytes))
        })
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
