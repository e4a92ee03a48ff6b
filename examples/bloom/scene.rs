//! The application's own drawing, on another release of `glow` than texelflow's.

use glow_of_the_host::{self as glow, HasContext};

use super::context::Context;

/// Draws into a half-float texture. It sets its state once, and relies on it from then on.
pub struct Scene {
    gl: glow::Context,
    target: glow::Texture,
}

impl Scene {
    pub fn new(context: &Context) -> Result<Self, String> {
        let stages = [
            (glow::VERTEX_SHADER, include_str!("scene.vert")),
            (glow::FRAGMENT_SHADER, include_str!("scene.frag")),
        ];
        // SAFETY: the context is current, and no pointer is passed.
        unsafe {
            let gl = glow::Context::from_loader_function_cstr(|name| context.address(name));
            let (program, target) = (gl.create_program()?, gl.create_texture()?);
            for (stage, text) in stages {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, text);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            gl.use_program(Some(program));
            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            gl.bind_texture(glow::TEXTURE_2D, Some(target));
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(gl.create_framebuffer()?));
            gl.framebuffer_texture(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, Some(target), 0);
            Ok(Self { gl, target })
        }
    }

    /// The name of the texture that it draws into.
    pub fn texture(&self) -> u32 {
        self.target.0.get()
    }

    pub fn resize(&self, width: u32, height: u32) {
        let (gl, width, height) = (&self.gl, width as i32, height as i32);
        let (half, nothing) = (glow::RGBA16F as i32, glow::PixelUnpackData::Slice(None));
        let (kind, channels) = (glow::TEXTURE_2D, glow::RGBA);
        // SAFETY: the context is current, and no pointer is passed.
        unsafe {
            gl.tex_image_2d(kind, 0, half, width, height, 0, channels, glow::FLOAT, nothing);
            gl.viewport(0, 0, width, height);
        }
    }

    pub fn draw(&self) {
        // SAFETY: the context is current.
        unsafe { self.gl.draw_arrays(glow::TRIANGLES, 0, 3) }
    }
}
