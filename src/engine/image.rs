//! Pixels on the GPU.

use std::fmt;

use super::{Gpu, Recording};
use crate::error::{Result, ensure};
use crate::exec::Pooled;
use crate::gl::Texture;
use crate::ir::{ImageId, TexelFormat};
use crate::pixels::ImageDesc;

/// A texture, and what its pixels mean.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// let photo = gpu.open("assets/scene.jpg")?;
/// let small = gpu.run(&"resize 300".parse()?, &photo)?;
/// assert_eq!(small.download()?.desc().size(), Size::new(300, 200));
/// # Ok::<(), Error>(())
/// ```
pub struct Image {
    pub(crate) texture: Pooled<Texture>,
    /// For data, one more for every four bands after the first four.
    pub(super) further_textures: Vec<Pooled<Texture>>,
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
        let _gl = self.enter()?;
        let image = self.undefined_image(desc)?;
        let mut work = Recording::new(self, "clear");
        work.bands(&image)?.into_iter().for_each(|bands| work.graph.clear(bands));
        work.run().map(|()| image)
    }

    pub(crate) fn undefined_image(&self, desc: ImageDesc) -> Result<Image> {
        let (gl, groups) = (self.enter()?, desc.checked()?.band_groups());
        let allocate = |group| self.runtime.texture(&gl, desc.size(), TexelFormat::holding(group));
        let mut textures = groups.map(allocate).collect::<Result<Vec<_>>>()?;
        let first = self.image_of(textures.remove(0), desc);
        Ok(Image { further_textures: textures, ..first })
    }

    pub(super) fn image_of(&self, texture: Pooled<Texture>, desc: ImageDesc) -> Image {
        Image {
            texture,
            further_textures: Vec::new(),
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

    /// The texture that holds the bands from `4 * group` on.
    pub(super) fn texture_of(&self, group: usize) -> &Texture {
        group.checked_sub(1).map_or(&self.texture, |further| &self.further_textures[further])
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

impl<'a> Recording<'a> {
    /// An image of at most four channels.
    pub(crate) fn image(&mut self, image: &'a Image) -> Result<ImageId> {
        let layout = image.desc.layout();
        ensure!(layout.channels() <= 4, Argument, "it takes up to four channels, not {layout}");
        Ok(self.bands(image)?[0])
    }

    /// An image for every four bands.
    pub(crate) fn bands(&mut self, image: &'a Image) -> Result<Vec<ImageId>> {
        image.of(self.gpu)?;
        let groups = image.desc.band_groups().enumerate();
        Ok(groups.map(|(group, desc)| self.texture(image.texture_of(group), desc)).collect())
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({})", self.desc)
    }
}
