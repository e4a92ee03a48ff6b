//! Reads the textures that neither an image unit nor a blit can give us: depth, and multisampled
//! ones, whose blits OpenGL 4.3 allows only between equal formats.

use glow::HasContext;

use super::object::made_once;
use super::{Current, Texture};
use crate::error::{Result, error};
use crate::ir::{Access, Barrier, GROUP_SIDE, glsl};
use crate::pixels::Size;

const SRGB: [u32; 4] = [glow::SRGB, glow::SRGB8, glow::SRGB_ALPHA, glow::SRGB8_ALPHA8];

impl Current<'_> {
    /// Fills `to` from the texture that is bound to `target` of unit 0, which is the active one.
    pub(super) fn resolve(&self, target: u32, to: &Texture) -> Result<()> {
        let is_multisampled = target == glow::TEXTURE_2D_MULTISAMPLE;
        let link = || {
            let sampler = if is_multisampled { "sampler2DMS" } else { "sampler2D" };
            let body = glsl!("engine/resolve.glsl").text;
            let text = format!("#version 430\n#define SAMPLER {sampler}\n{body}");
            self.finish_program(self.start_program(&text)?, |log| error!(Shader, "{log}"))
        };
        let program = made_once(&self.gl.resolvers[usize::from(is_multisampled)], link)?;
        let ask = |parameter| self.level_parameter(target, parameter);
        // A mean of depths would lie on no surface.
        let is_depth = ask(glow::TEXTURE_DEPTH_SIZE) > 0;
        let samples = if is_depth { 1 } else { ask(glow::TEXTURE_SAMPLES).max(1) };
        let is_srgb = SRGB.contains(&ask(glow::TEXTURE_INTERNAL_FORMAT));

        self.use_program(program);
        for (location, value) in (0..).zip([samples, is_srgb.into()]) {
            let location = glow::NativeUniformLocation(location);
            // SAFETY: the context is current.
            unsafe { self.api().uniform_1_i32(Some(&location), value as i32) }
        }
        self.bind_sampler(0, false)?;
        self.bind_image(0, to, Access::Write);
        let groups = to.size.div_ceil(Size::new(GROUP_SIDE, GROUP_SIDE));
        self.dispatch([groups.width, groups.height, 1]);
        self.barrier(Barrier::ALL);
        Ok(())
    }
}
