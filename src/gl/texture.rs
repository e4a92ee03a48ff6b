//! Textures, and binding them as images or through samplers.

use std::cell::{Cell, OnceCell};

use glow::HasContext;

use super::Current;
use super::format::internal_format;
use super::object::{AnyName, Object, Storage, made_once};
use super::shared::HostTexture;
use super::state::Piece;
use crate::error::{Result, ensure};
use crate::ir::{Access, TexelFormat};
use crate::pixels::Size;

/// Level 0 of a 2-D texture. Ours are immutable, and have no other level.
pub(crate) struct Texture {
    pub(super) object: Object<glow::Texture>,
    pub(super) host: OnceCell<HostTexture>,
    /// The visit to the context in which it was last acquired.
    pub(super) acquired_in: Cell<u64>,
    pub size: Size,
    pub format: TexelFormat,
}

impl Texture {
    pub(super) fn new(object: Object<glow::Texture>, size: Size, format: TexelFormat) -> Self {
        Self { object, host: OnceCell::new(), acquired_in: Cell::new(0), size, format }
    }

    /// Whether a shader that writes one changes the other.
    pub fn is(&self, other: &Self) -> bool {
        self.object.name == other.object.name
            && !self.has_lost_its_name()
            && !other.has_lost_its_name()
    }
}

impl Storage for Texture {
    fn bytes(&self) -> u64 {
        self.size.area() * self.format.bytes() as u64
    }

    fn is_shared(&self) -> bool {
        self.host.get().is_some()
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
            if format.is_integer {
                // Any other filter leaves it incomplete.
                for filter in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
                    api.tex_parameter_i32(glow::TEXTURE_2D, filter, glow::NEAREST as i32);
                }
            }
            // Asking glGetError instead would eat a host's errors.
            (object, api.get_tex_level_parameter_i32(glow::TEXTURE_2D, 0, glow::TEXTURE_WIDTH))
        };
        let texture = Texture::new(object, size, format);
        if allocated_width != width {
            self.gl.require_alive()?;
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
        self.save(Piece::ImageUnit(unit));
        // SAFETY: the context is current.
        unsafe { self.api().bind_image_texture(unit, name, 0, false, 0, access, format) }
    }

    pub fn bind_sampled(&self, unit: u32, texture: &Texture, linear: bool) -> Result<()> {
        self.bind_texture(unit, texture.object.name);
        self.bind_sampler(unit, linear)
    }

    /// Our own sampler object overrides a texture's filters, which may leave it incomplete.
    /// `unit` must be the active one.
    pub(super) fn bind_sampler(&self, unit: u32, linear: bool) -> Result<()> {
        let create =
            || Ok([self.create_sampler(glow::NEAREST)?, self.create_sampler(glow::LINEAR)?]);
        let samplers = made_once(&self.gl.samplers, create)?;
        self.save(Piece::Sampler(unit));
        // SAFETY: the context is current.
        unsafe { self.api().bind_sampler(unit, Some(samplers[usize::from(linear)].name)) };
        Ok(())
    }

    pub(super) fn bind_texture(&self, unit: u32, name: glow::Texture) {
        self.bind_texture_to(glow::TEXTURE_2D, unit, name);
    }

    pub(super) fn bind_texture_to(&self, target: u32, unit: u32, name: glow::Texture) {
        self.activate_unit(unit);
        self.save(Piece::Texture(target, unit));
        // SAFETY: the context is current.
        unsafe { self.api().bind_texture(target, Some(name)) }
    }

    pub(super) fn activate_unit(&self, unit: u32) {
        self.save(Piece::ActiveTexture);
        // SAFETY: the context is current.
        unsafe { self.api().active_texture(glow::TEXTURE0 + unit) }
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
