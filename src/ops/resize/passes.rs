//! The passes of a resize: one for both axes where that is faster, and otherwise one for each.

use super::ResizeFilter;
use super::taps::{Line, Table};
use crate::compute::clear;
use crate::error::{Result, ensure};
use crate::ir::{Access, Border, Code, Graph, ImageId, ImageUse, MOST_SIDE, Reach, glsl};
use crate::ops::along::{Along, reach};
use crate::pixels::{Rect, Size};

/// Longer sums are made in two steps. In one they would drift, and leave most of a GPU idle.
const MOST_TAPS: usize = 256;
/// With more, what one pixel reads might not fit in a texture.
const MOST_GATHERED_TAPS: usize = 8192;
/// With more reads for each invocation of a tile, there are too few tiles to fill a GPU.
const MOST_READS_IN_A_TILE: f64 = 1024.0;
/// The most input rows that four rows of a tile read. Their weights lie in shared memory.
const MOST_SPAN: usize = 64;
/// The mean of a block up to this side needs no table.
const MOST_BLOCK_SIDE: f64 = 4.0;

/// What the new pixels lie in the middle of, and its colour.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    pub size: Size,
    pub fill: [f64; 4],
}

pub(super) fn resample(
    graph: &mut Graph,
    input: ImageId,
    lines: [Line; 2],
    filter: ResizeFilter,
    canvas: Canvas,
) -> Result<ImageId> {
    let is_padded = canvas.size != Size::new(lines[0].to, lines[1].to);
    let has_blocks = |line: &Line| {
        line.from == line.used && line.step().fract() == 0.0 && line.step() <= MOST_BLOCK_SIDE
    };
    if filter == ResizeFilter::Area && !is_padded && lines.iter().all(has_blocks) {
        return Ok(block_means(graph, input, lines.map(|line| line.step())));
    }
    let [across, down] = lines.map(|line| line.table(filter));
    let suits_a_tile = across.longest() <= MOST_TAPS
        && down.span(4) <= MOST_SPAN
        && lines[0].step().max(1.0) * down.longest() as f64 <= MOST_READS_IN_A_TILE;
    let has_two_axes = !lines.iter().any(Line::is_unchanged);
    if suits_a_tile && (is_padded || has_two_axes && graph.device.tuning.shared_memory_is_fast) {
        return in_tiles(graph, input, [across, down], canvas);
    }
    let mut passes = [(lines[1], down), (lines[0], across)];
    // The image between the two passes is then the smaller of the two that it could be.
    passes.sort_by(|(a, _), (b, _)| b.step().total_cmp(&a.step()));
    let mut changed = passes.iter().filter(|(line, _)| !line.is_unchanged());
    let resized = changed.try_fold(input, |image, (_, table)| one_axis(graph, image, table))?;
    if !is_padded {
        return Ok(resized);
    }
    let same = lines.map(|it| Line { from: it.to.into(), used: it.to.into(), ..it }.table(filter));
    in_tiles(graph, resized, same, canvas)
}

fn block_means(graph: &mut Graph, input: ImageId, sides: [f64; 2]) -> ImageId {
    let (desc, block) = (graph.desc(input), Size::new(sides[0] as u32, sides[1] as u32));
    let mut code =
        Code::new(glsl!("ops/resize/block_mean.glsl")).constant_xy("BLOCK", block).streaming();
    code = code.reading(block.area() as u32);
    code.traits.averages = Some(block);
    let smaller = desc.with_size(desc.size().div_ceil(block));
    graph.gather(Some(input), smaller, Reach::scaled(sides), Border::Clamp, code)
}

fn in_tiles(
    graph: &mut Graph,
    input: ImageId,
    [across, down]: [Table; 2],
    Canvas { size, fill }: Canvas,
) -> Result<ImageId> {
    let [width, height] = [&across, &down].map(|table| table.along().length);
    let [left, top] = [size.width - width, size.height - height].map(|room| room as i32 / 2);
    let (across, down) = (across.centred(size.width), down.centred(size.height));
    let desc = graph.desc(input).with_size(size);
    let channels = if desc.layout().has_alpha() { 4 } else { desc.layout().channels() };
    let mut code = Code::new(glsl!("ops/resize/tile.glsl"))
        .constant("CHANNELS", channels)
        .flag("IS_FINITE", graph.slot(input).format.depth.range().is_some())
        .vector("size", [size.width, size.height])
        .vector("inside", Rect::new(left, top, width, height).ends())
        .vector("fill", fill)
        .reading(
            down.longest() as u32 * (across.along().scale as u32 + 1) + across.longest() as u32,
        )
        .lookup("Across", graph, &across.words())?
        .lookup("Down", graph, &down.words())?;
    code.traits.cooperates = true;
    let reach = reach(&[across.along(), down.along()]);
    Ok(graph.gather(Some(input), desc, reach, Border::Clamp, code))
}

fn one_axis(graph: &mut Graph, input: ImageId, table: &Table) -> Result<ImageId> {
    if table.longest() > MOST_GATHERED_TAPS {
        return by_tally(graph, input, table);
    }
    let mut sum = |image, table: &Table| {
        let line = table.along();
        let code = Code::new(glsl!("ops/resize/line.glsl"))
            .reading(table.longest() as u32)
            .uniform("columns", line.length)
            .lookup("Taps", graph, &table.words())?;
        Ok(line.gather(graph, image, Border::Clamp, code))
    };
    match table.longest().div_ceil(MOST_TAPS) {
        1 => sum(input, table),
        pieces => table.in_pieces(pieces).iter().try_fold(input, sum),
    }
}

/// Adds the input up piece by piece, so that it need never be in memory whole.
fn by_tally(graph: &mut Graph, input: ImageId, table: &Table) -> Result<ImageId> {
    let (line, desc) = (table.along(), graph.desc(input));
    let size = line.resized(desc.size());
    let sums = graph.buffer(size.area() * size_of::<[f32; 4]>() as u64);
    let fits = sums.bytes <= graph.device.limits.storage_block_bytes;
    ensure!(fits, Limit, "{} is too large to shrink so far at once; take two steps", desc.size());
    clear(graph, sums);
    let code = Code::new(glsl!("ops/resize/tally.glsl"))
        .positioned()
        .uniform("columns", line.length)
        .uniform("width", size.width)
        .vector("along", [line.axis == 0, line.axis == 1])
        .lookup("Taps", graph, &table.words())?
        .storage("Sums", sums, Access::ReadWrite)
        .image("image", input, ImageUse::Load);
    graph.tally(code, input, Along { length: MOST_SIDE, ..line }.resized(Size::new(1, 1)));
    let code = Code::new(glsl!("ops/resize/tallied.glsl")).storage("Sums", sums, Access::Read);
    Ok(graph.gather(None, desc.with_size(size), Reach::halo(0), Border::Clamp, code))
}
