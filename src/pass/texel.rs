//! Texture formats, and the GLSL types that follow from them.

use std::fmt;

use crate::pixels::{Depth, ImageDesc, Layout};

/// The type of one channel of a texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    /// Read as a float.
    Real(Depth),
    /// Read as a `uint`. For an op's private scratch.
    U32,
}

/// A format that an image unit can take. It displays as its GLSL layout qualifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TexelFormat {
    /// One, two or four.
    pub channels: usize,
    pub scalar: Scalar,
}

impl TexelFormat {
    /// What lies between passes.
    pub const RGBA32F: Self = Self { channels: 4, scalar: Scalar::Real(Depth::F32) };

    /// The narrowest format that holds `desc` exactly. Image units take no three-channel one.
    pub fn holding(desc: ImageDesc) -> Self {
        let channels = match desc.layout() {
            Layout::Grey => 1,
            Layout::GreyAlpha => 2,
            Layout::Rgb | Layout::Bgr | Layout::Rgba | Layout::Bgra => 4,
        };
        Self { channels, scalar: Scalar::Real(desc.depth()) }
    }

    pub fn bytes(self) -> usize {
        self.channels
            * match self.scalar {
                Scalar::Real(depth) => depth.bytes(),
                Scalar::U32 => 4,
            }
    }

    /// The integer that stands for 1.0, if this is a normalised format.
    pub fn full_scale(self) -> Option<u32> {
        match self.scalar {
            Scalar::Real(depth) => depth.full_scale(),
            Scalar::U32 => None,
        }
    }

    pub fn image_type(self) -> &'static str {
        match self.scalar {
            Scalar::Real(_) => "image2D",
            Scalar::U32 => "uimage2D",
        }
    }
}

impl fmt::Display for TexelFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scalar = match self.scalar {
            Scalar::Real(Depth::U8) => "8",
            Scalar::Real(Depth::U16) => "16",
            Scalar::Real(Depth::F16) => "16f",
            Scalar::Real(Depth::F32) => "32f",
            Scalar::U32 => "32ui",
        };
        write!(f, "{}{scalar}", &"rgba"[..self.channels])
    }
}
