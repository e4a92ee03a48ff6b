//! What a pixel is made of.

use std::fmt;

/// The shares of red, green and blue in grey, by BT.601 as in OpenCV. GLSL has `tf_luma`.
pub(crate) const LUMA: [f64; 3] = [0.299, 0.587, 0.114];

/// The grey of a colour. That of a grey is exact.
pub(crate) fn luma([r, g, b]: [f64; 3]) -> f64 {
    g + LUMA[0] * (r - g) + LUMA[2] * (b - g)
}

/// The type of one sample. In colour, integers map to 0..1. In data, they are the numbers as stored.
///
/// ```
/// # use texelflow::*;
/// assert_eq!(Depth::F16.bytes(), 2);
/// ```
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
    /// 16-bit signed, for data.
    I16,
    /// 32-bit signed, for data. Ops are exact up to 2^24.
    I32,
    /// 32-bit unsigned, for data. Ops are exact up to 2^24.
    U32,
}

impl Depth {
    /// The size of one sample.
    pub const fn bytes(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 | Self::F16 | Self::I16 => 2,
            Self::F32 | Self::I32 | Self::U32 => 4,
        }
    }

    /// The least and the greatest sample, or `None` for floats.
    pub(crate) const fn range(self) -> Option<[i64; 2]> {
        match self {
            Self::U8 => Some([0, u8::MAX as i64]),
            Self::U16 => Some([0, u16::MAX as i64]),
            Self::U32 => Some([0, u32::MAX as i64]),
            Self::I16 => Some([i16::MIN as i64, i16::MAX as i64]),
            Self::I32 => Some([i32::MIN as i64, i32::MAX as i64]),
            Self::F16 | Self::F32 => None,
        }
    }

    /// Whether colour can have this depth.
    pub(crate) const fn holds_colour(self) -> bool {
        !matches!(self, Self::I16 | Self::I32 | Self::U32)
    }

    /// The integer that stands for white in colour, or `None` for floats.
    pub(crate) const fn full_scale(self) -> Option<u32> {
        match self {
            Self::U8 => Some(u8::MAX as u32),
            Self::U16 => Some(u16::MAX as u32),
            _ => None,
        }
    }
}

/// A Rust type that is a sample: `u8`, `u16` or `f32`, and for data also `i16`, `i32` or `u32`.
///
/// ```
/// # use texelflow::*;
/// let pixels = Pixels::from_samples(&[0u16, 4095], Size::new(2, 1), Layout::Grey)?;
/// assert_eq!(pixels.desc().depth(), Depth::U16);
/// # Ok::<(), Error>(())
/// ```
pub trait Sample: sealed::Sealed {
    /// The depth that this type stands for.
    const DEPTH: Depth;
}

mod sealed {
    pub trait Sealed: bytemuck::Pod {}
}

macro_rules! samples {
    ($($type:ty = $depth:ident),*) => {$(
        impl sealed::Sealed for $type {}

        impl Sample for $type {
            const DEPTH: Depth = Depth::$depth;
        }
    )*};
}

samples!(u8 = U8, u16 = U16, f32 = F32, i16 = I16, i32 = I32, u32 = U32);

/// The channels of a pixel, in the order that memory holds them.
///
/// ```
/// # use texelflow::*;
/// assert!(Layout::Rgba.has_alpha());
/// assert!(Layout::Bands(4).is_data() && !Layout::Bands(4).has_alpha());
/// ```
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
    /// Data, not colour: so many bands, all alike and none alpha, whose samples are the numbers
    /// as stored. Counts, labels, depth maps and flow fields are data.
    Bands(u16),
}

impl Layout {
    /// Grey or RGB, with alpha if the number of channels is even.
    #[cfg(feature = "codecs")]
    pub(crate) fn of_colour(channels: usize) -> Option<Self> {
        [Self::Grey, Self::GreyAlpha, Self::Rgb, Self::Rgba].get(channels.checked_sub(1)?).copied()
    }

    /// The number of samples in a pixel.
    pub const fn channels(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::GreyAlpha => 2,
            Self::Rgb | Self::Bgr => 3,
            Self::Rgba | Self::Bgra => 4,
            Self::Bands(count) => count as usize,
        }
    }

    /// Whether it is [`Bands`](Self::Bands).
    pub const fn is_data(self) -> bool {
        matches!(self, Self::Bands(_))
    }

    /// Whether there is a channel for alpha.
    pub const fn has_alpha(self) -> bool {
        matches!(self, Self::GreyAlpha | Self::Rgba | Self::Bgra)
    }

    /// Whether there is one channel for colour, not three. One band of data counts too.
    pub const fn is_grey(self) -> bool {
        matches!(self, Self::Grey | Self::GreyAlpha | Self::Bands(1))
    }

    pub(crate) const fn is_blue_first(self) -> bool {
        matches!(self, Self::Bgr | Self::Bgra)
    }

    /// The nearest layout that is grey or colour, and has alpha or not, as asked. Data stays.
    pub(crate) const fn with_channels(self, grey: bool, alpha: bool) -> Self {
        match (grey, self.is_blue_first(), alpha) {
            _ if self.is_data() => self,
            (true, _, false) => Self::Grey,
            (true, _, true) => Self::GreyAlpha,
            (false, false, false) => Self::Rgb,
            (false, false, true) => Self::Rgba,
            (false, true, false) => Self::Bgr,
            (false, true, true) => Self::Bgra,
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grey => f.write_str("grey"),
            Self::GreyAlpha => f.write_str("grey with alpha"),
            Self::Bands(1) => f.write_str("one band of data"),
            Self::Bands(count) => write!(f, "{count} bands of data"),
            colour => f.write_str(&format!("{colour:?}").to_uppercase()),
        }
    }
}

/// What an image's alpha channel means.
///
/// ```
/// # use texelflow::*;
/// // The fourth byte of a screenshot is padding.
/// let desc = ImageDesc::new(Size::new(640, 480), Layout::Bgra, Depth::U8);
/// let screenshot = desc.with_alpha(Alpha::Ignored);
/// ```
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
///
/// ```
/// # use texelflow::*;
/// // `glReadPixels` gives the bottom row first.
/// let desc = ImageDesc::new(Size::new(640, 480), Layout::Rgba, Depth::U8);
/// let read_back = desc.with_origin(Origin::BottomLeft);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// The top row, as in files.
    TopLeft,
    /// The bottom row, as in a texture that OpenGL has drawn into.
    BottomLeft,
}
