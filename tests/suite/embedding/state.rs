//! Puts a host's context into an awkward state, and tells whether it still is in it.

use std::collections::BTreeMap;
use std::mem::transmute;

use glow::*;
use glutin::context::GlProfile;
use texelflow::Size;

use super::host::Host;

const UNITS: u32 = 8;
const BUFFERS: [(u32, u32); 9] = [
    (ARRAY_BUFFER, ARRAY_BUFFER_BINDING),
    (COPY_READ_BUFFER, COPY_READ_BUFFER_BINDING),
    (COPY_WRITE_BUFFER, COPY_WRITE_BUFFER_BINDING),
    (DISPATCH_INDIRECT_BUFFER, DISPATCH_INDIRECT_BUFFER_BINDING),
    (PIXEL_PACK_BUFFER, PIXEL_PACK_BUFFER_BINDING),
    (PIXEL_UNPACK_BUFFER, PIXEL_UNPACK_BUFFER_BINDING),
    (QUERY_BUFFER, QUERY_BUFFER_BINDING),
    (SHADER_STORAGE_BUFFER, SHADER_STORAGE_BUFFER_BINDING),
    (UNIFORM_BUFFER, UNIFORM_BUFFER_BINDING),
];
/// Each with an awkward value, and its default.
const PIXEL_STORE: [(u32, i32, i32); 8] = [
    (PACK_ROW_LENGTH, 7, 0),
    (PACK_ALIGNMENT, 8, 4),
    (PACK_SKIP_PIXELS, 3, 0),
    (PACK_SWAP_BYTES, 1, 0),
    (UNPACK_ROW_LENGTH, 7, 0),
    (UNPACK_ALIGNMENT, 8, 4),
    (UNPACK_SKIP_ROWS, 2, 0),
    (UNPACK_SWAP_BYTES, 1, 0),
];
const CAPABILITIES: [u32; 6] =
    [SCISSOR_TEST, FRAMEBUFFER_SRGB, RASTERIZER_DISCARD, BLEND, DEPTH_TEST, COLOR_LOGIC_OP];
const SINGLE: [u32; 6] = [
    CURRENT_PROGRAM,
    PROGRAM_PIPELINE_BINDING,
    ACTIVE_TEXTURE,
    READ_FRAMEBUFFER_BINDING,
    DRAW_FRAMEBUFFER_BINDING,
    VERTEX_ARRAY_BINDING,
];
const INDEXED: [u32; 12] = [
    IMAGE_BINDING_NAME,
    IMAGE_BINDING_LEVEL,
    IMAGE_BINDING_LAYERED,
    IMAGE_BINDING_LAYER,
    IMAGE_BINDING_ACCESS,
    IMAGE_BINDING_FORMAT,
    SHADER_STORAGE_BUFFER_BINDING,
    SHADER_STORAGE_BUFFER_START,
    SHADER_STORAGE_BUFFER_SIZE,
    UNIFORM_BUFFER_BINDING,
    UNIFORM_BUFFER_START,
    UNIFORM_BUFFER_SIZE,
];
pub const TEXTURE_PARAMETERS: [(u32, u32); 4] = [
    (TEXTURE_BASE_LEVEL, 1),
    (TEXTURE_SWIZZLE_R, BLUE),
    (TEXTURE_SWIZZLE_A, ZERO),
    (TEXTURE_MIN_FILTER, LINEAR_MIPMAP_LINEAR),
];
const RED_SCALE: u32 = 0x0d14;

impl Host {
    pub fn program(&self, text: &str) -> Program {
        let gl = &self.gl;
        unsafe {
            let (program, shader) = (gl.create_program(), gl.create_shader(COMPUTE_SHADER));
            let (program, shader) = (program.unwrap(), shader.unwrap());
            gl.shader_source(shader, text);
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
            gl.link_program(program);
            assert!(gl.get_program_link_status(program), "{}", gl.get_shader_info_log(shader));
            program
        }
    }

    /// Runs `work` in an awkward state, and asserts that it leaves no trace. Afterwards
    /// [`read`](Self::read) works again.
    #[track_caller]
    pub fn unnoticed<T>(&self, what: &str, work: impl FnOnce() -> T) -> T {
        let gl = &self.gl;
        unsafe {
            self.scramble_bindings();
            self.set_modes(true);
            gl.begin_query(TIME_ELAPSED, gl.create_query().unwrap());
            self.assert_no_error("the host's own calls");
            let before = self.snapshot();
            let outcome = work();
            self.assert_no_error(what);
            let after = self.snapshot();
            let changed: Vec<_> = before.iter().filter(|(key, it)| after[key] != **it).collect();
            assert!(changed.is_empty(), "{what} changed {changed:x?}");
            gl.end_query(TIME_ELAPSED);
            self.set_modes(false);
            BUFFERS.iter().for_each(|(target, _)| gl.bind_buffer(*target, None));
            outcome
        }
    }

