//! Removes work that nothing needs.

use std::collections::HashSet;

use crate::ir::{BufferRole, Command, Graph, ImageId, ImageRole, ImageUse, Node, Resource, Stage};

/// Keeps the nodes that lead to something that outlives the run.
pub(super) fn drop_unused(graph: &mut Graph) {
    let outlives = |resource: Resource| match resource {
        Resource::Image(id) => graph.images[id.0].role != ImageRole::Temporary,
        Resource::Buffer(id) => graph.buffers[id.0].role != BufferRole::Temporary,
    };
    let mut needed = HashSet::new();
    graph.nodes.reverse();
    graph.nodes.retain(|(_, node)| {
        let accesses = node.accesses();
        let mut written = accesses.iter().filter(|(_, access)| access.writes());
        let keep = written.any(|&(resource, _)| outlives(resource) || needed.contains(&resource));
        if keep {
            needed.extend(accesses.iter().filter(|it| it.1.reads()).map(|it| it.0));
        }
        keep
    });
    graph.nodes.reverse();
}

/// Where a kernel stores a temporary only for it to be copied, has it store to the copy instead.
pub(super) fn drop_final_copies(graph: &mut Graph) {
    for index in (0..graph.nodes.len()).rev() {
        let Some((from, to)) = plain_copy(graph, &graph.nodes[index].1) else { continue };
        let touches = |node: &Node| node.accesses().iter().any(|it| it.0 == Resource::Image(from));
        let users: Vec<_> =
            (0..graph.nodes.len()).filter(|&at| touches(&graph.nodes[at].1)).collect();
        let [writer, _] = users[..] else { continue };
        let Node::Command(Command::Dispatch(kernel, _)) = &mut graph.nodes[writer].1 else {
            continue;
        };
        let mut bindings = kernel.code.images.iter_mut().filter(|binding| binding.id == from);
        if let (Some(binding), None) = (bindings.next(), bindings.next())
            && binding.usage == ImageUse::Store
        {
            binding.id = to;
            graph.nodes.remove(index);
        }
    }
}

fn plain_copy(graph: &Graph, node: &Node) -> Option<(ImageId, ImageId)> {
    let Node::Stage(stage @ Stage { input: Some(from), output, .. }) = node else { return None };
    let (source, target) = (graph.slot(*from), graph.slot(*output));
    let alike = source.desc.layout() == target.desc.layout() && source.window == target.window;
    let is_needless = source.is_fusable && target.frame().is_none();
    (stage.is_copy() && is_needless && alike).then_some((*from, *output))
}
