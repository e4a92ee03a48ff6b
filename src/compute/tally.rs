//! Kernels that add up the pixels of an image in a buffer.

use crate::ir::{Access, BufferRange, Code, Command, Graph, ImageId, ImageUse, Source, glsl};
use crate::pixels::Size;

/// Returns `words` counters that start at zero, after `code` has added every pixel to them. It
/// declares the block `Counts`, `begin(ivec2 corner)`, `add(vec4 c, ivec2 p)` and `end()`,
/// and is `positioned` if it looks at a place.
pub(crate) fn tally(graph: &mut Graph, image: ImageId, words: u32, code: Code) -> BufferRange {
    let counts = zeros(graph, words);
    add_up(graph, image, counts, code);
    counts
}

/// GLSL that defines `vec2 extremes()`: the least and the greatest finite sample of all the
/// images, alpha aside, or two zeros if there is none.
pub(crate) fn extremes(graph: &mut Graph, images: &[ImageId]) -> Code {
    let (keys, found) = (Code::new(glsl!("ops/float_bits.glsl")), zeros(graph, 2));
    for &image in images {
        let layout = graph.desc(image).layout();
        let channels = layout.channels() - usize::from(layout.has_alpha());
        let code = keys.clone().then(glsl!("tally/range.glsl")).constant("CHANNELS", channels);
        add_up(graph, image, found, code);
    }
    keys.then(glsl!("tally/extremes.glsl")).storage("Extremes", found, Access::Read)
}

/// So many words that start at zero.
pub(crate) fn zeros(graph: &mut Graph, words: u32) -> BufferRange {
    let counts = graph.buffer(4 * u64::from(words));
    graph.command(Command::Fill(counts, 0));
    counts
}

fn add_up(graph: &mut Graph, image: ImageId, counts: BufferRange, code: Code) {
    // A workgroup takes a square of pixels, and adds to the buffer once for them all.
    let is_frame = graph.slot(image).frame().is_some();
    let side = if is_frame && !code.traits.is_positioned { 128 } else { 64 };
    let code = code
        .then(glsl!("tally/main.glsl"))
        .constant("SIDE", side)
        .image("image", image, ImageUse::Load)
        .storage("Counts", counts, Access::ReadWrite);
    graph.tally(code, image, Size::new(side, side));
}

/// A [`tally`] whose `add`, in the file `binning`, calls `count(bin)`. `code` comes before it.
pub(crate) fn histogram(
    graph: &mut Graph,
    image: ImageId,
    bins: u32,
    code: Code,
    binning: Source,
) -> BufferRange {
    let code = code.then(glsl!("tally/counts.glsl")).constant("BINS", bins).then(binning);
    tally(graph, image, bins, code)
}
