//! The one way between memory, frames in buffers and images: bytes cross the bus as they are, and
//! a graph converts them.

use super::recording::{FrameAt, Recording};
use super::{Gpu, Image};
use crate::error::{Result, ensure};
use crate::ir::ImageId;
use crate::pixels::{FrameDesc, ImageDesc, Origin, Pixels};

/// Pixels on the GPU.
#[derive(Clone, Copy)]
pub(super) enum Resident<'a> {
    Image(&'a Image),
    Frame(FrameAt<'a>),
}

impl<'a> Resident<'a> {
    fn desc(self) -> ImageDesc {
        match self {
            Self::Image(image) => image.desc,
            Self::Frame(at) => at.frame.image(),
        }
    }

    fn record(self, work: &mut Recording<'a>) -> Result<Vec<ImageId>> {
        match self {
            Self::Image(image) => work.bands(image),
            Self::Frame(at) => Ok(work.frame(at)),
        }
    }

    /// Where it lies, if its bytes are those of `frame`.
    fn holding(self, frame: FrameDesc) -> Option<FrameAt<'a>> {
        if let Self::Frame(at) = self { Some(at).filter(|at| at.frame == frame) } else { None }
    }
}

impl Gpu {
    /// Fills `to`, converting to its channels, depth, alpha and origin. This does not wait.
    pub(super) fn copy<'a>(&'a self, from: Resident<'a>, to: Resident<'a>) -> Result<()> {
        let (ours, theirs) = match to {
            Resident::Image(_) => (to.desc().size(), from.desc().size()),
            Resident::Frame(at) => (from.desc().size(), at.frame.image().size()),
        };
        ensure!(ours == theirs, Argument, "the image is {ours}, but the pixels are {theirs}");
        from.desc().check_conversion(to.desc())?;
        let mut work = Recording::new(self, "");
        for (from, to) in from.record(&mut work)?.into_iter().zip(to.record(&mut work)?) {
            work.graph.convert_into(from, to);
        }
        work.run()
    }

    pub(super) fn send(&self, pixels: Pixels<&[u8]>, to: Resident) -> Result<()> {
        pixels.warn_if_inexact();
        let (gl, frame) = (self.enter()?, pixels.frame().packed(pixels.desc().size()));
        if let Some(at) = to.holding(frame) {
            return self.runtime.upload(&gl, pixels.rows(), (at.buffer, at.offset));
        }
        let buffer = &*self.runtime.buffer(&gl, frame.least_bytes())?;
        self.runtime.upload(&gl, pixels.rows(), (buffer, 0))?;
        self.copy(Resident::Frame(FrameAt { buffer, offset: 0, frame }), to)
    }

    pub(super) fn fetch(&self, from: Resident, mut pixels: Pixels<&mut [u8]>) -> Result<()> {
        let (gl, frame) = (self.enter()?, pixels.frame().packed(pixels.desc().size()));
        if let Some(at) = from.holding(frame) {
            return self.runtime.download(&gl, (at.buffer, at.offset), pixels.rows_mut());
        }
        let buffer = &*self.runtime.buffer(&gl, frame.least_bytes())?;
        self.copy(from, Resident::Frame(FrameAt { buffer, offset: 0, frame }))?;
        self.runtime.download(&gl, (buffer, 0), pixels.rows_mut())
    }

    /// An image with these pixels, at their own depth.
    pub fn upload(&self, pixels: &Pixels<impl AsRef<[u8]>>) -> Result<Image> {
        let image = self.undefined_image(pixels.desc())?;
        image.upload(pixels)?;
        Ok(image)
    }
}

impl Image {
    /// Replaces the pixels with others of the same size, converting to its own channels, depth,
    /// alpha and origin.
    pub fn upload(&self, pixels: &Pixels<impl AsRef<[u8]>>) -> Result<()> {
        self.gpu.send(pixels.view(), Resident::Image(self))
    }

    /// The pixels, top-down and without padding. It waits for the GPU.
    pub fn download(&self) -> Result<Pixels> {
        let mut pixels = Pixels::zeroed(self.desc.with_origin(Origin::TopLeft))?;
        self.download_into(&mut pixels)?;
        Ok(pixels)
    }

    /// Fills pixels of the same size, in whatever layout, depth, alpha and stride they have.
    /// Into pixels without alpha, the image is laid over white.
    pub fn download_into(&self, pixels: &mut Pixels<impl AsRef<[u8]> + AsMut<[u8]>>) -> Result<()> {
        self.gpu.fetch(Resident::Image(self), pixels.view_mut())
    }
}
