//! Between OpenGL's internal formats and ours.

use glow::HasContext;

use super::Current;
use crate::error::{Result, ensure, error};
use crate::ir::TexelFormat;
use crate::pixels::{Depth, Layout};

/// The compatibility profile's `GL_LUMINANCE` and `GL_LUMINANCE8`.
const LUMINANCE: [u32; 2] = [0x1909, 0x8040];

/// The channels of a host's texture, and the narrowest of our formats that holds them.
pub(super) struct Stored {
    pub layout: Layout,
    pub format: TexelFormat,
}

pub(super) fn internal_format(format: TexelFormat) -> u32 {
    let by_channels = match format.depth {
        Depth::U8 if format.is_integer => [glow::R8UI, glow::RG8UI, glow::RGBA8UI],
        Depth::U16 if format.is_integer => [glow::R16UI, glow::RG16UI, glow::RGBA16UI],
        Depth::U8 => [glow::R8, glow::RG8, glow::RGBA8],
        Depth::U16 => [glow::R16, glow::RG16, glow::RGBA16],
        Depth::F16 => [glow::R16F, glow::RG16F, glow::RGBA16F],
        Depth::F32 => [glow::R32F, glow::RG32F, glow::RGBA32F],
        Depth::I16 => [glow::R16I, glow::RG16I, glow::RGBA16I],
        Depth::I32 => [glow::R32I, glow::RG32I, glow::RGBA32I],
        Depth::U32 => [glow::R32UI, glow::RG32UI, glow::RGBA32UI],
    };
    by_channels[format.channels.ilog2() as usize]
}

impl Current<'_> {
    /// Of level 0 of the bound texture.
    pub(super) fn level_parameter(&self, parameter: u32) -> u32 {
        // SAFETY: the context is current, and a level's parameters are one number each.
        unsafe { self.api().get_tex_level_parameter_i32(glow::TEXTURE_2D, 0, parameter) as u32 }
    }

    /// What the bound texture holds. The driver says, since an unsized format does not.
    pub(super) fn stored_format(&self, internal_format: u32) -> Result<Stored> {
        let stored = |layout: Layout, depth| {
            let channels = layout.channels().next_power_of_two();
            Stored { layout, format: TexelFormat { channels, depth, is_integer: false } }
        };
        if LUMINANCE.contains(&internal_format) {
            return Ok(stored(Layout::Grey, Depth::U8));
        }
        let is_compressed = self.level_parameter(glow::TEXTURE_COMPRESSED) != 0;
        ensure!(!is_compressed, Argument, "its format, {internal_format:#06x}, is compressed");
        let bits = [
            glow::TEXTURE_RED_SIZE,
            glow::TEXTURE_GREEN_SIZE,
            glow::TEXTURE_BLUE_SIZE,
            glow::TEXTURE_ALPHA_SIZE,
        ]
        .map(|channel| self.level_parameter(channel));
        let channels = bits.iter().take_while(|&&it| it > 0).count();
        ensure!(channels > 0, Argument, "its format, {internal_format:#06x}, holds no colour");
        let integer = |suffix| {
            let name = format!("GL_{}{}{suffix}", &"RGBA"[..channels], bits[0]);
            error!(Argument, "{name} is an integer format; use a normalised or a float one")
        };
        let depth = match (self.level_parameter(glow::TEXTURE_RED_TYPE), bits[0]) {
            (glow::INT, _) => return Err(integer("I")),
            (glow::UNSIGNED_INT, _) => return Err(integer("UI")),
            (glow::UNSIGNED_NORMALIZED, ..=8) => Depth::U8,
            (glow::UNSIGNED_NORMALIZED, ..=16) => Depth::U16,
            (glow::FLOAT, ..=16) => Depth::F16,
            _ => Depth::F32,
        };
        let layouts = [Layout::Grey, Layout::GreyAlpha, Layout::Rgb, Layout::Rgba];
        Ok(stored(layouts[channels - 1], depth))
    }
}
