//! A host's state. Each piece is saved when we first touch it, and put back when we leave.

use std::cell::RefCell;
use std::num::NonZeroU32;

use glow::HasContext;

use super::Current;
use super::subroutines::Subroutines;

/// A piece of state that we change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Piece {
    Program,
    ActiveTexture,
    /// Of a target and a unit, which must be the active one when this is saved.
    Texture(u32, u32),
    /// Of a unit, likewise.
    Sampler(u32),
    ImageUnit(u32),
    Buffer(u32),
    BufferRange(u32, u32),
    Framebuffer(u32),
    /// A capability that is on. Of the scissor tests, only the first concerns us.
    Enabled(u32),
    PixelStore(u32),
    /// A parameter of a texture, which must be bound to this target when it is saved.
    Parameter(u32, glow::Texture, u32),
}

/// What a piece held. A binding starts with the name of its object.
type Held = [i64; 6];

pub(super) struct SavedState {
    pieces: RefCell<Vec<(Piece, Held)>>,
    /// Saved and put back with [`Piece::Program`].
    subroutines: Subroutines,
    /// Whether bindings are saved too. Whoever tracks them spares us that.
    saves_bindings: bool,
}

impl SavedState {
    pub fn new(saves_bindings: bool) -> Self {
        let pieces = RefCell::new(Vec::with_capacity(64));
        Self { pieces, subroutines: Subroutines::default(), saves_bindings }
    }

    /// Deleting an object unbinds it, and to bind its name again would be an error.
    pub fn forget(&self, name: NonZeroU32, binds_its_kind: fn(Piece) -> bool) {
        self.pieces.borrow_mut().retain_mut(|(piece, held)| match *piece {
            Piece::Parameter(_, texture, _) => !(binds_its_kind(*piece) && texture.0 == name),
            _ => {
                if binds_its_kind(*piece) && held[0] == i64::from(name.get()) {
                    held[0] = 0;
                }
                true
            }
        });
    }
}

impl Piece {
    pub fn is_of_textures(self) -> bool {
        matches!(self, Self::Texture(..) | Self::ImageUnit(_) | Self::Parameter(..))
    }

    pub fn is_of_buffers(self) -> bool {
        matches!(self, Self::Buffer(_) | Self::BufferRange(..))
    }
}

