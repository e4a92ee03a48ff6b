//! The GLSL through which a kernel loads and stores an image, wherever that lies.

use super::bundle::{Bundle, NARROW_TEXEL_BYTES};
use crate::compute::each;
use crate::ir::{
    Access, BufferRange, Code, FrameView, GROUP_SIZE, Graph, ImageId, ImageSlot, ImageUse,
    TexelFormat, glsl,
};
use crate::pixels::{Affine, Depth, Layout, Origin, Packing, Plane, Size, Yuv, YuvLayout};

/// A frame is bound in whole vectors of this size.
pub(super) const WIDEST_VECTOR: u64 = 16;

/// Declares `size()`, and `load(p)` or `store(p, c)`. With a `bundle` that holds the image, they
/// take only the pixel in hand.
pub(super) fn accessors(
    graph: &Graph,
    id: ImageId,
    access: Access,
    bundle: Option<Bundle>,
) -> Code {
    let slot = graph.slot(id);
    let Some(view) = slot.frame() else { return of_texture(graph, id, access) };
    let code = placed(slot, samples(slot));
    match bundle.and_then(|bundle| Some((bundle, bundle.vector_bytes(slot)?))) {
        Some((bundle, vector_bytes)) => of_bundle(code, view, access, bundle.pixels, vector_bytes),
        None => of_frame(code, slot, view).flag("IS_ROBUST", graph.device.tuning.is_robust),
    }
}

fn of_texture(graph: &Graph, id: ImageId, access: Access) -> Code {
    let (slot, fetch) = (graph.slot(id), graph.device.tuning.fetch);
    let typed = |name: &str| format!("{}{name}", slot.format.type_prefix());
    let code = match access {
        Access::Read => placed(slot, Code::default()).then(glsl!("engine/load.glsl")),
        _ => placed(slot, samples(slot)).then(glsl!("engine/store.glsl")),
    };
    let usage = match access {
        Access::Read if fetch => ImageUse::Sampler { linear: false },
        _ => ImageUse::Declared(access),
    };
    code.flag("FETCH", fetch)
        .constant("FORMAT", slot.format)
        .constant("SAMPLER", typed("sampler2D"))
        .constant("IMAGE", typed("image2D"))
        .constant("TEXEL", typed("vec4"))
        .image("texels", id, usage)
}

fn of_frame(code: Code, slot: &ImageSlot, view: FrameView) -> Code {
    let FrameView { frame, first_channel, .. } = view;
    let channels = slot.desc.layout().channels();
    let planes = [0, 1, 2, 3].map(|k| frame.channel(first_channel + k.min(channels - 1)));
    let each = |number: fn(Plane) -> u64| {
        format!("uvec4({})", planes.map(|plane| number(plane).to_string()).join(", "))
    };
    let unit_is_pixel = frame.packing == Packing::Interleaved && slot.desc.pixel_bytes() <= 4;
    let unit = if unit_is_pixel { slot.desc.pixel_bytes() } else { slot.desc.depth().bytes() };
    let steps = [planes[0].stride, planes[0].element_bytes];
    let is_aligned =
        unit.is_power_of_two() && steps.iter().all(|it| it.is_multiple_of(unit as u64));
    let code = code
        .then(glsl!("engine/frame_load.glsl"))
        .flag("UNIT_IS_PIXEL", unit_is_pixel)
        .constant("UNIT_BYTES", unit)
        .flag("STRADDLES", !is_aligned)
        .flag("HAS_PAIRS", has_pairs(slot))
        .flag("ROWS_ARE_WORDS", planes.iter().all(|it| it.stride.is_multiple_of(4)))
        .constant("ADVANCE", each(|plane| plane.element_bytes))
        .constant("SHIFT_ACROSS", each(|plane| plane.cell.width.ilog2().into()))
        .constant("SHIFT_DOWN", each(|plane| plane.cell.height.ilog2().into()))
        .flag("IS_YUV", frame.as_yuv().is_some())
        .vector("start", planes.map(|plane| plane.start as f64))
        .vector("stride", planes.map(|plane| plane.stride as f64))
        .storage("Words", bound(view, 4), Access::Read);
    let Some(yuv) = frame.as_yuv() else { return code };
    let full_scale = yuv.depth().full_scale().expect("its samples are integers");
    let to_rgb = yuv.decoding(f64::from(1 << yuv.low_bits()) / f64::from(full_scale));
    code.constant("TO_RGB", matrix(to_rgb)).flag("CLAMPS", yuv.clamps)
}

/// Whether it is a frame whose accessors declare `bilinear(place)`.
pub(super) fn has_pairs(slot: &ImageSlot) -> bool {
    slot.desc.depth() == Depth::U8 && is_narrow_frame(slot)
}

