//! Which part of each image a part of the result needs.

use std::collections::HashMap;

use crate::ir::{
    Border, Command, Graph, Groups, ImageId, ImageUse, Node, Pattern, Reach, Resource, Stage,
};
use crate::pixels::{Rect, Size};

/// What one node needs of one image.
pub(super) struct Need {
    pub image: ImageId,
    /// `None` if nothing less than the whole image will do, whatever part is wanted.
    pub rect: Option<Rect>,
}

/// Narrows each image's window to what `rect` of `target` needs.
pub(super) fn narrow(graph: &mut Graph, target: ImageId, rect: Rect) {
    graph.images[target.0].window = rect;
    for (_, Need { image, rect }) in trace(graph, target, rect) {
        graph.images[image.0].window = rect.unwrap_or(graph.desc(image).size().into());
    }
}

/// What `rect` of `target` needs, from the last node back, each with its node's label.
/// A need of an image includes those listed before it.
pub(super) fn trace(graph: &Graph, target: ImageId, rect: Rect) -> Vec<(&'static str, Need)> {
    let mut windows = HashMap::from([(target, rect)]);
    let mut traced = Vec::new();
    for (label, node) in graph.nodes.iter().rev() {
        for need in needs(graph, node, &windows) {
            let rect = need.rect.unwrap_or(graph.desc(need.image).size().into());
            let window = windows.entry(need.image).and_modify(|it| *it = union(*it, rect));
            let window = *window.or_insert(rect);
            traced.push((*label, Need { rect: need.rect.and(Some(window)), ..need }));
        }
    }
    traced
}

fn needs(graph: &Graph, node: &Node, windows: &HashMap<ImageId, Rect>) -> Vec<Need> {
    let window = |image: &ImageId| windows.get(image).copied().unwrap_or(graph.slot(*image).window);
    let near = |image: ImageId, wanted: Rect, reach: Reach, border: Border| Need {
        image,
        rect: footprint(wanted, reach, border, graph.desc(image).size()),
    };
    match node {
        Node::Stage(Stage { pattern, code, input, output }) => {
            let (reach, border) = match *pattern {
                Pattern::Point => (Reach::halo(0), Border::Clamp),
                Pattern::Stencil { radius, border } => (Reach::around(radius), border),
                Pattern::Gather { reach, border } => (reach, border),
            };
            let others = code
                .images
                .iter()
                .map(|it| near(it.id, window(output), code.reach(it), Border::Clamp));
            others.chain(input.map(|input| near(input, window(output), reach, border))).collect()
        }
        Node::Command(Command::Dispatch(kernel, Groups::Over { image, halo, .. })) => {
            let others = kernel.code.images.iter().filter(|it| it.id != *image);
            let reach = |usage| {
                if usage == ImageUse::Load { Reach::around(*halo) } else { Reach::Anywhere }
            };
            others.map(|it| near(it.id, window(image), reach(it.usage), Border::Mirror)).collect()
        }
        Node::Command(_) => {
            let whole = |(resource, _)| match resource {
                Resource::Image(image) => Some(Need { image, rect: None }),
                Resource::Buffer(_) => None,
            };
            node.accesses().into_iter().filter_map(whole).collect()
        }
    }
}

/// The pixels of an image of `size` that are read to make `wanted`.
fn footprint(wanted: Rect, reach: Reach, border: Border, size: Size) -> Option<Rect> {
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

fn union(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    let (right, bottom) = (a.last()[0].max(b.last()[0]), a.last()[1].max(b.last()[1]));
    Rect::new(x, y, right.abs_diff(x) + 1, bottom.abs_diff(y) + 1)
}
