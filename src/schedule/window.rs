//! Which part of each image a part of the result needs.

use std::collections::HashMap;

use crate::ir::{Border, Footprint, Graph, ImageId, ImageRole, Reach};
use crate::pixels::{Rect, Size};

/// What one node needs of one image.
pub(super) struct Need {
    pub image: ImageId,
    /// `None` if nothing less than the whole image will do, whatever part is wanted.
    pub rect: Option<Rect>,
}

/// Narrows each image's window to what `rect` of the `targets` needs. A frame then holds just its
/// window, with no padding.
pub(super) fn narrow(graph: &mut Graph, targets: &[ImageId], rect: Rect) {
    let mut windows: HashMap<_, _> = targets.iter().map(|&target| (target, rect)).collect();
    for (_, Need { image, rect }) in trace(graph, targets, rect) {
        windows.insert(image, rect.unwrap_or(graph.desc(image).size().into()));
    }
    // The bands of a frame lie in one buffer, and so share a window.
    let mut frames = HashMap::new();
    for (image, window) in windows {
        graph.images[image.0].window = window;
        if let Some(view) = graph.slot(image).frame() {
            let is_yuv = view.frame.as_yuv().is_some();
            let window =
                if is_yuv { whole_chroma(window, view.frame.image().size()) } else { window };
            frames.entry(view.buffer).and_modify(|it| *it = window.union(*it)).or_insert(window);
        }
    }
    for slot in &mut graph.images {
        if let ImageRole::Frame(view) = &mut slot.role
            && let Some(&window) = frames.get(&view.buffer)
        {
            (slot.window, view.frame) = (window, view.frame.packed(window.size()));
            graph.buffers[view.buffer.0].bytes = view.frame.least_bytes();
        }
    }
}

/// `window`, grown to start at an even column and row.
fn whole_chroma(window: Rect, size: Size) -> Rect {
    window.union(Rect::new(window.x & !1, window.y & !1, 1, 1)).cut_to(size)
}

/// What `rect` of the `targets` needs, from the last node back, each with its node's label.
/// A need of an image includes those listed before it.
pub(super) fn trace(graph: &Graph, targets: &[ImageId], rect: Rect) -> Vec<(&'static str, Need)> {
    let mut windows: HashMap<_, _> = targets.iter().map(|&target| (target, rect)).collect();
    let mut traced = Vec::new();
    for (label, node) in graph.nodes.iter().rev() {
        let window_of = |image| windows.get(&image).copied().unwrap_or(graph.slot(image).window);
        let made = node.domain().map(window_of);
        for Footprint { image, reach, border } in node.footprints() {
            let size = graph.desc(image).size();
            let needed = made.and_then(|made| pixels_read(made, reach, border, size));
            let rect = needed.unwrap_or(size.into());
            let window =
                *windows.entry(image).and_modify(|it| *it = it.union(rect)).or_insert(rect);
            traced.push((*label, Need { image, rect: needed.and(Some(window)) }));
        }
    }
    traced
}

/// The pixels of an image of `size` that are read to make `wanted`.
fn pixels_read(wanted: Rect, reach: Reach, border: Border, size: Size) -> Option<Rect> {
    let [across, down] = reach.bounds(wanted)?;
    let span = |[from, to]: [f64; 2], limit: u32| {
        let (first, last) = (from.floor(), to.ceil() - 1.0);
        let end = f64::from(limit) - 1.0;
        let (first, last) = match border {
            Border::Wrap if first < 0.0 || last > end => (0.0, end),
            Border::Mirror => (first.min(2.0 * end - last), last.max(-first)),
            _ => (first, last),
        };
        let (first, last) = (first.clamp(0.0, end), last.max(first).clamp(0.0, end));
        (first as i32, (last - first) as u32 + 1)
    };
    let (x, width) = span(across, size.width);
    let (y, height) = span(down, size.height);
    Some(Rect { x, y, width, height })
}
