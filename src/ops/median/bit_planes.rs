//! The median of any window by radix selection, on 32 pixels at a time. `bit_planes.glsl` has the
//! method, and this lays its work out.

use super::Median;
use crate::error::Result;
use crate::ir::{Code, GROUP_SIZE, Graph, ImageId, glsl};
use crate::ops::morphology::Footprint;
use crate::pixels::{Layout, Size};

/// The pixels that one word holds a bit of, and that one team makes at a time.
const BLOCK: Size = Size::new(8, 4);
const LANES: u32 = BLOCK.width * BLOCK.height;
const TEAMS: u32 = GROUP_SIZE / LANES;
/// With more candidates than this in its registers, an invocation shares its window with others.
const MOST_WORDS: u32 = 64;

/// The kernel's GLSL, and the pixels that a workgroup makes.
pub(super) fn kernel(median: &Median, graph: &mut Graph, input: ImageId) -> Result<(Code, Size)> {
    let whole = BLOCK.grown(Size::new(median.radius, median.radius)).div_ceil(BLOCK);
    let band = |parts: u32| Size::new(whole.width, whole.height.div_ceil(parts));
    let fits = |&parts: &u32| band(parts).area() <= MOST_WORDS.into();
    let parts = [1, 2, 4].into_iter().find(fits).unwrap_or(TEAMS);
    let words = band(parts);
    let teams = Size::new((TEAMS / parts).div_ceil(2), (TEAMS / parts).min(2));
    let run = (graph.device.tuning.median_words / words.area() as u32).max(1);
    let made = Size::new(teams.width, teams.height * run);
    let read = Size::new(words.width - 1, words.height * parts - 1);
    let span = Size::new(1, 1).grown(Size::new(median.radius, median.radius)).div_ceil(BLOCK);

    let windows = windows(median, Size::new(words.width, words.height * parts));
    let taps = windows.iter().map(|word| word.count_ones()).sum::<u32>() / LANES;
    let code = keys(graph, input, windows.len() as u32 / LANES)
        .then(glsl!("ops/median/bit_planes.glsl"))
        .constant("RADIUS", median.radius)
        .constant("TAPS", taps)
        .constant("PARTS", parts)
        .constant("RUN", run)
        .constant_xy("TEAMS", teams)
        .constant_xy("WORDS", words)
        .constant_xy("SPAN", Size::new(span.width, span.height.min(words.height)))
        .constant_xy("BLOCKS", Size::new(made.width + read.width, made.height + read.height))
        .lookup("Windows", graph, &windows)?;
    Ok((code, Size::new(made.width * BLOCK.width, made.height * BLOCK.height)))
}

/// The time goes with the bits of a key, so samples that are stored as levels are their own keys.
fn keys(graph: &Graph, input: ImageId, words: u32) -> Code {
    let (format, layout) = (graph.slot(input).format, graph.desc(input).layout());
    let levels = format.depth.range().filter(|_| format.depth.bytes() <= 2);
    let bits = if levels.is_some() { 8 * format.depth.bytes() } else { 32 };
    let step = if layout == Layout::GreyAlpha { 3 } else { 1 };
    Code::new(glsl!("engine/border.glsl"))
        .then(glsl!("ops/float_bits.glsl"))
        .constant("BITS", bits)
        .constant("LEAST", format_args!("float({})", levels.map_or(0, |[least, _]| least)))
        .constant("LEVELS", format_args!("float({})", format.full_scale().unwrap_or(1)))
        .constant("CHANNELS", (layout.channels() - 1) * step + 1)
        .constant("CHANNEL_STEP", step)
        .reading(words * (bits * layout.channels()) as u32)
}

/// For each of so many blocks and each lane, the bits that lie in the lane's window. The first
/// lane's window starts at the corner of the first block.
fn windows(median: &Median, blocks: Size) -> Vec<u32> {
    let radius = median.radius;
    let mut words = vec![0; blocks.area() as usize * LANES as usize];
    for (lane, row) in (0..LANES).flat_map(|lane| (0..=2 * radius).map(move |row| (lane, row))) {
        let half = match median.shape {
            Footprint::Square => radius,
            Footprint::Disk => (radius.pow(2) - row.abs_diff(radius).pow(2)).isqrt(),
        };
        let (centre, y) = (lane % BLOCK.width + radius, lane / BLOCK.width + row);
        for x in centre - half..=centre + half {
            let block = y / BLOCK.height * blocks.width + x / BLOCK.width;
            let bit = y % BLOCK.height * BLOCK.width + x % BLOCK.width;
            words[(block * LANES + lane) as usize] |= 1 << bit;
        }
    }
    words
}