impl Current<'_> {
    /// To be called before `piece` is changed.
    pub(super) fn save(&self, piece: Piece) {
        let state = &self.gl.saved;
        let always = matches!(
            piece,
            Piece::Framebuffer(_) | Piece::Enabled(_) | Piece::PixelStore(_) | Piece::Parameter(..)
        );
        if state.saves_bindings || always {
            let mut pieces = state.pieces.borrow_mut();
            if pieces.iter().all(|saved| saved.0 != piece) {
                pieces.push((piece, self.query(piece)));
            }
        }
    }

    /// Saves ahead of time what dispatches with so many texture units will change. After we
    /// set a texture's parameter, NVIDIA's driver checks the host's framebuffer again at the
    /// next `glGetIntegerv`.
    pub fn save_for_dispatches(&self, texture_units: u32) {
        if self.gl.saved.saves_bindings {
            self.save(Piece::Program);
            for unit in 0..texture_units {
                self.activate_unit(unit);
                self.save(Piece::Texture(glow::TEXTURE_2D, unit));
                self.save(Piece::Sampler(unit));
            }
        }
    }

    /// Last first, since putting one piece back may disturb those saved before it.
    pub(super) fn restore(&self) {
        for (piece, held) in self.gl.saved.pieces.borrow_mut().drain(..).rev() {
            self.put_back(piece, held);
        }
    }

    fn query(&self, piece: Piece) -> Held {
        let api = self.api();
        // SAFETY: the context is current, and each of these parameters is one number.
        unsafe {
            let one = |number: i32| [number.cast_unsigned().into(), 0, 0, 0, 0, 0];
            let plain = |parameter| one(api.get_parameter_i32(parameter));
            let indexed = |parameter, index| api.get_parameter_indexed_i64(parameter, index);
            match piece {
                Piece::Program => self.query_program(),
                Piece::ActiveTexture => plain(glow::ACTIVE_TEXTURE),
                Piece::Sampler(_) => plain(glow::SAMPLER_BINDING),
                Piece::ImageUnit(unit) => IMAGE_UNIT.map(|parameter| indexed(parameter, unit)),
                Piece::Texture(target, _) | Piece::Buffer(target) | Piece::Framebuffer(target) => {
                    plain(binding_of(target))
                }
                Piece::BufferRange(target, index) => {
                    let [name, start, size] = range_of(target);
                    match indexed(name, index) {
                        0 => [0; 6],
                        name => [name, indexed(start, index), indexed(size, index), 0, 0, 0],
                    }
                }
                Piece::Enabled(_) => one(1),
                Piece::PixelStore(parameter) => plain(parameter),
                Piece::Parameter(target, _, name) => one(api.get_tex_parameter_i32(target, name)),
            }
        }
    }

    /// A program that the host has deleted lives only while it is in use, or while a pipeline
    /// object holds it. So one of ours does, and is the second number.
    fn query_program(&self) -> Held {
        let (api, raw, mut keeper) = (self.api(), &self.gl.raw, 0);
        // SAFETY: the context is current, and `keeper` has room for one name.
        unsafe {
            let Some(program) = api.get_parameter_program(glow::CURRENT_PROGRAM) else {
                return [0; 6];
            };
            // After a failed relink, OpenGL lets nobody put it back.
            if !api.get_program_link_status(program) {
                return [0; 6];
            }
            self.gl.saved.subroutines.save(self, program);
            if api.get_program_parameter_i32(program, glow::DELETE_STATUS) != 0 {
                (raw.gen_program_pipelines)(1, &raw mut keeper);
                (raw.active_shader_program)(keeper, program.0.get());
            }
            [program.0.get().into(), keeper.into(), 0, 0, 0, 0]
        }
    }

    fn put_back(&self, piece: Piece, held: Held) {
        let (api, raw) = (self.api(), &self.gl.raw);
        let (first, name) = (held[0] as u32, NonZeroU32::new(held[0] as u32));
        // SAFETY: the context is current, and these are the values that it gave.
        unsafe {
            match piece {
                Piece::Program => {
                    api.use_program(name.map(glow::NativeProgram));
                    self.gl.saved.subroutines.put_back(self);
                    if held[1] != 0 {
                        (raw.delete_program_pipelines)(1, &(held[1] as u32));
                    }
                }
                Piece::ActiveTexture => api.active_texture(first),
                Piece::Texture(target, unit) => {
                    api.active_texture(glow::TEXTURE0 + unit);
                    api.bind_texture(target, name.map(glow::NativeTexture));
                }
                Piece::Sampler(unit) => api.bind_sampler(unit, name.map(glow::NativeSampler)),
                Piece::ImageUnit(unit) => {
                    let [_, level, layered, layer, access, format] = held.map(|it| it as i32);
                    let (texture, access) = (name.map(glow::NativeTexture), access as u32);
                    let (layered, format) = (layered != 0, format as u32);
                    api.bind_image_texture(unit, texture, level, layered, layer, access, format);
                }
                Piece::Buffer(target) => api.bind_buffer(target, name.map(glow::NativeBuffer)),
                Piece::BufferRange(target, index) if first == 0 || held[2] == 0 => {
                    api.bind_buffer_base(target, index, name.map(glow::NativeBuffer));
                }
                Piece::BufferRange(target, index) => {
                    (raw.bind_buffer_range)(target, index, first, held[1] as _, held[2] as _);
                }
                Piece::Framebuffer(target) => {
                    api.bind_framebuffer(target, name.map(glow::NativeFramebuffer));
                }
                Piece::Enabled(glow::SCISSOR_TEST) => api.enable_draw_buffer(glow::SCISSOR_TEST, 0),
                Piece::Enabled(capability) => api.enable(capability),
                Piece::PixelStore(parameter) => api.pixel_store_i32(parameter, first as i32),
                Piece::Parameter(target, texture, parameter) => {
                    api.active_texture(glow::TEXTURE0);
                    api.bind_texture(target, Some(texture));
                    api.tex_parameter_i32(target, parameter, first as i32);
                }
            }
        }
    }
}

const IMAGE_UNIT: [u32; 6] = [
    glow::IMAGE_BINDING_NAME,
    glow::IMAGE_BINDING_LEVEL,
    glow::IMAGE_BINDING_LAYERED,
    glow::IMAGE_BINDING_LAYER,
    glow::IMAGE_BINDING_ACCESS,
    glow::IMAGE_BINDING_FORMAT,
];

/// The parameter that tells what is bound to `target`.
pub(super) fn binding_of(target: u32) -> u32 {
    match target {
        glow::TEXTURE_2D => glow::TEXTURE_BINDING_2D,
        glow::TEXTURE_2D_MULTISAMPLE => glow::TEXTURE_BINDING_2D_MULTISAMPLE,
        glow::SHADER_STORAGE_BUFFER => glow::SHADER_STORAGE_BUFFER_BINDING,
        glow::UNIFORM_BUFFER => glow::UNIFORM_BUFFER_BINDING,
        glow::DISPATCH_INDIRECT_BUFFER => glow::DISPATCH_INDIRECT_BUFFER_BINDING,
        glow::QUERY_BUFFER => glow::QUERY_BUFFER_BINDING,
        glow::READ_FRAMEBUFFER => glow::READ_FRAMEBUFFER_BINDING,
        glow::DRAW_FRAMEBUFFER => glow::DRAW_FRAMEBUFFER_BINDING,
        glow::COPY_READ_BUFFER => glow::COPY_READ_BUFFER_BINDING,
        glow::COPY_WRITE_BUFFER => glow::COPY_WRITE_BUFFER_BINDING,
        _ => unreachable!("nothing is bound to {target:#x}"),
    }
}

/// The parameters that tell the buffer, start and size at one of `target`'s binding points.
fn range_of(target: u32) -> [u32; 3] {
    let (start, size) = match target {
        glow::UNIFORM_BUFFER => (glow::UNIFORM_BUFFER_START, glow::UNIFORM_BUFFER_SIZE),
        _ => (glow::SHADER_STORAGE_BUFFER_START, glow::SHADER_STORAGE_BUFFER_SIZE),
    };
    [binding_of(target), start, size]
}
