//! How much overlap the pieces of an image need, when each is filtered as an image of its own.

use std::collections::HashMap;

use super::prune::drop_unused;
use crate::error::{Result, error};
use crate::ir::{Border, Footprint, Graph, ImageId, Node};
use crate::pixels::Size;

/// The error names an op whose result depends on a pixel's place, or on the whole image.
pub(crate) fn halo(mut graph: Graph) -> Result<Size> {
    drop_unused(&mut graph);
    let mut halos: HashMap<ImageId, Size> = HashMap::new();
    for (label, node) in &graph.nodes {
        let cause = "depends on where a pixel is, or on more than the pixels near it";
        let halo = halo_after(&graph, node, &halos);
        halos.extend([halo.ok_or_else(|| error!(Pipeline, "{label} has no halo: it {cause}"))?]);
    }
    Ok(halos.into_values().fold(Size::default(), widest))
}

/// The image that a node makes and its halo, from the halos of the images before it.
fn halo_after(
    graph: &Graph,
    node: &Node,
    halos: &HashMap<ImageId, Size>,
) -> Option<(ImageId, Size)> {
    let is_placeless = match node {
        Node::Stage(stage) => stage.input.is_some() && !stage.code.traits.is_positioned,
        Node::Command(_) => node.tallied().is_none(),
    };
    let made = node.domain().filter(|_| is_placeless)?;
    let through = |Footprint { image, reach, border }| {
        let is_aligned = graph.desc(image).size() == graph.desc(made).size();
        let radius = reach.radius().filter(|_| is_aligned && border != Border::Wrap)?;
        let before = halos.get(&image).copied().unwrap_or_default();
        Some(Size::new(before.width + radius.width, before.height + radius.height))
    };
    let mut each = node.footprints().into_iter().map(through);
    Some((made, each.try_fold(Size::default(), |all, one| Some(widest(all, one?)))?))
}

fn widest(a: Size, b: Size) -> Size {
    Size::new(a.width.max(b.width), a.height.max(b.height))
}
