//! How much overlap the pieces of an image need, when each is filtered as an image of its own.

use std::collections::HashMap;

use super::prune::drop_unused;
use crate::error::{Result, error};
use crate::ir::{Border, Command, Graph, Groups, ImageUse, Node, Pattern, Reach, Resource};
use crate::pixels::Size;
use crate::shader::mentions;

/// The error names an op whose result depends on a pixel's place, or on the whole image.
pub(crate) fn halo(mut graph: Graph) -> Result<Size> {
    drop_unused(&mut graph);
    let mut halos: HashMap<Resource, Size> = HashMap::new();
    let widest = |a: Size, b: Size| Size::new(a.width.max(b.width), a.height.max(b.height));
    for (label, node) in &graph.nodes {
        let cause = "depends on where a pixel is, or on more than the pixels near it";
        let radius = radius(&graph, node)
            .ok_or_else(|| error!(Pipeline, "{label} has no halo: it {cause}"))?;
        let accesses = node.accesses();
        let read = accesses.iter().filter_map(|(resource, _)| halos.get(resource).copied());
        let before = read.fold(Size::default(), widest);
        let after = Size::new(before.width + radius.width, before.height + radius.height);
        halos.extend(accesses.iter().filter(|it| it.1.writes()).map(|it| (it.0, after)));
    }
    Ok(halos.into_values().fold(Size::default(), widest))
}

fn radius(graph: &Graph, node: &Node) -> Option<Size> {
    let stage = match node {
        Node::Stage(stage) => stage,
        Node::Command(Command::Dispatch(kernel, Groups::Over { halo, .. })) => {
            return kernel
                .code
                .images
                .iter()
                .any(|it| it.usage == ImageUse::Store)
                .then_some(*halo);
        }
        Node::Command(_) => return None,
    };
    let is_local = graph.desc(stage.input?).size() == graph.desc(stage.output).size()
        && stage.code.images.iter().all(|it| it.usage == ImageUse::SamePixel)
        && !stage.code.sources.iter().any(|source| mentions(&source.text, &["tf_position"]));
    match stage.pattern {
        _ if !is_local => None,
        Pattern::Point => Some(Size::default()),
        Pattern::Stencil { border: Border::Wrap, .. }
        | Pattern::Gather { border: Border::Wrap, .. } => None,
        Pattern::Stencil { radius, .. } => Some(radius),
        Pattern::Gather {
            reach: Reach::Near { scale: [1.0, 1.0], offset: [0.0, 0.0], margin },
            ..
        } => Some(Size::new(margin[0].ceil() as u32, margin[1].ceil() as u32)),
        Pattern::Gather { .. } => None,
    }
}
