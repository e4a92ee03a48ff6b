//! Descriptions of pixels. They are plain numbers, since C may put any value in an enum.

use super::arguments::check_reserved;
use super::status::{Failure, Outcome};
use crate::{Alpha, Depth, FrameDesc, ImageDesc, Layout, Origin, Size, YuvLayout, YuvMatrix};

/// The channels of a pixel in memory, or a YUV frame's planes.
pub type txf_layout = u32;
pub const TXF_RGBA: txf_layout = 0;
pub const TXF_RGB: txf_layout = 1;
pub const TXF_BGRA: txf_layout = 2;
pub const TXF_BGR: txf_layout = 3;
pub const TXF_GREY: txf_layout = 4;
pub const TXF_GREY_ALPHA: txf_layout = 5;
pub const TXF_NV12: txf_layout = 16;
pub const TXF_I420: txf_layout = 17;
pub const TXF_YUYV: txf_layout = 18;
pub const TXF_I422: txf_layout = 19;
pub const TXF_I444: txf_layout = 20;
/// NV12 with 10 bits, in the high bits of each 16.
pub const TXF_P010: txf_layout = 21;
/// I420 with 10 bits, in the low bits of each 16: ffmpeg's `yuv420p10le`.
pub const TXF_I010: txf_layout = 22;
/// Plus a count from 1 to 65,535, it is data: so many bands, all alike and none alpha, whose samples
/// are the numbers as stored.
pub const TXF_BANDS: txf_layout = 0x10000;
/// Added to a layout that is not YUV, it gives each channel a plane, as in a tensor.
pub const TXF_PLANAR: txf_layout = 0x20000;

/// The type of a sample.
pub type txf_depth = u32;
pub const TXF_U8: txf_depth = 0;
pub const TXF_U16: txf_depth = 1;
pub const TXF_F16: txf_depth = 2;
pub const TXF_F32: txf_depth = 3;
/// For data only, as are the next two.
pub const TXF_I16: txf_depth = 4;
pub const TXF_I32: txf_depth = 5;
pub const TXF_U32: txf_depth = 6;

/// What the alpha channel means.
pub type txf_alpha = u32;
pub const TXF_ALPHA_STRAIGHT: txf_alpha = 0;
pub const TXF_ALPHA_PREMULTIPLIED: txf_alpha = 1;
/// Padding or other data, as in RGBX frames and most framebuffers.
pub const TXF_ALPHA_IGNORED: txf_alpha = 2;

/// Which row comes first.
pub type txf_origin = u32;
pub const TXF_TOP_LEFT: txf_origin = 0;
/// As in a texture that OpenGL has drawn into.
pub const TXF_BOTTOM_LEFT: txf_origin = 1;

/// How YUV was made from RGB. Black is 16 and white 235, unless the range is full.
pub type txf_yuv = u32;
pub const TXF_BT601: txf_yuv = 0;
pub const TXF_BT709: txf_yuv = 1;
pub const TXF_BT601_FULL: txf_yuv = 2;
pub const TXF_BT709_FULL: txf_yuv = 3;
pub const TXF_BT2020: txf_yuv = 4;
pub const TXF_BT2020_FULL: txf_yuv = 5;
/// Added to any of these, it lets colours lie outside 0 to 1, as many in a video do.
pub const TXF_UNCLAMPED: txf_yuv = 256;

const LAYOUTS: &[(txf_layout, Layout)] = &[
    (TXF_RGBA, Layout::Rgba),
    (TXF_RGB, Layout::Rgb),
    (TXF_BGRA, Layout::Bgra),
    (TXF_BGR, Layout::Bgr),
    (TXF_GREY, Layout::Grey),
    (TXF_GREY_ALPHA, Layout::GreyAlpha),
];
/// Each with the bits in a sample.
const YUV_LAYOUTS: &[(txf_layout, (YuvLayout, u32))] = &[
    (TXF_NV12, (YuvLayout::Nv12, 8)),
    (TXF_I420, (YuvLayout::I420, 8)),
    (TXF_YUYV, (YuvLayout::Yuyv, 8)),
    (TXF_I422, (YuvLayout::I422, 8)),
    (TXF_I444, (YuvLayout::I444, 8)),
    (TXF_P010, (YuvLayout::Nv12, 10)),
    (TXF_I010, (YuvLayout::I420, 10)),
];
const DEPTHS: &[(txf_depth, Depth)] = &[
    (TXF_U8, Depth::U8),
    (TXF_U16, Depth::U16),
    (TXF_F16, Depth::F16),
    (TXF_F32, Depth::F32),
    (TXF_I16, Depth::I16),
    (TXF_I32, Depth::I32),
    (TXF_U32, Depth::U32),
];
const ALPHAS: &[(txf_alpha, Alpha)] = &[
    (TXF_ALPHA_STRAIGHT, Alpha::Straight),
    (TXF_ALPHA_PREMULTIPLIED, Alpha::Premultiplied),
    (TXF_ALPHA_IGNORED, Alpha::Ignored),
];
const ORIGINS: &[(txf_origin, Origin)] =
    &[(TXF_TOP_LEFT, Origin::TopLeft), (TXF_BOTTOM_LEFT, Origin::BottomLeft)];
