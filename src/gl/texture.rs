//! Textures, and binding them as images or through samplers.

use glow::HasContext;

use super::Current;
use super::object::{AnyName, Object};
use crate::error::{Result, ensure};
use crate::pass::{Access, Scalar, TexelFormat};
use crate::pixels::{Depth, Size};

/// An immutable 2-D texture of one level.
pub(crate) struct Texture {
    object: Object<glow::Texture>,
    pub size: Size,
    pub format: TexelFormat,
}

impl Texture {
    pub fn bytes(&self) -> u64 {
        self.size.area() * self.format.bytes() as u64
    }
}

impl Current<'_> {
    pub fn create_texture(&self, size: Size, format: TexelFormat) -> Result<Texture> {
        let (api, most) = (self.api(), self.gl.driver.limits.texture_side);
        ensure!(size.area() > 0, Argument, "an image of {size} has no pixels");
        let fits = size.width.max(size.height) <= most;
        ensure!(fits, Limit, "{size} is more than this device's largest texture, {most}x{most}");
        let (width, height) = (size.width as i32, size.height as i32);
        // SAFETY: the context is current.
        let (object, allocated_width) = unsafe {
            let object = self.own(api.create_texture(), AnyName::Texture)?;
            self.bind_texture(0, object.name);
            api.tex_storage_2d(glow::TEXTURE_2D, 1, internal_format(format), width, height);
            // Asking glGetError instead would eat a host's errors.
            (object, api.get_tex_level_parameter_i32(glow::TEXTURE_2D, 0, glow::TEXTURE_WIDTH))
        };
        let texture = Texture { object, size, format };
        if allocated_width != width {
            self.check().ok();
        }
        ensure!(
            allocated_width == width,
            OutOfMemory,
            "the GPU could not allocate a {size} {format} texture of {} MB",
            texture.bytes() / 1_000_000
        );
        Ok(texture)
    }

    pub fn bind_image(&self, unit: u32, texture: &Texture, access: Access) {
        let access = match access {
            Access::Read => glow::READ_ONLY,
            Access::Write => glow::WRITE_ONLY,
            Access::ReadWrite => glow::READ_WRITE,
        };
        let (name, format) = (Some(texture.object.name), internal_format(texture.format));
        // SAFETY: the context is current.
        unsafe { self.api().bind_image_texture(unit, name, 0, false, 0, access, format) }
    }

    /// Our own sampler object overrides the texture's filters, which may leave it incomplete.
    pub fn bind_sampled(&self, unit: u32, texture: &Texture, linear: bool) -> Result<()> {
        let samplers = match self.gl.samplers.get() {
            Some(samplers) => samplers,
            None => {
                let made =
                    [self.create_sampler(glow::NEAREST)?, self.create_sampler(glow::LINEAR)?];
                self.gl.samplers.get_or_init(|| made)
            }
        };
        self.bind_texture(unit, texture.object.name);
        // SAFETY: the context is current.
        unsafe { self.api().bind_sampler(unit, Some(samplers[usize::from(linear)].name)) };
        Ok(())
    }

    fn bind_texture(&self, unit: u32, name: glow::Texture) {
        // SAFETY: the context is current.
        unsafe {
            self.api().active_texture(glow::TEXTURE0 + unit);
            self.api().bind_texture(glow::TEXTURE_2D, Some(name));
        }
    }

    fn create_sampler(&self, filter: u32) -> Result<Object<glow::Sampler>> {
        // SAFETY: the context is current.
        unsafe {
            let sampler = self.own(self.api().create_sampler(), AnyName::Sampler)?;
            for (parameter, value) in [
                (glow::TEXTURE_MIN_FILTER, filter),
                (glow::TEXTURE_MAG_FILTER, filter),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                self.api().sampler_parameter_i32(sampler.name, parameter, value as i32);
            }
            Ok(sampler)
        }
    }
}

fn internal_format(format: TexelFormat) -> u32 {
    let by_channels = match format.scalar {
        Scalar::Real(Depth::U8) => [glow::R8, glow::RG8, glow::RGBA8],
        Scalar::Real(Depth::U16) => [glow::R16, glow::RG16, glow::RGBA16],
        Scalar::Real(Depth::F16) => [glow::R16F, glow::RG16F, glow::RGBA16F],
        Scalar::Real(Depth::F32) => [glow::R32F, glow::RG32F, glow::RGBA32F],
        Scalar::U32 => [glow::R32UI, glow::RG32UI, glow::RGBA32UI],
    };
    by_channels[format.channels.ilog2() as usize]
}