fn is_narrow_frame(slot: &ImageSlot) -> bool {
    slot.frame().is_some_and(|FrameView { frame, .. }| {
        let is_one_plane = frame.as_yuv().is_none() && frame.planes().count() == 1;
        is_one_plane && frame.plane(0).element_bytes <= NARROW_TEXEL_BYTES as u64
    })
}

/// Each row is a column of the result.
fn matrix(rows: Affine) -> String {
    format!("mat3x4({})", format!("{rows:?}").replace(['[', ']'], ""))
}

fn of_bundle(code: Code, view: FrameView, access: Access, pixels: u32, vector_bytes: u64) -> Code {
    let plane = view.frame.plane(0);
    let (body, access) = match access {
        Access::Read => (glsl!("engine/bundle_load.glsl"), Access::Read),
        _ => (glsl!("engine/bundle_store.glsl"), Access::ReadWrite),
    };
    code.then(glsl!("engine/bundle.glsl"))
        .then(body)
        .constant("BUNDLE_PIXELS", pixels)
        .constant("PLANES", view.frame.planes().count())
        .constant("VECTOR", ["uint", "uvec2", "uvec4"][vector_bytes.ilog2() as usize - 2])
        .constant("VECTOR_BYTES", vector_bytes)
        .constant("VECTORS", u64::from(pixels) * plane.element_bytes / vector_bytes)
        .uniform("plane_bytes", (plane.size.area() * plane.element_bytes) as f64)
        .storage("Vectors", bound(view, vector_bytes), access)
}

/// Whether it is a frame that kernels write by [`tile_store`], unless they have it in bundles.
pub(super) fn takes_tiles(graph: &Graph, id: ImageId) -> bool {
    graph.device.tuning.shared_memory_is_fast && is_narrow_frame(graph.slot(id))
}

/// Declares `size()`, `store(p, c)` and `end()`, for workgroups that each make such a `tile`.
pub(super) fn tile_store(slot: &ImageSlot, tile: Size) -> Code {
    let view = slot.frame().expect("it is a frame");
    let plane = view.frame.plane(0);
    let tile_bytes = u64::from(tile.width) * plane.element_bytes;
    let is_aligned =
        [plane.start, plane.stride, plane.row_bytes(), tile_bytes].iter().all(|it| it % 4 == 0);
    let row_words = (tile_bytes as u32 + if is_aligned { 0 } else { 3 }).div_ceil(4);
    let columns = row_words.min(GROUP_SIZE);
    placed(slot, samples(slot))
        .then(glsl!("engine/tile_store.glsl"))
        .constant_xy("TILE", tile)
        .constant("PIXEL_BYTES", plane.element_bytes)
        .constant("ROW_WORDS", row_words)
        .constant("COLUMNS", columns)
        .constant("ROWS", GROUP_SIZE / columns)
        .flag("IS_ALIGNED", is_aligned)
        .uniform("start", plane.start as f64)
        .uniform("stride", plane.stride as f64)
        .storage("Words", bound(view, 4), Access::ReadWrite)
}

/// Records kernels that write `image` into the frame `to` a word at a time, however it lies.
pub(super) fn store_by_words(graph: &mut Graph, image: ImageId, to: ImageId) {
    let slot = graph.slot(to).clone();
    let view @ FrameView { frame, first_channel, .. } = slot.frame().expect("it is a frame");
    if let Some(yuv) = frame.as_yuv() {
        return store_yuv(graph, image, &slot, yuv);
    }
    let planes: Vec<(Plane, i32)> = match frame.packing {
        Packing::Interleaved => vec![(frame.plane(0), -(first_channel as i32))],
        _ => frame.planes().skip(first_channel).zip(0..4).collect(),
    };
    for (plane, channel) in planes {
        let code = samples(&slot)
            .then(glsl!("engine/frame_store.glsl"))
            .constant("ROW_STEP", row_step(slot.desc.origin()))
            .constant("COMPACTED", compacted(slot.desc.layout()))
            .uniform("start", plane.start as f64)
            .uniform("stride", plane.stride as f64)
            .uniform("element_bytes", plane.element_bytes as f64)
            .uniform("first_channel", channel)
            .vector("window", slot.window.ends())
            .image("image", image, ImageUse::Load)
            .storage("Words", bound(view, 4), Access::ReadWrite);
        each::below(graph, code, words_of(plane));
    }
}

