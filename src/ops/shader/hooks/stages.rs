//! The way of an image through a player's stages: planes, colour, scaling and output.

use super::Hooks;
use super::pass::Pass;
use super::renderer::{Placement, Plane, Renderer};
use crate::error::{Result, ensure};
use crate::ir::{Code, Graph, ImageId, ImageUse, glsl};
use crate::ops::declare::Emitter;
use crate::ops::shader::raster::{ratio, resampled, stretched};
use crate::pixels::{Affine, Alpha, Layout, Size, Yuv, YuvLayout, YuvMatrix};

const YUV_PLANES: [&str; 3] = ["LUMA", "CHROMA", "CHROMA_SCALED"];

/// The passes see opaque colour. Alpha goes around them.
pub(super) fn render(
    hooks: &Hooks,
    graph: &mut Emitter,
    input: ImageId,
    target: Size,
) -> Result<ImageId> {
    let before = graph.desc(input);
    let straight = graph.with_alpha(input, Alpha::Straight);
    let image = graph.point_as(straight, before.with_layout(Layout::Rgb), Code::default());
    let original = Plane { image, components: 3, placement: Placement::scaled([1.0; 2]) };
    let video = graph.slot(input).frame().and_then(|view| view.frame.as_yuv());
    let renderer = &mut Renderer::new(hooks, graph, before.size(), target)?;

    // A pass that hooks both RGB and a plane is written to run on one or the other.
    let needs_planes =
        |pass: &Pass| YUV_PLANES.iter().any(|it| pass.uses(it)) && !pass.hooks("RGB");
    let is_split = video.is_some() || hooks.passes.iter().any(needs_planes);
    let runs_later = |pass: &Pass| is_split && YUV_PLANES.iter().any(|it| pass.hooks(it));
    let mut plane = renderer.run("RGB", original, |pass| !runs_later(pass))?;
    let yuv = match video {
        Some(yuv) if plane.image == original.image => yuv,
        Some(yuv) => Yuv { layout: YuvLayout::I444, ..yuv },
        None => Yuv { full_range: true, ..Yuv::new(YuvLayout::I444, YuvMatrix::Bt709) },
    };
    plane = if is_split {
        through_planes(renderer, plane, yuv)?
    } else {
        run(renderer, "NATIVE", plane)?
    };
    plane = run(renderer, "MAINPRESUB", plane)?;
    plane = run(renderer, "MAIN", plane)?;
    plane = run_fixed(renderer, "PREKERNEL", plane)?;
    plane = scaled(renderer.graph, plane, target);
    for stage in ["POSTKERNEL", "SCALED", "PREOUTPUT", "OUTPUT"] {
        plane = run_fixed(renderer, stage, plane)?;
    }
    if let Some(reason) = renderer.idleness() {
        hooks.idle_warning.call_once(|| log::warn!("shader: every pass is skipped: {reason}"));
        plane = scaled(graph, original, target);
    }

    let after = before.with_size(target).with_grey(false);
    if !before.layout().has_alpha() {
        return Ok(graph.point_as(plane.image, after, Code::default()));
    }
    let alpha = stretched(graph, input, before.with_size(target));
    let code =
        Code::new(glsl!("ops/keep_alpha.glsl")).image("original", alpha, ImageUse::SamePixel);
    let straight = if before.has_coverage() { after.with_alpha(Alpha::Straight) } else { after };
    let result = graph.point_as(plane.image, straight, code);
    Ok(graph.with_alpha(result, before.alpha()))
}

fn run(renderer: &mut Renderer, stage: &'static str, plane: Plane) -> Result<Plane> {
    renderer.run(stage, plane, |_| true)
}

/// A stage whose size and place a pass must leave alone.
fn run_fixed(renderer: &mut Renderer, stage: &'static str, plane: Plane) -> Result<Plane> {
    let result = run(renderer, stage, plane)?;
    let is_unmoved = result.placement == plane.placement;
    ensure!(is_unmoved, Shader, "a pass may not resize or move the {stage} stage");
    Ok(result)
}

