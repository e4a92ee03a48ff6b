//! What a pixel is made of.

/// The shares of red, green and blue in grey, by BT.601 as in OpenCV. GLSL has `tf_luma`.
pub(crate) const LUMA: [f64; 3] = [0.299, 0.587, 0.114];

/// The grey of a colour. That of a grey is exact.
pub(crate) fn luma([r, g, b]: [f64; 3]) -> f64 {
    g + LUMA[0] * (r - g) + LUMA[2] * (b - g)
}

/// The type of one sample. Integers map to 0..1 as stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Depth {
    /// 8-bit unsigned.
    U8,
    /// 16-bit unsigned.
    U16,
    /// 16-bit float.
    F16,
    /// 32-bit float.
    F32,
}

impl Depth {
    /// The size of one sample.
    pub const fn bytes(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 | Self::F16 => 2,
            Self::F32 => 4,
        }
    }

    /// The integer that stands for 1.0, or `None` for floats.
    pub(crate) const fn full_scale(self) -> Option<u32> {
        match self {
            Self::U8 => Some(u8::MAX as u32),
            Self::U16 => Some(u16::MAX as u32),
            Self::F16 | Self::F32 => None,
        }
    }
}

/// A Rust type that is a sample: `u8`, `u16` or `f32`.
pub trait Sample: sealed::Sealed {
    /// The depth that this type stands for.
    const DEPTH: Depth;
}

mod sealed {
    pub trait Sealed: bytemuck::Pod {}
    impl Sealed for u8 {}
    impl Sealed for u16 {}
    impl Sealed for f32 {}
}

impl Sample for u8 {
    const DEPTH: Depth = Depth::U8;
}

impl Sample for u16 {
    const DEPTH: Depth = Depth::U16;
}

impl Sample for f32 {
    const DEPTH: Depth = Depth::F32;
}

/// The channels of a pixel, in the order that memory holds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Grey.
    Grey,
    /// Grey, alpha.
    GreyAlpha,
    /// Red, green, blue.
    Rgb,
    /// Blue, green, red, as in OpenCV.
    Bgr,
    /// Red, green, blue, alpha.
    Rgba,
    /// Blue, green, red, alpha, as in OpenCV.
    Bgra,
}

impl Layout {
    /// The number of samples in a pixel.
    pub const fn channels(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::GreyAlpha => 2,
            Self::Rgb | Self::Bgr => 3,
            Self::Rgba | Self::Bgra => 4,
        }
    }

    /// Whether there is a channel for alpha.
    pub const fn has_alpha(self) -> bool {
        matches!(self, Self::GreyAlpha | Self::Rgba | Self::Bgra)
    }

    /// Whether there is one channel for colour, not three.
    pub const fn is_grey(self) -> bool {
        matches!(self, Self::Grey | Self::GreyAlpha)
    }

    pub(crate) const fn is_blue_first(self) -> bool {
        matches!(self, Self::Bgr | Self::Bgra)
    }

    /// The nearest layout that is grey or colour, and has alpha or not, as asked.
    pub(crate) const fn with_channels(self, grey: bool, alpha: bool) -> Self {
        match (grey, self.is_blue_first(), alpha) {
            (true, _, false) => Self::Grey,
            (true, _, true) => Self::GreyAlpha,
            (false, false, false) => Self::Rgb,
            (false, false, true) => Self::Rgba,
            (false, true, false) => Self::Bgr,
            (false, true, true) => Self::Bgra,
        }
    }
}

/// What an image's alpha channel means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alpha {
    /// Coverage, with the colour stored as it is. Files hold this.
    Straight,
    /// Coverage, with the colour already multiplied by it.
    Premultiplied,
    /// Padding, other data, or absent: the image is opaque.
    Ignored,
}

/// Which row of a texture comes first. Pipelines always count from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// The top row, as in files.
    TopLeft,
    /// The bottom row, as in a texture that OpenGL has drawn into.
    BottomLeft,
}
