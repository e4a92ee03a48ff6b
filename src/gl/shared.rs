//! Textures and buffers that a host knows too. Between our calls it may write to them, change
//! them or delete them, so each use first acquires them, as in OpenCL's interop.

use std::cell::OnceCell;
use std::num::NonZeroU32;

use glow::HasContext;

use super::buffer::EDIT;
use super::format::{Stored, internal_format};
use super::object::{AnyName, Loan, Object, made_once};
use super::state::{Piece, binding_of};
use super::{Buffer, Current, Texture};
use crate::error::{Result, ensure, error};
use crate::ir::Barrier;
use crate::pixels::{Layout, Size};

/// A texture as the host knows it. If no image unit takes its format, one of ours stands in.
pub(super) struct HostTexture {
    name: glow::Texture,
    target: u32,
    internal_format: u32,
    is_depth: bool,
    /// If it is the host's.
    loan: Option<Loan>,
    /// See [`linear_twin`](Current::linear_twin).
    twin: OnceCell<Object<glow::Texture>>,
}

impl HostTexture {
    /// Whether a kernel must copy it, and none can write it.
    fn needs_resolving(&self) -> bool {
        self.is_depth || self.target != glow::TEXTURE_2D
    }
}

impl Texture {
    /// Its name, for a host to use from now on.
    pub fn share(&self) -> u32 {
        let (name, internal_format) = (self.object.name, internal_format(self.format));
        self.host
            .get_or_init(|| HostTexture {
                name,
                target: glow::TEXTURE_2D,
                internal_format,
                is_depth: false,
                loan: None,
                twin: OnceCell::new(),
            })
            .name
            .0
            .get()
    }

    /// Fails for a host's texture that can only be read.
    pub fn require_writable(&self) -> Result<()> {
        let Some(host) = self.host.get().filter(|host| host.needs_resolving()) else {
            return Ok(());
        };
        let kind = if host.is_depth { "holds depth" } else { "is multisampled" };
        let advice = "write to a GL_TEXTURE_2D of colour";
        Err(error!(Argument, "texture {} {kind}, so it can only be read; {advice}", host.name.0))
    }

    /// Whether the host deleted it, and a texture of ours took its name.
    pub(super) fn has_lost_its_name(&self) -> bool {
        self.host.get().and_then(|host| host.loan.as_ref()).is_some_and(Loan::has_ended)
    }

    fn stands_in_for(&self) -> Option<glow::Texture> {
        self.host.get().map(|host| host.name).filter(|&name| name != self.object.name)
    }
}

impl Buffer {
    /// Its name, for a host to use from now on.
    pub fn share(&self) -> u32 {
        self.is_shared.set(true);
        self.object.name.0.get()
    }
}

