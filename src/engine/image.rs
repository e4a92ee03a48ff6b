//! Pixels on the GPU.

use std::fmt;

use super::Gpu;
use crate::error::{Result, ensure};
use crate::exec::Pooled;
use crate::gl::Texture;
use crate::ir::TexelFormat;
use crate::pixels::{ImageDesc, Origin, Pixels};

/// A texture, and what its pixels mean.
pub struct Image {
    pub(crate) texture: Pooled<Texture>,
    pub(super) desc: ImageDesc,
    /// From the file that it came from, for the file that it is saved to.
    #[cfg(feature = "codecs")]
    pub(super) metadata: crate::io::Metadata,
    /// Last, so that the context outlives the texture.
    pub(crate) gpu: Gpu,
}

impl Gpu {
    /// An image whose samples are all zero, such as a plan's output.
    pub fn image(&self, desc: ImageDesc) -> Result<Image> {
        let gl = self.enter()?;
        let image = self.undefined_image(desc)?;
        self.runtime.clear(&gl, &image.texture, desc)?;
        Ok(image)
    }

    /// An image with these pixels, at their own depth.
    pub fn upload(&self, pixels: &Pixels<impl AsRef<[u8]>>) -> Result<Image> {
        let image = self.undefined_image(pixels.desc())?;
        image.upload(pixels)?;
        Ok(image)
    }

    pub(crate) fn undefined_image(&self, desc: ImageDesc) -> Result<Image> {
        let format = TexelFormat::holding(desc);
        Ok(self.image_of(self.runtime.texture(&self.enter()?, desc.size(), format)?, desc))
    }

    pub(super) fn image_of(&self, texture: Pooled<Texture>, desc: ImageDesc) -> Image {
        Image {
            texture,
            desc,
            #[cfg(feature = "codecs")]
            metadata: Default::default(),
            gpu: self.clone(),
        }
    }
}

impl Image {
    /// Size, channels, depth, alpha and origin.
    pub fn desc(&self) -> ImageDesc {
        self.desc
    }

    /// Replaces the pixels with others of the same size, converting to its own channels, depth,
    /// alpha and origin.
    pub fn upload(&self, pixels: &Pixels<impl AsRef<[u8]>>) -> Result<()> {
        self.gpu.runtime.upload(&self.gpu.enter()?, pixels, &self.texture, self.desc)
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
        self.gpu.runtime.download(&self.gpu.enter()?, &self.texture, self.desc, pixels)
    }

    /// `gpu`, if the image is one of its own.
    pub(crate) fn of<'a>(&self, gpu: &'a Gpu) -> Result<&'a Gpu> {
        ensure!(self.gpu.is(gpu), Argument, "the image belongs to another engine");
        Ok(gpu)
    }

    #[cfg(not(feature = "codecs"))]
    pub(crate) fn with_metadata_of(self, _source: &Self) -> Self {
        self
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({})", self.desc)
    }
}