    unsafe fn scramble_bindings(&self) {
        let gl = &self.gl;
        unsafe {
            for unit in (0..UNITS).rev() {
                gl.active_texture(TEXTURE0 + unit);
                self.storage(RGBA8, Size::new(2, 2));
                gl.bind_sampler(unit, gl.create_sampler().ok());
                gl.bind_texture(TEXTURE_2D_MULTISAMPLE, gl.create_texture().ok());
                let array = gl.create_texture().ok();
                gl.bind_texture(TEXTURE_2D_ARRAY, array);
                gl.tex_storage_3d(TEXTURE_2D_ARRAY, 2, RGBA8, 2, 2, 3);
                gl.bind_image_texture(unit, array, 1, unit % 2 == 1, 2, READ_WRITE, R32UI);
                for target in [SHADER_STORAGE_BUFFER, UNIFORM_BUFFER] {
                    let buffer = Some(self.buffer(&[0; 512]));
                    match unit % 3 {
                        0 => gl.bind_buffer_range(target, unit, buffer, 256, 64),
                        1 => gl.bind_buffer_base(target, unit, buffer),
                        _ => gl.bind_buffer_base(target, unit, None),
                    }
                }
            }
            gl.active_texture(TEXTURE5);
            for (target, _) in BUFFERS {
                gl.bind_buffer(target, Some(self.buffer(&[0; 16])));
            }
            for target in [READ_FRAMEBUFFER, DRAW_FRAMEBUFFER] {
                gl.bind_framebuffer(target, gl.create_framebuffer().ok());
            }
            gl.bind_vertex_array(gl.create_vertex_array().ok());
            // Deleted while in use, it lasts only until another is used.
            if gl.get_parameter_program(CURRENT_PROGRAM).is_none() {
                let program = self.program(include_str!("idle.comp"));
                gl.use_program(Some(program));
                gl.delete_program(program);
            }
        }
    }

    unsafe fn set_modes(&self, awkward: bool) {
        let gl = &self.gl;
        unsafe {
            for (parameter, odd, usual) in PIXEL_STORE {
                gl.pixel_store_i32(parameter, if awkward { odd } else { usual });
            }
            for capability in CAPABILITIES {
                if awkward { gl.enable(capability) } else { gl.disable(capability) }
            }
            gl.scissor(1, 1, 1, 1);
            gl.color_mask(!awkward, true, true, !awkward);
            if self.profile == GlProfile::Compatibility {
                let set: extern "system" fn(u32, f32) =
                    transmute(self.address(c"glPixelTransferf"));
                set(RED_SCALE, if awkward { 0.5 } else { 1.0 });
            }
        }
    }

    /// Each value under its parameter and its index.
    pub fn snapshot(&self) -> BTreeMap<(u32, u32), i64> {
        let (gl, mut values) = (&self.gl, BTreeMap::new());
        unsafe {
            let is_enabled: extern "system" fn(u32, u32) -> u8 =
                transmute(self.address(c"glIsEnabledi"));
            let single = SINGLE.into_iter().chain(CAPABILITIES).chain(BUFFERS.map(|it| it.1));
            for parameter in single.chain(PIXEL_STORE.map(|it| it.0)) {
                values.insert((parameter, u32::MAX), gl.get_parameter_i32(parameter).into());
            }
            for unit in 0..UNITS {
                values
                    .extend(INDEXED.map(|it| ((it, unit), gl.get_parameter_indexed_i64(it, unit))));
                values.insert((SCISSOR_TEST, unit), is_enabled(SCISSOR_TEST, unit).into());
                gl.active_texture(TEXTURE0 + unit);
                for parameter in [
                    TEXTURE_BINDING_2D,
                    TEXTURE_BINDING_2D_ARRAY,
                    TEXTURE_BINDING_2D_MULTISAMPLE,
                    SAMPLER_BINDING,
                ] {
                    values.insert((parameter, unit), gl.get_parameter_i32(parameter).into());
                }
            }
            gl.active_texture(values[&(ACTIVE_TEXTURE, u32::MAX)] as u32);
        }
        values
    }
}
