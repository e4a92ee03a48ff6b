//! One input or output of a plan: an image, a frame in a buffer, or a list.

use std::fmt;

use super::{Buffer, Gpu, Image, PixelBuffer};
use crate::compute::list::Point;
use crate::error::{Result, ensure, error};
use crate::gl;
use crate::ir::TexelFormat;
use crate::pixels::{Depth, FrameDesc, ImageDesc, Layout, Size};

/// What a plan takes or gives at one port. An [`ImageDesc`] or a [`FrameDesc`] converts into one.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// # let image = gpu.open("assets/scene.jpg")?;
/// let ports = Ports::default().input("in", image.desc()).output(Output::default().planar());
/// let plan = gpu.plan_ports(&"invert".parse()?, &ports)?;
/// assert!(matches!(plan.outputs()[0], PortDesc::Frame(frame) if frame.is_planar()));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PortDesc {
    /// An [`Image`].
    Image(ImageDesc),
    /// A [`PixelBuffer`], which kernels read and write where it lies.
    Frame(FrameDesc),
    /// A [`Buffer`] of `[x, y, value]`: in no order, the pixels of one band that are not zero.
    ///
    /// An output must be [`counted_by`](Buffer::counted_by) a count, which stays on the GPU.
    List {
        /// The size of the image that the pixels lie in.
        size: Size,
        /// The capacity of the buffer. Further pixels are left out.
        capacity: u32,
    },
}

impl PortDesc {
    /// The pixels as a pipeline sees them. A list is one band of floats.
    pub fn image(self) -> ImageDesc {
        match self {
            Self::Image(desc) => desc,
            Self::Frame(frame) => frame.image(),
            Self::List { size, .. } => ImageDesc::new(size, Layout::Bands(1), Depth::F32),
        }
    }

    /// At another size a frame has no padding.
    pub(super) fn with_size(self, size: Size) -> Self {
        match self {
            _ if size == self.image().size() => self,
            Self::Image(desc) => desc.with_size(size).into(),
            Self::Frame(frame) => frame.packed(size).into(),
            Self::List { capacity, .. } => Self::List { size, capacity },
        }
    }
}

impl From<ImageDesc> for PortDesc {
    fn from(desc: ImageDesc) -> Self {
        Self::Image(desc)
    }
}

impl From<FrameDesc> for PortDesc {
    fn from(frame: FrameDesc) -> Self {
        Self::Frame(frame)
    }
}

impl fmt::Display for PortDesc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Image(desc) => desc.fmt(f),
            Self::Frame(frame) => write!(f, "a frame of {frame}, stride {}", frame.stride()),
            Self::List { capacity, .. } => write!(f, "a list with room for {capacity}"),
        }
    }
}

/// What is bound to a port for a run. A reference to each of the three converts into one.
///
/// ```
/// # use texelflow::*;
/// # fn frame(plan: &mut Plan, scene: &Image, tensor: &PixelBuffer) -> Result<()> {
/// plan.run(&Bindings::between(Port::from(scene), Port::from(tensor)))
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Port<'a> {
    /// For [`PortDesc::Image`].
    Image(&'a Image),
    /// For [`PortDesc::Frame`].
    Frame(&'a PixelBuffer),
    /// For [`PortDesc::List`].
    List(&'a Buffer<[f32; 3]>),
}

impl<'a> Port<'a> {
    /// Fails unless it is what `gpu` has planned.
    pub(super) fn check(self, gpu: &Gpu, planned: PortDesc) -> Result<()> {
        let (owner, given) = match self {
            Self::Image(image) => (image.of(gpu)?, image.desc().into()),
            Self::Frame(buffer) => (&buffer.memory.gpu, buffer.frame().into()),
            Self::List(list) => (
                list.gpu(),
                PortDesc::List { size: planned.image().size(), capacity: list.capacity },
            ),
        };
        ensure!(owner.is(gpu), Argument, "the buffer belongs to another engine");
        // The order of colours concerns only memory; textures are all red first.
        let meaning = |desc: ImageDesc| {
            let channels = (TexelFormat::holding(desc), desc.layout().channels(), desc.is_data());
            (desc.size(), channels, desc.alpha(), desc.origin())
        };
        let fits = match (given, planned) {
            (PortDesc::Image(given), PortDesc::Image(planned)) => {
                given == planned || meaning(given) == meaning(planned)
            }
            _ => given == planned,
        };
        ensure!(fits, Argument, "planned as {planned}, but is {given}");
        let lacks_count = matches!(self, Self::List(list) if list.count.is_none());
        ensure!(!lacks_count, Argument, "a list needs a count: see `counted_by`");
        Ok(())
    }

    pub(super) fn image(self, role: &str) -> Result<&'a Image> {
        let Self::Image(image) = self else {
            return Err(error!(Argument, "{role} must be an image"));
        };
        Ok(image)
    }

    pub(super) fn frame(self) -> Option<&'a PixelBuffer> {
        if let Self::Frame(frame) = self { Some(frame) } else { None }
    }

    /// Whether writing one may change the other.
    pub(super) fn shares_memory(self, other: Self) -> bool {
        match (self, other) {
            (Self::Image(a), Self::Image(b)) => a.texture.is(&b.texture),
            (Self::Image(_), _) | (_, Self::Image(_)) => false,
            _ => {
                let [(a, a_start), (b, b_start)] = [self, other].map(|port| port.buffer(0));
                a.is(b) && a_start < b_start + other.bytes() && b_start < a_start + self.bytes()
            }
        }
    }

    /// The buffer of a frame or a list, or for `part` 1 that of a list's count, and the start in it.
    pub(super) fn buffer(self, part: usize) -> (&'a gl::Buffer, u64) {
        match self {
            Self::Frame(frame) => (frame.place().buffer, frame.place().offset),
            Self::List(list) => {
                (&list.count.as_ref().filter(|_| part == 1).unwrap_or(&list.memory).object, 0)
            }
            Self::Image(_) => unreachable!("it was checked against a port that has a buffer"),
        }
    }

    fn bytes(self) -> u64 {
        match self {
            Self::Frame(frame) => frame.frame().least_bytes(),
            Self::List(list) => (list.capacity() * size_of::<Point>()) as u64,
            Self::Image(_) => 0,
        }
    }
}

impl<'a> From<&'a Image> for Port<'a> {
    fn from(image: &'a Image) -> Self {
        Self::Image(image)
    }
}

impl<'a> From<&'a PixelBuffer> for Port<'a> {
    fn from(frame: &'a PixelBuffer) -> Self {
        Self::Frame(frame)
    }
}

impl<'a> From<&'a Buffer<[f32; 3]>> for Port<'a> {
    fn from(list: &'a Buffer<[f32; 3]>) -> Self {
        Self::List(list)
    }
}
