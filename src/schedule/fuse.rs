//! Groups stages into chains, so that what passes between them never reaches memory.

use std::collections::{HashMap, HashSet};

use super::chain::Chain;
use crate::ir::{Command, ComputeShader, Graph, ImageId, Node, Resource};

/// What becomes one pass.
pub(super) enum Unit<'g> {
    Chain(Chain<'g>),
    Command(&'static str, &'g Command<ComputeShader>),
}

/// Fuses all that it can, finds which images something still reads from memory, and tries again
/// with those cut out, until none is left.
pub(super) fn fuse(graph: &Graph) -> Vec<Unit<'_>> {
    let mut stored = always_stored(graph);
    loop {
        let units = group(graph, &stored);
        let chains = || {
            units.iter().filter_map(|unit| match unit {
                Unit::Chain(chain) => Some(chain),
                Unit::Command(..) => None,
            })
        };
        let fused_away: HashSet<_> =
            chains().flat_map(|chain| &chain.stages[1..]).filter_map(|it| it.input).collect();
        let read = chains().flat_map(|chain| chain.side_reads().chain(chain.input()));
        let missing: Vec<_> = read.filter(|image| fused_away.contains(image)).collect();
        if missing.is_empty() {
            return units;
        }
        stored.extend(missing);
    }
}

/// Images that may not be fused away, or that a whole kernel touches.
fn always_stored(graph: &Graph) -> HashSet<ImageId> {
    let images = (0..graph.images.len()).map(ImageId);
    let mut stored: HashSet<_> = images.filter(|&id| !graph.slot(id).is_fusable).collect();
    for (_, node) in graph.nodes.iter().filter(|it| matches!(it.1, Node::Command(_))) {
        stored.extend(node.accesses().iter().filter_map(|(resource, _)| match resource {
            Resource::Image(id) => Some(*id),
            Resource::Buffer(_) => None,
        }));
    }
    stored
}

/// A chain runs where its last stage stood, when all that any of its stages reads is ready.
fn group<'g>(graph: &'g Graph, stored: &HashSet<ImageId>) -> Vec<Unit<'g>> {
    let mut units: Vec<Option<Unit>> = Vec::new();
    let mut open_ends: HashMap<ImageId, usize> = HashMap::new();
    for (label, node) in &graph.nodes {
        let stage = match node {
            Node::Stage(stage) => stage,
            Node::Command(command) => {
                units.push(Some(Unit::Command(label, command)));
                continue;
            }
        };
        let earlier = stage.input.and_then(|input| open_ends.remove(&input)).and_then(|index| {
            units[index].take_if(|it| matches!(it, Unit::Chain(it) if it.accepts(graph, stage)))
        });
        let chain = match earlier {
            Some(Unit::Chain(mut chain)) => {
                chain.push(label, stage);
                chain
            }
            _ => Chain::new(label, stage),
        };
        // A stage that may write more than its result must keep its place among the others.
        let writes = node.accesses().iter().filter(|(_, access)| access.writes()).count();
        if !stored.contains(&stage.output) && writes == 1 {
            open_ends.insert(stage.output, units.len());
        }
        units.push(Some(Unit::Chain(chain)));
    }
    units.into_iter().flatten().collect()
}
