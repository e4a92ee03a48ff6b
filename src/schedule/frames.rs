//! Puts a texture between a frame in a buffer and the kernels that cannot use it where it lies.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::access::{WIDEST_VECTOR, store_by_words, takes_tiles};
use super::bundle::Bundle;
use super::tile::Tile;
use crate::ir::{
    Border, BufferRange, Code, Command, FrameView, Graph, ImageId, ImageRole, ImageSlot, Node,
    Pattern, Reach,
};
use crate::pixels::{Origin, Plane, Rect};

/// An oversized frame goes through a temporary in strips of at most this size.
const MOST_STRIP_BYTES: u64 = 32 << 20;

/// Afterwards only a copy writes a frame. The copy fuses with what is before it, if it can.
pub(super) fn add_staging(graph: &mut Graph) {
    let mut staged: Vec<_> = wanted_as_textures(graph).into_iter().collect();
    staged.retain(|&image| graph.slot(image).frame().is_some());
    staged.sort_by_key(|image| image.0);
    let nodes = mem::take(&mut graph.nodes);
    graph.label = "";
    for image in staged {
        // The readers keep the id, which now stands for the texture.
        let frame = duplicate(graph, image, |_| ());
        graph.images[image.0].role = ImageRole::Temporary;
        read_frame(graph, frame, image);
    }
    for (label, mut node) in nodes {
        let mut written = None;
        if let Node::Stage(stage) = &mut node
            && graph.slot(stage.output).frame().is_some()
        {
            let texture = duplicate(graph, stage.output, |slot| {
                (slot.role, slot.is_fusable) = (ImageRole::Temporary, true);
            });
            written = Some((texture, mem::replace(&mut stage.output, texture)));
        }
        graph.nodes.push((label, node));
        if let Some((texture, frame)) = written {
            write_frame(graph, texture, frame);
        }
    }
}

/// The images that are too large to bind, that GLSL takes as textures, or whose pixels are read so
/// often that a texture's cache and its conversions pay for the copy.
fn wanted_as_textures(graph: &Graph) -> HashSet<ImageId> {
    let (mut wanted, mut read_often) = (HashSet::new(), HashSet::new());
    // The radius of the stencil that reads an image, at once or after per-pixel stages.
    let mut next_radii = HashMap::new();
    let tuning = &graph.device.tuning;
    let loads_are_fast = tuning.fetch;
    for (_, node) in graph.nodes.iter().rev() {
        let images = node.footprints().into_iter().map(|footprint| footprint.image);
        wanted.extend(images.clone().filter(|&image| is_oversized(graph, image)));
        match node {
            Node::Stage(stage) => {
                let may_fuse = graph.slot(stage.output).is_fusable;
                let next_radius = next_radii.get(&stage.output).copied().filter(|_| may_fuse);
                let (reads_once, radius) = match stage.pattern {
                    Pattern::Point => {
                        (!(may_fuse && read_often.contains(&stage.output)), next_radius)
                    }
                    Pattern::Gather { .. } => {
                        let traits = stage.code.traits;
                        (traits.cooperates || traits.streams && loads_are_fast, None)
                    }
                    Pattern::Stencil { radius, border } => {
                        let size = graph.desc(stage.output).size();
                        let tile = |next| Tile::fused(&graph.device, &[radius, next], true, size);
                        // In a fused tile, the invocations of a stencil that reads sideways lie
                        // one above another, and in a buffer such pixels are far apart.
                        let strides = radius.width > 0 && next_radius.and_then(tile).is_some();
                        let is_small = radius.width.max(radius.height) <= tuning.frame_radius;
                        let joins = Some(radius).filter(|_| border != Border::Wrap);
                        (loads_are_fast && is_small && !strides, joins)
                    }
                };
                next_radii.extend(stage.input.zip(radius));
                read_often.extend(images.filter(|_| !reads_once));
                let is_in_place = |it: &_| stage.code.reach(it) == Reach::halo(0);
                let others = stage.code.images.iter().filter(|it| !is_in_place(it));
                wanted.extend(others.map(|binding| binding.id));
            }
            _ if node.tallied().is_some() && loads_are_fast => {}
            Node::Command(_) => wanted.extend(images),
        }
    }
    read_often.retain(|&image| {
        let window = graph.slot(image).window;
        window.width.max(window.height) <= graph.device.limits.texture_side
    });
    &wanted | &read_often
}

