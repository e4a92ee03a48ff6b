//! The layouts of raw frames, by ffmpeg's names.

use texelflow::{Alpha, Depth, FrameDesc, ImageDesc, Layout, Size, YuvLayout, YuvMatrix};

#[derive(Clone, Copy, PartialEq)]
pub enum Samples {
    Plain(Layout, Depth, Alpha),
    /// With the bits in a sample.
    Yuv(YuvLayout, u32),
}

/// With the shorter names that people try.
const NAMES: [(&[&str], Samples); 29] = {
    use {Alpha::*, Depth::*, Layout::*, Samples::*, YuvLayout::*};
    [
        (&["rgba"], Plain(Rgba, U8, Straight)),
        (&["bgra"], Plain(Bgra, U8, Straight)),
        (&["rgb0", "rgbx"], Plain(Rgba, U8, Ignored)),
        (&["bgr0", "bgrx"], Plain(Bgra, U8, Ignored)),
        (&["rgb24", "rgb"], Plain(Rgb, U8, Ignored)),
        (&["bgr24", "bgr"], Plain(Bgr, U8, Ignored)),
        (&["gray", "grey"], Plain(Grey, U8, Ignored)),
        (&["gray16le", "gray16"], Plain(Grey, U16, Ignored)),
        (&["rgb48le", "rgb48"], Plain(Rgb, U16, Ignored)),
        (&["rgba64le", "rgba64"], Plain(Rgba, U16, Straight)),
        (&["grayf32le", "grayf32"], Plain(Grey, F32, Ignored)),
        (&["rgbf32le", "rgbf32"], Plain(Rgb, F32, Ignored)),
        (&["rgbaf32le", "rgbaf32"], Plain(Rgba, F32, Straight)),
        (&["nv12"], Yuv(Nv12, 8)),
        (&["yuv420p", "i420"], Yuv(I420, 8)),
        (&["yuyv422", "yuyv"], Yuv(Yuyv, 8)),
        (&["yuv422p"], Yuv(I422, 8)),
        (&["yuv444p"], Yuv(I444, 8)),
        (&["p010le", "p010"], Yuv(Nv12, 10)),
        (&["yuv420p10le", "yuv420p10"], Yuv(I420, 10)),
        (&["yuv422p10le"], Yuv(I422, 10)),
        (&["yuv444p10le"], Yuv(I444, 10)),
        (&["yuv420p12le"], Yuv(I420, 12)),
        (&["yuv422p12le"], Yuv(I422, 12)),
        (&["yuv444p12le"], Yuv(I444, 12)),
        (&["p016le"], Yuv(Nv12, 16)),
        (&["yuv420p16le"], Yuv(I420, 16)),
        (&["yuv422p16le"], Yuv(I422, 16)),
        (&["yuv444p16le"], Yuv(I444, 16)),
    ]
};

const MATRICES: [(&str, YuvMatrix); 3] =
    [("bt601", YuvMatrix::Bt601), ("bt709", YuvMatrix::Bt709), ("bt2020", YuvMatrix::Bt2020)];

impl Samples {
    pub const RGBA: Self = Self::Plain(Layout::Rgba, Depth::U8, Alpha::Straight);

    /// Red, green and blue, with room for so many bits.
    pub fn rgb(has_alpha: bool, bits: u32) -> Self {
        let depth = if bits > 8 { Depth::U16 } else { Depth::U8 };
        match has_alpha {
            true => Self::Plain(Layout::Rgba, depth, Alpha::Straight),
            false => Self::Plain(Layout::Rgb, depth, Alpha::Ignored),
        }
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|it| it.1 == self).expect("we make only layouts that have names").0[0]
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Plain(_, depth, _) => 8 * depth.bytes() as u32,
            Self::Yuv(_, bits) => bits,
        }
    }

    pub fn is_yuv(self) -> bool {
        matches!(self, Self::Yuv(..))
    }
}

/// All of a frame's description but its size. The matrix and the range concern YUV alone.
#[derive(Clone, Copy)]
pub struct PixelFormat {
    pub samples: Samples,
    pub matrix: Option<YuvMatrix>,
    pub is_full_range: Option<bool>,
}

impl From<Samples> for PixelFormat {
    fn from(samples: Samples) -> Self {
        Self { samples, matrix: None, is_full_range: None }
    }
}

impl PixelFormat {
    /// A name, which for YUV may go on with a matrix and a range, as in `nv12:bt709:full`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let mut words = text.split(':');
        let name = words.next().unwrap_or_default();
        let Some(&(_, samples)) = NAMES.iter().find(|it| it.0.contains(&name)) else {
            return Err(format!("expected a layout among {}", NAMES.map(|it| it.0[0]).join(", ")));
        };
        let mut format = Self::from(samples);
        for word in words {
            match (word, MATRICES.iter().find(|it| it.0 == word)) {
                _ if !samples.is_yuv() => return Err(format!("expected nothing after {name}")),
                (_, Some(&(_, matrix))) => format.matrix = Some(matrix),
                ("full" | "limited", _) => format.is_full_range = Some(word == "full"),
                _ => {
                    return Err(
                        "expected bt601, bt709, bt2020, full or limited after a YUV layout".into(),
                    );
                }
            }
        }
        Ok(format)
    }

    /// The same with the matrix and the range of `other`, where it has none of its own.
    pub fn or_like(self, other: Self) -> Self {
        let is_full_range = self.is_full_range.or(other.is_full_range);
        Self { matrix: self.matrix.or(other.matrix), is_full_range, ..self }
    }

    pub fn frame(self, size: Size) -> FrameDesc {
        match self.samples {
            Samples::Plain(layout, depth, alpha) => {
                ImageDesc::new(size, layout, depth).with_alpha(alpha).into()
            }
            Samples::Yuv(layout, bits) => {
                let matrix = self.matrix.unwrap_or(YuvMatrix::Bt601);
                let frame = FrameDesc::yuv(size, layout, matrix).with_bits(bits);
                if self.is_full_range == Some(true) { frame.with_full_range() } else { frame }
            }
        }
    }
}