/// Each matrix, and whether its range is full.
const MATRICES: &[(txf_yuv, (YuvMatrix, bool))] = &[
    (TXF_BT601, (YuvMatrix::Bt601, false)),
    (TXF_BT709, (YuvMatrix::Bt709, false)),
    (TXF_BT601_FULL, (YuvMatrix::Bt601, true)),
    (TXF_BT709_FULL, (YuvMatrix::Bt709, true)),
    (TXF_BT2020, (YuvMatrix::Bt2020, false)),
    (TXF_BT2020_FULL, (YuvMatrix::Bt2020, true)),
];

/// Describes an image, or a frame in memory or in a buffer. With all but the size left at zero,
/// it is 8-bit RGBA with straight alpha, top-down and without padding.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct txf_desc {
    pub width: u32,
    pub height: u32,
    pub layout: txf_layout,
    pub depth: txf_depth,
    pub alpha: txf_alpha,
    pub origin: txf_origin,
    pub yuv: txf_yuv,
    /// Bytes from the start of one row to the start of the next, or 0 if there is no padding.
    pub stride: usize,
    pub reserved: [u64; 4],
}

impl txf_desc {
    pub(super) fn frame(&self) -> Outcome<FrameDesc> {
        check_reserved(&self.reserved, "txf_desc")?;
        let size = Size::new(self.width, self.height);
        let frame = match find(YUV_LAYOUTS, self.layout) {
            // For 10 bits, the depth may also be left at zero.
            Some((_, bits)) if self.origin != TXF_TOP_LEFT || self.depth > u32::from(bits > 8) => {
                return Err(Failure::argument(
                    "a YUV frame must be TXF_U8 and TXF_TOP_LEFT; one of 10 bits may be TXF_U16",
                ));
            }
            Some((layout, bits)) => {
                let (matrix, is_full) = pick(MATRICES, self.yuv & !TXF_UNCLAMPED, "txf_yuv")?;
                let frame = FrameDesc::yuv(size, layout, matrix).with_bits(bits);
                let frame = if is_full { frame.with_full_range() } else { frame };
                if self.yuv & TXF_UNCLAMPED == 0 { frame } else { frame.unclamped() }
            }
            None => {
                let layout = layout_of(self.layout & !TXF_PLANAR)?;
                let image = ImageDesc::new(size, layout, pick(DEPTHS, self.depth, "txf_depth")?);
                let image =
                    image.with_alpha(alpha_of(self.alpha)?).with_origin(origin_of(self.origin)?);
                if self.layout & TXF_PLANAR == 0 { image.into() } else { FrameDesc::planar(image) }
            }
        };
        Ok(if self.stride == 0 { frame } else { frame.with_stride(self.stride) })
    }
}

impl From<ImageDesc> for txf_desc {
    fn from(desc: ImageDesc) -> Self {
        Self {
            width: desc.size().width,
            height: desc.size().height,
            layout: match desc.layout() {
                Layout::Bands(count) => TXF_BANDS + u32::from(count),
                colour => number(LAYOUTS, colour),
            },
            depth: number(DEPTHS, desc.depth()),
            alpha: number(ALPHAS, desc.alpha()),
            origin: number(ORIGINS, desc.origin()),
            yuv: TXF_BT601,
            stride: 0,
            reserved: [0; 4],
        }
    }
}

fn layout_of(layout: txf_layout) -> Outcome<Layout> {
    let bands = layout.checked_sub(TXF_BANDS).and_then(|count| u16::try_from(count).ok());
    bands.map_or_else(|| pick(LAYOUTS, layout, "txf_layout"), |count| Ok(Layout::Bands(count)))
}

pub(super) fn alpha_of(alpha: txf_alpha) -> Outcome<Alpha> {
    pick(ALPHAS, alpha, "txf_alpha")
}

pub(super) fn origin_of(origin: txf_origin) -> Outcome<Origin> {
    pick(ORIGINS, origin, "txf_origin")
}

fn find<T: Copy>(table: &[(u32, T)], number: u32) -> Option<T> {
    table.iter().find(|it| it.0 == number).map(|it| it.1)
}

pub(super) fn pick<T: Copy>(table: &[(u32, T)], number: u32, kind: &str) -> Outcome<T> {
    find(table, number).ok_or_else(|| Failure::argument(format_args!("{number} is no {kind}")))
}

pub(super) fn number<T: PartialEq>(table: &[(u32, T)], value: T) -> u32 {
    table.iter().find(|it| it.1 == value).expect("every value has a number").0
}
