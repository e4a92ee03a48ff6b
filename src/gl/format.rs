//! Between OpenGL's internal formats and ours.

use glow::HasContext;

use super::Current;
use crate::error::{Result, ensure};
use crate::ir::TexelFormat;
use crate::pixels::{Depth, Layout};

/// The compatibility profile's `GL_LUMINANCE` and `GL_LUMINANCE8`.
const LUMINANCE: [u32; 2] = [0x1909, 0x8040];
/// The formats without red, each by the parameter for its bits. The first that fits names it.
const WITHOUT_RED: [(u32, &str); 4] = [
    (glow::TEXTURE_STENCIL_SIZE, "GL_STENCIL_INDEX"),
    (0x8061, "GL_INTENSITY"),
    (0x8060, "GL_LUMINANCE"),
    (glow::TEXTURE_ALPHA_SIZE, "GL_ALPHA"),
];
const CHANNEL_BITS: [u32; 4] = [
    glow::TEXTURE_RED_SIZE,
    glow::TEXTURE_GREEN_SIZE,
    glow::TEXTURE_BLUE_SIZE,
    glow::TEXTURE_ALPHA_SIZE,
];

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

fn compression(internal_format: u32) -> &'static str {
    match internal_format {
        0x83F0..=0x83F3 | 0x8C4C..=0x8C4F => "S3TC",
        glow::COMPRESSED_RED_RGTC1..=glow::COMPRESSED_SIGNED_RG_RGTC2 => "RGTC",
        glow::COMPRESSED_RGBA_BPTC_UNORM..=glow::COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT => "BPTC",
        glow::COMPRESSED_R11_EAC..=glow::COMPRESSED_SRGB8_ALPHA8_ETC2_EAC => "ETC2",
        0x93B0..=0x93DD => "ASTC",
        _ => "a vendor's format",
    }
}

impl Current<'_> {
    /// Of level 0 of the texture that is bound to `target`, as with all below.
    pub(super) fn level_parameter(&self, target: u32, parameter: u32) -> u32 {
        // SAFETY: the context is current, and a level's parameters are one number each.
        unsafe { self.api().get_tex_level_parameter_i32(target, 0, parameter) as u32 }
    }

    /// What it holds. The driver says, since an unsized format does not.
    pub(super) fn stored_format(&self, target: u32) -> Result<Stored> {
        let ask = |parameter| self.level_parameter(target, parameter);
        let stored = |layout: Layout, depth| {
            let channels = layout.channels().next_power_of_two();
            Ok(Stored { layout, format: TexelFormat { channels, depth, is_integer: false } })
        };
        let internal_format = ask(glow::TEXTURE_INTERNAL_FORMAT);
        if LUMINANCE.contains(&internal_format) {
            return stored(Layout::Grey, Depth::U8);
        } else if ask(glow::TEXTURE_DEPTH_SIZE) > 0 {
            return stored(Layout::Bands(1), Depth::F32);
        }
        ensure!(
            ask(glow::TEXTURE_COMPRESSED) == 0,
            Argument,
            "it is compressed as {}; draw it into a GL_RGBA8 texture first",
            compression(internal_format)
        );
        let (channels, kind) = (self.channels(target), ask(glow::TEXTURE_RED_TYPE));
        ensure!(
            channels > 0,
            Argument,
            "{} holds no colour that a kernel can read; use GL_R8 or GL_RG8",
            self.format_name(target)
        );
        ensure!(
            !matches!(kind, glow::INT | glow::UNSIGNED_INT),
            Argument,
            "{} is an integer format; use a normalised or a float one",
            self.format_name(target)
        );
        let depth = match (kind, ask(glow::TEXTURE_RED_SIZE)) {
            (glow::UNSIGNED_NORMALIZED, ..=8) => Depth::U8,
            (glow::UNSIGNED_NORMALIZED, ..=16) => Depth::U16,
            (glow::FLOAT, ..=16) => Depth::F16,
            _ => Depth::F32,
        };
        stored([Layout::Grey, Layout::GreyAlpha, Layout::Rgb, Layout::Rgba][channels - 1], depth)
    }

    /// The name of its format, which is neither compressed nor of depth. OpenGL has no call for it.
    pub(super) fn format_name(&self, target: u32) -> String {
        let ask = |parameter| self.level_parameter(target, parameter);
        let suffix = match ask(glow::TEXTURE_RED_TYPE) {
            glow::INT => "I",
            glow::UNSIGNED_INT => "UI",
            glow::FLOAT => "F",
            glow::SIGNED_NORMALIZED => "_SNORM",
            _ => "",
        };
        match (ask(glow::TEXTURE_INTERNAL_FORMAT), self.channels(target)) {
            (glow::RGB9_E5, _) => "GL_RGB9_E5".to_owned(),
            (glow::RGB10_A2UI, _) => "GL_RGB10_A2UI".to_owned(),
            (_, 0) => {
                let (bits, name) = (WITHOUT_RED.iter().map(|it| (ask(it.0), it.1)))
                    .find(|it| it.0 > 0)
                    .unwrap_or((0, "GL_NONE"));
                let has_alpha = name == "GL_LUMINANCE" && ask(glow::TEXTURE_ALPHA_SIZE) > 0;
                if has_alpha { "GL_LUMINANCE_ALPHA".to_owned() } else { format!("{name}{bits}") }
            }
            (_, count) => format!("GL_{}{}{suffix}", &"RGBA"[..count], ask(glow::TEXTURE_RED_SIZE)),
        }
    }

    fn channels(&self, target: u32) -> usize {
        CHANNEL_BITS.iter().take_while(|&&bits| self.level_parameter(target, bits) > 0).count()
    }
}
