//! Between images and rows of samples in a buffer. Drivers convert pixels on the CPU, at about
//! a hundredth of the speed that a shader does it at.

use std::ops::Range;

use crate::ir::{Access, BufferRange, Code, GROUP_SIZE, Graph, Groups, ImageId, ImageUse, glsl};
use crate::pixels::{ImageDesc, Layout};

/// The bytes that `rows` take in a buffer. They have no padding, but the last bundle is whole.
pub(crate) fn packed_bytes(desc: ImageDesc, rows: u32) -> u64 {
    let pixels = u64::from(desc.size().width) * u64::from(rows);
    pixels.next_multiple_of(bundle_pixels(desc) as u64) * desc.pixel_bytes() as u64
}

/// Fills `rows` of `image` from `buffer`, which holds them as `desc` says.
pub(crate) fn unpack(
    graph: &mut Graph,
    buffer: BufferRange,
    desc: ImageDesc,
    image: ImageId,
    rows: Range<u32>,
) {
    let to_rgba = match desc.layout() {
        Layout::Grey => "c.rrra",
        Layout::GreyAlpha => "c.rrrg",
        Layout::Rgb | Layout::Rgba | Layout::Bands(_) => "c",
        Layout::Bgr | Layout::Bgra => "c.bgra",
    };
    let (conversion, _) = Code::conversion(desc, graph.desc(image));
    let code = conversion
        .then(glsl!("engine/bundles.glsl"))
        .then(glsl!("engine/unpack.glsl"))
        .constant("TO_RGBA", to_rgba)
        .storage("Bundles", buffer, Access::Read)
        .image("image", image, ImageUse::Store);
    dispatch(graph, code, desc, rows);
}

/// Fills `buffer` with `rows` of `image`, converted to the channels, depth and alpha of `desc`.
pub(crate) fn pack(
    graph: &mut Graph,
    image: ImageId,
    rows: Range<u32>,
    buffer: BufferRange,
    desc: ImageDesc,
) {
    let from_rgba = match desc.layout() {
        Layout::Grey | Layout::Rgb | Layout::Rgba | Layout::Bands(_) => "c",
        Layout::GreyAlpha => "c.raaa",
        Layout::Bgr | Layout::Bgra => "c.bgra",
    };
    let (conversion, _) = Code::conversion(graph.desc(image), desc);
    let code = conversion
        .then(glsl!("engine/bundles.glsl"))
        .then(glsl!("engine/pack.glsl"))
        .constant("FROM_RGBA", from_rgba)
        .image("image", image, ImageUse::Load)
        .storage("Bundles", buffer, Access::Write);
    dispatch(graph, code, desc, rows);
}

/// The fewest pixels that fill whole words.
fn bundle_pixels(desc: ImageDesc) -> usize {
    4 >> desc.pixel_bytes().trailing_zeros().min(2)
}

fn dispatch(graph: &mut Graph, code: Code, desc: ImageDesc, rows: Range<u32>) {
    let pixels = desc.size().width * rows.len() as u32;
    let words = bundle_pixels(desc) * desc.pixel_bytes() / 4;
    let bundle_type = match words {
        2 => "uvec2",
        4 => "uvec4",
        _ => "uint",
    };
    let code = code
        .constant("BUNDLE_TYPE", bundle_type)
        .constant("BUNDLE_WORDS", words)
        .constant("BUNDLE_PIXELS", bundle_pixels(desc))
        .constant("CHANNELS", desc.layout().channels())
        .constant("SAMPLE_BITS", 8 * desc.depth().bytes())
        .constant("FULL_SCALE", desc.depth().full_scale().unwrap_or(0))
        .uniform("first_row", rows.start)
        .uniform("pixel_count", pixels);
    let groups = pixels.div_ceil(bundle_pixels(desc) as u32 * GROUP_SIZE);
    graph.dispatch(code, Groups::Count([groups, 1, 1]));
}
