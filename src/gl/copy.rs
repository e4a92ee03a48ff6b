//! Copies between textures.

use glow::HasContext;

use super::object::AnyName;
use super::state::Piece;
use super::{Current, Texture};
use crate::error::Result;
use crate::pixels::Size;

const TARGETS: [u32; 2] = [glow::READ_FRAMEBUFFER, glow::DRAW_FRAMEBUFFER];

impl Current<'_> {
    /// The textures must be alike in size and format.
    pub fn copy_texture(&self, from: &Texture, to: &Texture) {
        let (width, height) = (from.size.width as i32, from.size.height as i32);
        let (from, to, kind) = (from.object.name, to.object.name, glow::TEXTURE_2D);
        // SAFETY: the context is current.
        unsafe {
            self.api()
                .copy_image_sub_data(from, kind, 0, 0, 0, 0, to, kind, 0, 0, 0, 0, width, height, 1)
        }
    }

    /// Copies between formats, and says whether the driver could. sRGB samples stay as they are stored.
    pub(super) fn blit(&self, from: glow::Texture, to: glow::Texture, size: Size) -> Result<bool> {
        let api = self.api();
        // SAFETY: the context is current.
        let create = || self.own(unsafe { api.create_framebuffer() }, AnyName::Framebuffer);
        // They are deleted as we leave. Contexts that share all else do not share framebuffers, so
        // by the next call these names could be the host's.
        let framebuffers = [create()?, create()?];
        for (target, framebuffer) in TARGETS.into_iter().zip(&framebuffers) {
            self.save(Piece::Framebuffer(target));
            // SAFETY: the context is current.
            unsafe { api.bind_framebuffer(target, Some(framebuffer.name)) }
        }
        let complete = self.attach([from, to]);
        if complete {
            self.switch_off_what_alters_blits();
            let (x, y, colour) = (size.width as i32, size.height as i32, glow::COLOR_BUFFER_BIT);
            // SAFETY: the context is current.
            unsafe { api.blit_framebuffer(0, 0, x, y, 0, 0, x, y, colour, glow::NEAREST) }
        }
        Ok(complete)
    }

    /// Whether both of our framebuffers are then complete.
    fn attach(&self, textures: [glow::Texture; 2]) -> bool {
        let api = self.api();
        // SAFETY: the context is current.
        unsafe {
            for (target, texture) in TARGETS.into_iter().zip(textures) {
                api.framebuffer_texture(target, glow::COLOR_ATTACHMENT0, Some(texture), 0);
            }
            TARGETS.iter().all(|&it| api.check_framebuffer_status(it) == glow::FRAMEBUFFER_COMPLETE)
        }
    }

    fn switch_off_what_alters_blits(&self) {
        let api = self.api();
        for capability in [glow::SCISSOR_TEST, glow::FRAMEBUFFER_SRGB, glow::RASTERIZER_DISCARD] {
            // SAFETY: the context is current.
            unsafe {
                if api.is_enabled(capability) {
                    self.save(Piece::Enabled(capability));
                    match capability {
                        glow::SCISSOR_TEST => api.disable_draw_buffer(capability, 0),
                        _ => api.disable(capability),
                    }
                }
            }
        }
    }
}
