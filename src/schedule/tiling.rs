//! Cuts a graph whose images are too large into graphs that each make one tile.

use std::collections::HashSet;

use super::prune::drop_unused;
use super::window::{Need, narrow, trace};
use crate::error::{Result, ensure};
use crate::ir::{Access, BufferId, BufferRole, Graph, ImageId, ImageRole, Node, Resource};
use crate::pixels::{Rect, Size};

/// No texture of a tile is larger. Drivers refuse far less than their largest side suggests.
pub(crate) const MOST_TEXTURE_BYTES: u64 = 3 << 29;

/// Each phase does the work of the earlier ones again, so the cost grows with the square of this.
const MOST_TALLIES: usize = 32;

/// A histogram must see every tile before any tile can use it, so the work is done in phases.
/// Each output is a phase too.
pub(crate) struct Tiling {
    phases: Vec<Phase>,
    /// The external buffers in which the tiles' counts add up: the index and the size of each.
    pub tallies: Vec<(usize, u64)>,
}

struct Phase {
    graph: Graph,
    /// The images whose tiles it goes through. Without any it runs once.
    targets: Vec<ImageId>,
    side: u32,
}

impl Tiling {
    /// Tiles have at most this `side`. Each of `outputs` is the images that hold its bands.
    /// The error names an op that cannot be tiled.
    pub fn new(mut graph: Graph, outputs: &[Vec<ImageId>], side: u32) -> Result<Self> {
        drop_unused(&mut graph);
        let nodes = std::mem::take(&mut graph.nodes);
        let tallied = nodes.iter().filter(|(_, node)| node.tallied().is_some());
        let count = tallied.clone().count();
        ensure!(
            count <= MOST_TALLIES,
            Limit,
            "a pipeline in tiles may take at most {MOST_TALLIES} histograms, and this takes {count}"
        );
        let kept: HashSet<BufferId> = tallied.flat_map(|(_, node)| written_buffers(node)).collect();
        let mut tallies = Vec::new();
        for id in &kept {
            // Beyond the index of any port.
            let index = usize::MAX - id.0;
            graph.buffers[id.0].role = BufferRole::External(index);
            tallies.push((index, graph.buffers[id.0].bytes));
        }

        let (mut phases, mut last_nodes) = (Vec::new(), vec![Vec::new(); outputs.len()]);
        for (label, node) in nodes {
            let is_made = |images: &Vec<_>| node.domain().is_some_and(|it| images.contains(&it));
            if let Some(output) = outputs.iter().position(is_made) {
                last_nodes[output].push((label, node));
            } else if written_buffers(&node).iter().any(|id| kept.contains(id)) {
                let targets = Vec::from_iter(node.tallied());
                phases.push(Phase::new(&graph, vec![(label, node)], targets, side)?);
            } else {
                graph.nodes.push((label, node));
            }
        }
        for (nodes, targets) in last_nodes.into_iter().zip(outputs) {
            phases.push(Phase::new(&graph, nodes, targets.clone(), side)?);
        }
        Ok(Self { phases, tallies })
    }

    /// What to run, in order. The windows of each graph's ports say what it needs.
    pub fn graphs(&self) -> impl Iterator<Item = Graph> {
        self.phases.iter().flat_map(|phase| {
            let tiles = phase.tiles().map(move |tile| {
                let mut graph = phase.graph.clone();
                narrow(&mut graph, &phase.targets, tile);
                graph
            });
            tiles.chain(phase.targets.is_empty().then(|| phase.graph.clone()))
        })
    }
}

impl Phase {
    /// The work of `before` that `last` needs, and then `last`.
    fn new(
        before: &Graph,
        last: Vec<(&'static str, Node)>,
        targets: Vec<ImageId>,
        most_side: u32,
    ) -> Result<Self> {
        let mut graph = before.clone();
        graph.nodes.extend(last);
        drop_unused(&mut graph);
        let side = most_side.min(graph.device.limits.texture_side);
        let mut phase = Self { graph, targets, side };
        // A tile of a much reduced image may need more of the input than a texture holds.
        loop {
            let Self { graph, targets, side } = &phase;
            let mut needs = phase.tiles().flat_map(|tile| trace(graph, targets, tile));
            let checked = needs.try_for_each(|(label, need)| fits(graph, label, &need, most_side));
            drop(needs);
            match checked {
                Ok(()) => return Ok(phase),
                Err(refusal) if *side == 1 => return Err(refusal),
                Err(_) => {
                    let Size { width, height } = phase.size();
                    phase.side = phase.side.min(width.max(height)).div_ceil(2);
                }
            }
        }
    }

    fn size(&self) -> Size {
        self.targets.first().map(|&image| self.graph.desc(image).size()).unwrap_or_default()
    }

    fn tiles(&self) -> impl Iterator<Item = Rect> + use<> {
        // Two pixels that share their chroma must be in one tile.
        let frame = self.targets.first().and_then(|&image| self.graph.slot(image).frame());
        let unit = if frame.is_some_and(|view| view.frame.as_yuv().is_some()) { 2 } else { 1 };
        let (size, side) = (self.size(), (self.side / unit).max(1) * unit);
        let starts = move |length: u32| (0..length as i32).step_by(side as usize);
        starts(size.height).flat_map(move |y| {
            starts(size.width).map(move |x| Rect::new(x, y, side, side).cut_to(size))
        })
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

fn written_buffers(node: &Node) -> Vec<BufferId> {
    let written = |(resource, access): (Resource, Access)| match resource {
        Resource::Buffer(id) if access.writes() => Some(id),
        _ => None,
    };
    node.accesses().into_iter().filter_map(written).collect()
}