fn read_frame(graph: &mut Graph, frame: ImageId, texture: ImageId) {
    if !is_oversized(graph, frame) {
        return graph.point_into(frame, texture, Code::default());
    }
    for (strip, parts) in strips(graph, frame) {
        parts.iter().for_each(|&(from, to)| graph.command(Command::Copy { from, to }));
        graph.point_into(strip, texture, Code::default());
    }
}

fn write_frame(graph: &mut Graph, texture: ImageId, frame: ImageId) {
    if is_oversized(graph, frame) {
        for (strip, parts) in strips(graph, frame) {
            if Bundle::of(graph.slot(strip)).is_none() {
                // Padding and other bands must come back as they were.
                parts.iter().for_each(|&(from, to)| graph.command(Command::Copy { from, to }));
            }
            write_frame(graph, texture, strip);
            parts.iter().for_each(|&(to, from)| graph.command(Command::Copy { from, to }));
        }
        graph.images[texture.0].is_fusable = false;
    } else if Bundle::of(graph.slot(frame)).is_some() || takes_tiles(graph, frame) {
        graph.point_into(texture, frame, Code::default());
    } else {
        store_by_words(graph, texture, frame);
    }
}

/// Whether it is a frame that can be bound only in strips, and has the rows to make them.
fn is_oversized(graph: &Graph, image: ImageId) -> bool {
    let slot = graph.slot(image);
    let bytes = slot.frame().map_or(0, |view| view.frame.least_bytes());
    bytes.next_multiple_of(WIDEST_VECTOR) > graph.device.limits.storage_block_bytes
        && slot.window.height > 2
}

/// Frames in temporaries that each hold some rows of `image`, and for each plane of each, its
/// bytes in the whole frame and in the temporary.
fn strips(graph: &mut Graph, image: ImageId) -> Vec<(ImageId, Vec<(BufferRange, BufferRange)>)> {
    let slot = graph.slot(image).clone();
    let (view, window) = (slot.frame().expect("it is a frame"), slot.window);
    let room = MOST_STRIP_BYTES.min(graph.device.limits.storage_block_bytes) - WIDEST_VECTOR;
    let most_rows = room / view.frame.planes().map(|plane| plane.stride).sum::<u64>();
    // Chroma rows start at even rows.
    let most_rows = most_rows.max(2) as u32 / 2 * 2;
    let strip = |first: u32| {
        let height = most_rows.min(window.height - first);
        let is_top_down = slot.desc.origin() == Origin::TopLeft;
        let top = if is_top_down { first } else { window.height - first - height } as i32;
        let frame = view.frame.with_height(height);
        let buffer = graph.buffer(frame.least_bytes().next_multiple_of(WIDEST_VECTOR));
        let part = |(whole, own): (Plane, Plane)| {
            let mut rows = view.frame.rows_in(whole, Rect::new(0, top, window.width, height));
            let first = rows.next().unwrap_or_default();
            let bytes = (rows.next_back().map_or(first.end, |last| last.end) - first.start) as u64;
            let in_whole = BufferRange { id: view.buffer, offset: first.start as u64, bytes };
            (in_whole, BufferRange { offset: own.start, bytes, ..buffer })
        };
        let parts = view.frame.planes().zip(frame.planes()).map(part).collect();
        let strip = duplicate(graph, image, |slot| {
            slot.role = ImageRole::Frame(FrameView { frame, buffer: buffer.id, ..view });
            slot.window = Rect { y: window.y + top, height, ..window };
        });
        (strip, parts)
    };
    (0..window.height).step_by(most_rows as usize).map(strip).collect()
}

fn duplicate(graph: &mut Graph, image: ImageId, change: impl FnOnce(&mut ImageSlot)) -> ImageId {
    let mut slot = graph.slot(image).clone();
    change(&mut slot);
    graph.images.push(slot);
    ImageId(graph.images.len() - 1)
}