impl Current<'_> {
    /// Level 0 of a host's 2-D texture, and its channels. It is never deleted.
    pub fn borrow_texture(&self, name: u32) -> Result<(Texture, Layout)> {
        let name = NonZeroU32::new(name).map(glow::NativeTexture);
        let name = name.ok_or_else(|| error!(Argument, "0 is not the name of a texture"))?;
        let (target, size, internal_format) = self.inspect_texture(name, glow::TEXTURE_2D)?;
        let within = |failure: crate::Error| failure.within(format_args!("texture {}", name.0));
        let Stored { layout, format } = self.stored_format(target).map_err(within)?;
        let texture =
            if target == glow::TEXTURE_2D && internal_format == self::internal_format(format) {
                Texture::new(Object::borrowed(name, AnyName::Texture), size, format)
            } else {
                self.create_texture(size, format)?
            };
        let loan = Some(self.loan(AnyName::Texture(name)));
        texture.host.get_or_init(|| HostTexture {
            name,
            target,
            internal_format,
            is_depth: layout.is_data(),
            loan,
            twin: OnceCell::new(),
        });
        Ok((texture, layout))
    }

    /// All of a host's buffer. It is never deleted.
    pub fn borrow_buffer(&self, name: u32) -> Result<Buffer> {
        let name = NonZeroU32::new(name).map(glow::NativeBuffer);
        let name = name.ok_or_else(|| error!(Argument, "0 is not the name of a buffer"))?;
        let bytes = self.inspect_buffer(name)?;
        let mut buffer = Buffer::new(Object::borrowed(name, AnyName::Buffer), bytes);
        buffer.loan = Some(self.loan(AnyName::Buffer(name)));
        buffer.share();
        Ok(buffer)
    }

    /// Makes a texture ready for our shaders, whatever the host has done to it.
    /// After writing, call [`release_texture`](Self::release_texture).
    pub fn acquire_texture(&self, texture: &Texture) -> Result<()> {
        let visit = self.gl.visits.get();
        let unacquired = texture.host.get().filter(|_| texture.acquired_in.get() != visit);
        let Some(host) = unacquired else { return Ok(()) };
        let (name, was) = (host.name.0, texture.size);
        ensure!(!texture.has_lost_its_name(), Argument, "texture {name} does not exist");
        let (target, size, internal_format) = self.inspect_texture(host.name, host.target)?;
        ensure!(size == was, Argument, "texture {name} was {was} but is now {size}: wrap it again");
        let same = (target, internal_format) == (host.target, host.internal_format);
        ensure!(same, Argument, "texture {name} has changed its format: wrap it again");
        self.make_plain(host);
        self.wait_for_host();
        if host.needs_resolving() {
            self.resolve(target, texture)?;
        } else if let Some(original) = texture.stands_in_for() {
            // Also for an output, since a kernel may write only part of it.
            let source = self.linear_twin(host, size)?.unwrap_or(original);
            ensure!(
                self.blit(source, texture.object.name, size)?,
                Argument,
                "texture {name}: this driver cannot draw into {}; use GL_RGBA8 or GL_RGBA16F",
                self.format_name(target)
            );
        }
        texture.acquired_in.set(visit);
        Ok(())
    }

    /// Gives the host what was written to an acquired texture. A barrier must come first.
    pub fn release_texture(&self, texture: &Texture) -> Result<()> {
        let copy_back = |original| self.blit(texture.object.name, original, texture.size).map(drop);
        texture.stands_in_for().map_or(Ok(()), copy_back)
    }

    /// Makes a buffer ready for our commands, whatever the host has done to it.
    pub fn acquire_buffer(&self, buffer: &Buffer) -> Result<()> {
        if buffer.is_shared.get() {
            let (name, was) = (buffer.object.name, buffer.bytes);
            let is_deleted = buffer.loan.as_ref().is_some_and(Loan::has_ended);
            ensure!(!is_deleted, Argument, "buffer {} does not exist", name.0);
            let (bytes, name) = (self.inspect_buffer(name)?, name.0);
            ensure!(bytes >= was, Argument, "buffer {name} had {was} bytes but now has {bytes}");
            self.wait_for_host();
        }
        Ok(())
    }

    /// Where a blit would decode an sRGB texture, a copy of its bytes in a format that is not sRGB.
    fn linear_twin(&self, host: &HostTexture, size: Size) -> Result<Option<glow::Texture>> {
        let linear = match host.internal_format {
            _ if self.gl.driver.blits_srgb_as_stored => return Ok(None),
            glow::SRGB8 => glow::RGB8,
            glow::SRGB8_ALPHA8 => glow::RGBA8,
            _ => return Ok(None),
        };
        let (api, kind, x, y) =
            (self.api(), glow::TEXTURE_2D, size.width as i32, size.height as i32);
        // SAFETY: the context is current.
        let create = || unsafe {
            let twin = self.own(api.create_texture(), AnyName::Texture)?;
            self.bind_texture(0, twin.name);
            api.tex_storage_2d(kind, 1, linear, x, y);
            Ok(twin)
        };
        let twin = made_once(&host.twin, create)?.name;
        // SAFETY: the context is current.
        unsafe {
            api.copy_image_sub_data(host.name, kind, 0, 0, 0, 0, twin, kind, 0, 0, 0, 0, x, y, 1)
        };
        Ok(Some(twin))
    }

    /// Orders the host's own image and buffer stores before our commands.
    fn wait_for_host(&self) {
        if !self.gl.follows_host.replace(true) {
            self.barrier(Barrier::ALL);
        }
    }

    /// Binds a texture, and gives its target, and the size and the internal format of its level 0.
    fn inspect_texture(&self, name: glow::Texture, likely: u32) -> Result<(u32, Size, u32)> {
        let (api, number) = (self.api(), name.0.get());
        // SAFETY: the context is current.
        ensure!(unsafe { api.is_texture(name) }, Argument, "texture {number} does not exist");
        let binds = |&target: &u32| {
            self.bind_texture_to(target, 0, name);
            // SAFETY: the context is current.
            unsafe { api.get_parameter_texture(binding_of(target)) == Some(name) }
        };
        let targets = self.possible_targets(number, likely).iter();
        let target = targets.copied().find(binds).ok_or_else(|| {
            let advice = "make a GL_TEXTURE_2D of one layer with glTextureView";
            error!(Argument, "texture {number} is not a GL_TEXTURE_2D; {advice}")
        })?;
        let [width, height, internal_format] =
            [glow::TEXTURE_WIDTH, glow::TEXTURE_HEIGHT, glow::TEXTURE_INTERNAL_FORMAT]
                .map(|parameter| self.level_parameter(target, parameter));
        ensure!(width.min(height) > 0, Argument, "texture {number} has no pixels at level 0");
        Ok((target, Size::new(width, height), internal_format))
    }

    /// As few as the driver lets us find, since binding to a wrong one leaves the host an error.
    fn possible_targets(&self, texture: u32, likely: u32) -> &'static [u32] {
        use glow::{TEXTURE_2D as PLAIN, TEXTURE_2D_MULTISAMPLE as MULTISAMPLED};
        let (raw, mut answer) = (&self.gl.raw, 0);
        if let Some(get) = raw.get_texture_parameter {
            // SAFETY: the context is current, and a target is one number.
            unsafe { get(texture, glow::TEXTURE_TARGET, &raw mut answer) };
            match answer as u32 {
                PLAIN => &[PLAIN],
                MULTISAMPLED => &[MULTISAMPLED],
                _ => &[],
            }
        } else if likely == MULTISAMPLED {
            &[MULTISAMPLED, PLAIN]
        } else if let Some(get) = raw.get_level_parameter {
            // SAFETY: the context is current, and a count of samples is one number.
            unsafe { get(texture, 0, glow::TEXTURE_SAMPLES, &raw mut answer) };
            if answer > 0 { &[MULTISAMPLED] } else { &[PLAIN] }
        } else {
            &[PLAIN, MULTISAMPLED]
        }
    }

    fn inspect_buffer(&self, name: glow::Buffer) -> Result<u64> {
        let number = name.0;
        // SAFETY: the context is current.
        ensure!(unsafe { self.api().is_buffer(name) }, Argument, "buffer {number} does not exist");
        ensure!(!self.is_for_transfers(name), Argument, "buffer {number} is the engine's own");
        self.bind_buffer_name(EDIT, Some(name));
        let is_free = self.buffer_parameter(glow::BUFFER_MAPPED) == 0
            || self.buffer_parameter(glow::BUFFER_ACCESS_FLAGS) as u32 & glow::MAP_PERSISTENT_BIT
                != 0;
        ensure!(is_free, Argument, "buffer {number} is mapped: unmap it first");
        Ok(self.buffer_parameter(glow::BUFFER_SIZE))
    }

    /// Until we leave, the bound texture is complete, and is read at level 0 as it is stored.
    fn make_plain(&self, &HostTexture { name, target, is_depth, .. }: &HostTexture) {
        let api = self.api();
        // SAFETY: the context is current, and each of these parameters is one number.
        let get = |parameter| unsafe { api.get_tex_parameter_i32(target, parameter) };
        let set = |parameter, value: u32| {
            self.save(Piece::Parameter(target, name, parameter));
            // SAFETY: the context is current.
            unsafe { api.tex_parameter_i32(target, parameter, value as i32) }
        };
        let depth = is_depth.then_some((glow::DEPTH_STENCIL_TEXTURE_MODE, glow::DEPTH_COMPONENT));
        let of_all = [
            (glow::TEXTURE_BASE_LEVEL, 0),
            (glow::TEXTURE_SWIZZLE_R, glow::RED),
            (glow::TEXTURE_SWIZZLE_G, glow::GREEN),
            (glow::TEXTURE_SWIZZLE_B, glow::BLUE),
            (glow::TEXTURE_SWIZZLE_A, glow::ALPHA),
        ];
        for (parameter, plain) in of_all.into_iter().chain(depth) {
            if get(parameter) != plain as i32 {
                set(parameter, plain);
            }
        }
        // Image units go by the texture's own filter, which may ask for levels that it lacks.
        if target == glow::TEXTURE_2D
            && get(glow::TEXTURE_IMMUTABLE_FORMAT) == 0
            && !matches!(get(glow::TEXTURE_MIN_FILTER) as u32, glow::NEAREST | glow::LINEAR)
        {
            set(glow::TEXTURE_MIN_FILTER, glow::NEAREST);
        }
    }
}
