//! Texture formats, and the GLSL types that follow from them.

use std::fmt;

use crate::pixels::{Depth, ImageDesc};

/// A format that an image unit can take. It displays as its GLSL layout qualifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TexelFormat {
    /// One, two or four.
    pub channels: usize,
    pub depth: Depth,
    /// Whether shaders see integers, and not floats or normalised values.
    pub is_integer: bool,
}

impl TexelFormat {
    pub const RGBA32F: Self = Self { channels: 4, depth: Depth::F32, is_integer: false };

    /// The narrowest format that holds `desc` exactly, or the first four of its bands. Image units
    /// take no three-channel format.
    pub fn holding(desc: ImageDesc) -> Self {
        let channels = desc.layout().channels().min(4).next_power_of_two();
        let is_integer = desc.is_data() && desc.depth().range().is_some();
        Self { channels, depth: desc.depth(), is_integer }
    }

    /// The format between passes: floats, with no channel for grey or data to spare.
    pub fn working(desc: ImageDesc) -> Self {
        Self::holding(desc.with_depth(Depth::F32))
    }

    pub fn bytes(self) -> usize {
        self.channels * self.depth.bytes()
    }

    /// The integer that stands for 1.0, if this is a normalised format.
    pub fn full_scale(self) -> Option<u32> {
        self.depth.full_scale().filter(|_| !self.is_integer)
    }

    /// What stands before `vec4`, `image2D` and `sampler2D` for this format.
    pub fn type_prefix(self) -> &'static str {
        match self.depth {
            _ if !self.is_integer => "",
            Depth::I16 | Depth::I32 => "i",
            _ => "u",
        }
    }
}

impl fmt::Display for TexelFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.type_prefix() {
            "u" => "ui",
            "" if self.depth.range().is_none() => "f",
            other => other,
        };
        write!(f, "{}{}{suffix}", &"rgba"[..self.channels], 8 * self.depth.bytes())
    }
}
