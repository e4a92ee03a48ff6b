//! Just enough Matroska to carry raw frames with their times through a pipe.

use texelflow::{Layout, Size, YuvLayout, YuvMatrix};

use super::light_levels::LightLevels;
use super::pixel_format::{PixelFormat, Samples};
use super::probe::{Stream, usual_matrix};

const EBML: u32 = 0x1a45_dfa3;
const DOC_TYPE: u32 = 0x4282;
const SEGMENT: u32 = 0x1853_8067;
const INFO: u32 = 0x1549_a966;
const TIMESTAMP_SCALE: u32 = 0x2a_d7b1;
const TRACKS: u32 = 0x1654_ae6b;
const TRACK_ENTRY: u32 = 0xae;
const TRACK_NUMBER: u32 = 0xd7;
const TRACK_TYPE: u32 = 0x83;
const CODEC_ID: u32 = 0x86;
const DEFAULT_DURATION: u32 = 0x23_e383;
const VIDEO: u32 = 0xe0;
const PIXEL_WIDTH: u32 = 0xb0;
const PIXEL_HEIGHT: u32 = 0xba;
const DISPLAY_WIDTH: u32 = 0x54b0;
const DISPLAY_HEIGHT: u32 = 0x54ba;
const DISPLAY_UNIT: u32 = 0x54b2;
const UNCOMPRESSED_FOURCC: u32 = 0x2e_b524;
const COLOUR: u32 = 0x55b0;
const MATRIX_COEFFICIENTS: u32 = 0x55b1;
const CHROMA_SITING_HORZ: u32 = 0x55b7;
const CHROMA_SITING_VERT: u32 = 0x55b8;
/// That of the brightest frame follows.
const MAX_CLL: u32 = 0x55bc;
const MASTERING_METADATA: u32 = 0x55d0;
const CLUSTER: u32 = 0x1f43_b675;
const TIMESTAMP: u32 = 0xe7;
const SIMPLE_BLOCK: u32 = 0xa3;

const UNKNOWN_LENGTH: u64 = (1 << 56) - 1;
/// Timestamps count nanoseconds, from which ffmpeg rounds to the exact ticks of any clock.
const TICKS_A_SECOND: f64 = 1e9;

/// What the frames are like.
#[derive(Clone, Copy)]
pub struct Picture {
    pub format: PixelFormat,
    pub size: Size,
    pub pixel_aspect: Option<Size>,
}

fn head(id: u32, length: u64) -> Vec<u8> {
    let id = &id.to_be_bytes()[id.leading_zeros() as usize / 8..];
    [id, &(1 << 56 | length).to_be_bytes()].concat()
}

fn element(id: u32, content: impl AsRef<[u8]>) -> Vec<u8> {
    [&head(id, content.as_ref().len() as u64), content.as_ref()].concat()
}

fn number(id: u32, value: impl Into<u64>) -> Vec<u8> {
    element(id, value.into().to_be_bytes())
}

/// All that comes before the first frame. `source` is the stream that the frames were made from.
pub fn header(picture: Picture, source: &Stream) -> Vec<u8> {
    let colour =
        [matrix(picture), chroma_siting(picture, source), light_levels(&LightLevels::of(source))];
    let video = [
        number(PIXEL_WIDTH, picture.size.width),
        number(PIXEL_HEIGHT, picture.size.height),
        display_aspect(picture),
        element(UNCOMPRESSED_FOURCC, fourcc(picture.format.samples)),
        element(COLOUR, colour.concat()),
    ];
    let track = [
        number(TRACK_NUMBER, 1_u8),
        number(TRACK_TYPE, 1_u8),
        element(CODEC_ID, "V_UNCOMPRESSED"),
        number(DEFAULT_DURATION, (TICKS_A_SECOND / source.frame_rate()).round() as u64),
        element(VIDEO, video.concat()),
    ];
    [
        element(EBML, element(DOC_TYPE, "matroska")),
        head(SEGMENT, UNKNOWN_LENGTH),
        element(INFO, number(TIMESTAMP_SCALE, 1_u8)),
        element(TRACKS, element(TRACK_ENTRY, track.concat())),
    ]
    .concat()
}