/// Splits colour into luma and chroma, runs their stages, and joins them again.
fn through_planes(renderer: &mut Renderer, colour: Plane, yuv: Yuv) -> Result<Plane> {
    // mpv scales samples of any depth as those of 8 bits are.
    let level = 1.0 / f64::from(255 << (yuv.bits - 8));
    let [y, u, v] = yuv.encoding(level);
    let mut split = |rows, components| Plane {
        image: mapped(renderer.graph, colour.image, rows),
        components,
        ..colour
    };
    let (luma, chroma) = (split([y, [0.0; 4], [0.0; 4]], 1), split([u, v, [0.0; 4]], 2));

    let chroma = subsampled(renderer.graph, chroma, yuv);

    let luma = run(renderer, "LUMA", luma)?;
    let chroma = run(renderer, "CHROMA", chroma)?;
    let size = renderer.graph.desc(luma.image).size();
    let chroma = placed(renderer.graph, chroma, luma.placement, size);
    let chroma = run_fixed(renderer, "CHROMA_SCALED", chroma)?;

    let code =
        Code::new(glsl!("ops/hooks/merge.glsl")).image("luma", luma.image, ImageUse::SamePixel);
    let image = renderer.graph.point(chroma.image, code);
    let native = run(renderer, "NATIVE", Plane { image, components: 3, ..luma })?;
    Ok(Plane { image: mapped(renderer.graph, native.image, yuv.decoding(level)), ..native })
}

/// The chroma plane of the frame that `chroma` was read from, each sample of which filled its cell.
fn subsampled(graph: &mut Graph, chroma: Plane, yuv: Yuv) -> Plane {
    let (size, cell) = (graph.desc(chroma.image).size(), yuv.chroma_cell());
    if cell.area() == 1 {
        return chroma;
    }
    let scale = ratio(Size::new(1, 1), cell);
    let plane = placed(graph, chroma, Placement::scaled(scale), size.div_ceil(cell));
    // Video has its chroma at the left pixel of a cell, and JPEG in the middle.
    let offset = [if yuv.full_range { 0.0 } else { 0.25 }, 0.0];
    Plane { placement: Placement { scale, offset }, ..plane }
}

fn mapped(graph: &mut Graph, image: ImageId, rows: Affine) -> ImageId {
    let weights = rows.iter().flat_map(|&[a, b, c, _]| [a, b, c, 0.0]).chain([0.0; 4]);
    let code = Code::new(glsl!("ops/color_matrix.glsl"))
        .vector("weights", weights)
        .vector("offsets", rows.iter().map(|row| row[3]).chain([1.0]));
    graph.point(image, code)
}

/// The main scaler, which also takes back the offsets of the passes.
fn scaled(graph: &mut Graph, mut plane: Plane, target: Size) -> Plane {
    let size = graph.desc(plane.image).size();
    if size == target {
        // As mpv does: to move by a part of a pixel would blur what a prescaler has just made sharp.
        plane.placement.offset = plane.placement.offset.map(f64::round);
    }
    let growth = ratio(target, size);
    let scale = [0, 1].map(|axis| plane.placement.scale[axis] * growth[axis]);
    placed(graph, plane, Placement::scaled(scale), target)
}

/// `plane` in a texture of `size`, with the picture at `placement`.
fn placed(graph: &mut Graph, plane: Plane, placement: Placement, size: Size) -> Plane {
    let (from, desc) = (plane.placement, graph.desc(plane.image));
    if (from, desc.size()) == (placement, size) {
        return plane;
    }
    let step = [0, 1].map(|axis| from.scale[axis] / placement.scale[axis]);
    let start = [0, 1].map(|axis| from.offset[axis] - step[axis] * placement.offset[axis]);
    let image = resampled(graph, plane.image, desc.with_size(size), step, start);
    Plane { image, placement, ..plane }
}