fn store_yuv(graph: &mut Graph, image: ImageId, to: &ImageSlot, yuv: Yuv) {
    let (view, sample) = (to.frame().expect("it is a frame"), yuv.depth().bytes() as u64);
    for (index, plane) in view.frame.planes().enumerate() {
        let code = Code::new(glsl!("engine/yuv_store.glsl"))
            .constant("PLANE", index)
            .flag("IS_YUYV", yuv.layout == YuvLayout::Yuyv)
            .flag("IS_NV12", yuv.layout == YuvLayout::Nv12)
            .constant_xy("CELL", yuv.chroma_cell())
            .constant("TO_YUV", matrix(yuv.encoding(1.0)))
            .flag("CLAMPS", yuv.clamps)
            .constant("SAMPLE_BITS", 8 * sample)
            .constant("LOW_BITS", yuv.low_bits())
            .constant("GREATEST", (1 << yuv.bits) - 1)
            .uniform("start", (plane.start / sample) as f64)
            .uniform("stride", (plane.stride / sample) as f64)
            .uniform("row_length", (plane.row_bytes() / sample) as f64)
            .uniform("rows", plane.size.height)
            .vector("window", to.window.ends())
            .image("image", image, ImageUse::Load)
            .storage("Words", bound(view, 4), Access::ReadWrite);
        each::below(graph, code, words_of(plane));
    }
}

/// How many words hold a part of it.
fn words_of(plane: Plane) -> u32 {
    let end = plane.start + u64::from(plane.size.height - 1) * plane.stride + plane.row_bytes();
    (end.div_ceil(4) - plane.start / 4) as u32
}

/// The frame's bytes, in whole units.
fn bound(view: FrameView, unit: u64) -> BufferRange {
    BufferRange {
        id: view.buffer,
        offset: 0,
        bytes: view.frame.least_bytes().next_multiple_of(unit),
    }
}

/// Declares `decoded(bits)` and `encoded(c)`.
fn samples(slot: &ImageSlot) -> Code {
    let format = if slot.frame().is_some() { TexelFormat::holding(slot.desc) } else { slot.format };
    let [least, greatest] = format.depth.range().unwrap_or_default();
    Code::new(glsl!("engine/samples.glsl"))
        .flag("IS_FLOAT", format.depth.range().is_none())
        .flag("IS_SIGNED", least < 0)
        .constant("SAMPLE_BITS", 8 * format.depth.bytes())
        .constant("FULL_SCALE", format.full_scale().unwrap_or(0))
        .constant("LEAST", format_args!("({least}.0)"))
        .constant("GREATEST", format_args!("{greatest}u"))
        .constant("CHANNELS", slot.desc.layout().channels())
}

/// Adds `size()` and `held_at(p)`, and the constants that order the channels.
fn placed(slot: &ImageSlot, code: Code) -> Code {
    let (size, window, layout) = (slot.desc.size(), slot.window, slot.desc.layout());
    let top_row = if slot.desc.origin() == Origin::TopLeft { -window.y } else { window.last()[1] };
    // Textures are red first, and one of four channels holds any layout as stages see it.
    let (expanded, compacted) = match slot.frame() {
        None if slot.format.channels == 4 => (normalised(layout), normalised(layout)),
        _ => (expanded(layout), compacted(layout)),
    };
    code.then(glsl!("engine/placement.glsl"))
        .constant("ROW_STEP", row_step(slot.desc.origin()))
        .constant("EXPANDED", expanded)
        .constant("COMPACTED", compacted)
        .vector("placement", [size.width as i32, size.height as i32, -window.x, top_row])
}

pub(super) fn row_step(origin: Origin) -> &'static str {
    if origin == Origin::TopLeft { "1" } else { "(-1)" }
}

/// A pixel `c` with what its layout lacks made up. The compiler then drops the work on channels
/// that are constant or equal.
pub(super) fn normalised(layout: Layout) -> &'static str {
    match (layout.channels(), layout.has_alpha()) {
        (1, _) => "vec4(c.rrr, 1.0)",
        (2, true) => "c.rrra",
        (2, false) => "vec4(c.rg, 0.0, 1.0)",
        (3, _) => "vec4(c.rgb, 1.0)",
        _ => "c",
    }
}

/// The same from a `c` that holds the layout's own channels, in its order.
pub(super) fn expanded(layout: Layout) -> &'static str {
    match layout {
        Layout::GreyAlpha => "c.rrrg",
        Layout::Bgr => "vec4(c.bgr, 1.0)",
        Layout::Bgra => "c.bgra",
        _ => normalised(layout),
    }
}

/// The reverse.
pub(super) fn compacted(layout: Layout) -> &'static str {
    match layout {
        Layout::GreyAlpha => "c.raaa",
        Layout::Bgr | Layout::Bgra => "c.bgra",
        // The compiler cannot know that a store drops the others.
        _ if layout.channels() == 1 => "c.rrrr",
        _ => "c",
    }
}