/// What comes before each frame's bytes: a cluster of its own, and the head of its block.
pub fn frame_header(seconds: f64, bytes: usize) -> Vec<u8> {
    /// Track 1, no later than the cluster, and a key frame.
    const BLOCK: [u8; 4] = [0x81, 0, 0, 0x80];
    let time = number(TIMESTAMP, (seconds * TICKS_A_SECOND).round() as u64);
    let inside = [time, head(SIMPLE_BLOCK, (BLOCK.len() + bytes) as u64), BLOCK.into()].concat();
    [head(CLUSTER, (inside.len() + bytes) as u64), inside].concat()
}

fn display_aspect(Picture { size, pixel_aspect, .. }: Picture) -> Vec<u8> {
    const UNKNOWN: u8 = 4;
    let Some(pixel) = pixel_aspect else { return number(DISPLAY_UNIT, UNKNOWN) };
    let width = number(DISPLAY_WIDTH, u64::from(size.width) * u64::from(pixel.width));
    [width, number(DISPLAY_HEIGHT, u64::from(size.height) * u64::from(pixel.height))].concat()
}

/// Its code in H.273, unless players would guess it from the size.
fn matrix(Picture { format, size, .. }: Picture) -> Vec<u8> {
    match format.matrix.filter(|matrix| *matrix != usual_matrix(size)) {
        Some(YuvMatrix::Bt709) => number(MATRIX_COEFFICIENTS, 1_u8),
        Some(YuvMatrix::Bt601) => number(MATRIX_COEFFICIENTS, 6_u8),
        // No clip is taken to have another unless it says so, and its own tag is kept.
        _ => Vec::new(),
    }
}

fn chroma_siting(picture: Picture, source: &Stream) -> Vec<u8> {
    const ON_LUMA: u8 = 1;
    const BETWEEN: u8 = 2;
    let siting = source.chroma_location.as_deref().filter(|_| picture.format.samples.is_yuv());
    let (across, down) = match siting {
        Some("left") => (ON_LUMA, BETWEEN),
        Some("center") => (BETWEEN, BETWEEN),
        Some("topleft") => (ON_LUMA, ON_LUMA),
        Some("top") => (BETWEEN, ON_LUMA),
        _ => return Vec::new(),
    };
    [number(CHROMA_SITING_HORZ, across), number(CHROMA_SITING_VERT, down)].concat()
}

fn light_levels(light: &LightLevels) -> Vec<u8> {
    let content = (MAX_CLL..).zip(light.content.into_iter().flatten());
    let content = content.map(|(id, level)| number(id, level as u64));
    let display = light.display.map(|numbers| {
        let fields = (MASTERING_METADATA + 1..).zip(numbers);
        let fields: Vec<_> = fields.flat_map(|(id, it)| element(id, it.to_be_bytes())).collect();
        element(MASTERING_METADATA, fields)
    });
    content.chain(display).flatten().collect()
}

/// The code by which ffmpeg knows a layout, as in the NUT format.
fn fourcc(samples: Samples) -> [u8; 4] {
    match (samples, samples.bits() as u8) {
        (Samples::Yuv(YuvLayout::I420, _), 8) => *b"I420",
        (Samples::Yuv(YuvLayout::I422, _), 8) => *b"Y42B",
        (Samples::Yuv(..), 8) => *b"444P",
        (Samples::Yuv(YuvLayout::I420, _), bits) => [b'Y', b'3', 11, bits],
        (Samples::Yuv(YuvLayout::I422, _), bits) => [b'Y', b'3', 10, bits],
        (Samples::Yuv(..), bits) => [b'Y', b'3', 0, bits],
        (Samples::Plain(Layout::Rgba, ..), 8) => *b"RGBA",
        (Samples::Plain(Layout::Rgba, ..), _) => *b"RBA\x40",
        (Samples::Plain(..), bits) => [b'R', b'G', b'B', 3 * bits],
    }
}
