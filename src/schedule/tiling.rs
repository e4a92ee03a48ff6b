//! Cuts a graph whose images are too large into graphs that each make one tile.

use std::collections::HashSet;

use super::prune::drop_unused;
use super::window::{Need, narrow, trace};
use crate::error::{Result, ensure};
use crate::ir::{
    BufferId, BufferRole, Command, Graph, Groups, ImageId, ImageRole, ImageUse, Node, Resource,
};
use crate::pixels::{Rect, Size};

/// No texture of a tile is larger. Drivers refuse far less than their largest side suggests.
pub(crate) const MOST_TEXTURE_BYTES: u64 = 3 << 29;

/// A histogram must see every tile before any tile can use it, so the work is done in phases.
pub(crate) struct Tiling {
    phases: Vec<Phase>,
    /// The sizes of the external buffers in which the tiles' counts add up.
    pub tallies: Vec<u64>,
}

struct Phase {
    graph: Graph,
    /// The image whose tiles it goes through, and their side. Without one it runs once.
    tiles: Option<(ImageId, u32)>,
}

impl Tiling {
    /// Tiles of `output` have at most this `side`. The error names an op that cannot be tiled.
    pub fn new(mut graph: Graph, output: ImageId, side: u32) -> Result<Self> {
        drop_unused(&mut graph);
        let nodes = std::mem::take(&mut graph.nodes);
        let tallied = nodes.iter().filter(|(_, node)| tallied_image(node).is_some());
        let kept: HashSet<BufferId> = tallied.flat_map(|(_, node)| written_buffers(node)).collect();
        let mut tallies = Vec::new();
        for id in &kept {
            graph.buffers[id.0].role = BufferRole::External(tallies.len());
            tallies.push(graph.buffers[id.0].bytes);
        }

        let mut phases = Vec::new();
        for (label, node) in nodes {
            let ends_phase = written_buffers(&node).iter().any(|id| kept.contains(id));
            let image = tallied_image(&node);
            graph.nodes.push((label, node));
            if ends_phase {
                phases.push(Phase::new(graph.clone(), image, side)?);
                graph.nodes.pop();
            }
        }
        phases.push(Phase::new(graph, Some(output), side)?);
        Ok(Self { phases, tallies })
    }

    /// What to run, in order. The windows of each graph's external images say what it needs.
    pub fn graphs(&self) -> impl Iterator<Item = Graph> {
        self.phases.iter().flat_map(|phase| {
            let tiles = phase.tiles.iter().flat_map(move |&(image, side)| {
                tiles(phase.graph.desc(image).size(), side).map(move |tile| {
                    let mut graph = phase.graph.clone();
                    narrow(&mut graph, image, tile);
                    graph
                })
            });
            tiles.chain(phase.tiles.is_none().then(|| phase.graph.clone()))
        })
    }
}

impl Phase {
    fn new(mut graph: Graph, image: Option<ImageId>, most_side: u32) -> Result<Self> {
        drop_unused(&mut graph);
        let Some(image) = image else { return Ok(Self { graph, tiles: None }) };
        let size = graph.desc(image).size();
        let mut side = most_side.min(graph.device.limits.texture_side);
        // A tile of a much reduced image may need more of the input than a texture holds.
        loop {
            let checked = tiles(size, side)
                .flat_map(|tile| trace(&graph, image, tile))
                .try_for_each(|(label, need)| fits(&graph, label, &need, most_side));
            match checked {
                Ok(()) => return Ok(Self { graph, tiles: Some((image, side)) }),
                Err(refusal) if side == 1 => return Err(refusal),
                Err(_) => side = side.min(size.width.max(size.height)).div_ceil(2),
            }
        }
    }
}

/// Needing a whole image is no obstacle if it is as small as a tile, as a watermark is.
fn fits(graph: &Graph, label: &str, need: &Need, tile_side: u32) -> Result<()> {
    let (slot, most) = (graph.slot(need.image), graph.device.limits.texture_side);
    let has_feedback = matches!(slot.role, ImageRole::Previous(_));
    ensure!(!has_feedback, Limit, "{label} cannot be tiled: it feeds on its own previous frame");
    let window = need.rect.map_or(slot.desc.size(), Rect::size);
    let side = window.width.max(window.height);
    let is_local = need.rect.is_some() || side <= tile_side;
    ensure!(is_local, Limit, "{label} cannot be tiled: it needs a whole image at once");
    let fits = side <= most && window.area() * slot.format.bytes() as u64 <= MOST_TEXTURE_BYTES;
    ensure!(fits, Limit, "{label} cannot be tiled: one pixel needs a piece of {window}");
    Ok(())
}

fn tiles(size: Size, side: u32) -> impl Iterator<Item = Rect> {
    let starts = move |length: u32| (0..length as i32).step_by(side as usize);
    starts(size.height).flat_map(move |y| {
        starts(size.width).map(move |x| Rect::new(x, y, side, side).cut_to(size))
    })
}

/// The image that a kernel goes over without storing to it.
fn tallied_image(node: &Node) -> Option<ImageId> {
    let Node::Command(Command::Dispatch(kernel, Groups::Over { image, .. })) = node else {
        return None;
    };
    kernel.code.images.iter().all(|it| it.usage == ImageUse::Load).then_some(*image)
}

fn written_buffers(node: &Node) -> Vec<BufferId> {
    let written = |(resource, access): (Resource, crate::ir::Access)| match resource {
        Resource::Buffer(id) if access.writes() => Some(id),
        _ => None,
    };
    node.accesses().into_iter().filter_map(written).collect()
}
