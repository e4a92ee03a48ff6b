//! Has kernels fill large buffers, which NVIDIA's driver does at a hundredth of their speed.

use std::mem;

use crate::compute::each;
use crate::ir::{Access, Code, Command, Graph, Node, glsl};

/// The driver fills less than this in the time that a dispatch takes to start.
const LEAST_BYTES: u64 = 64 << 10;

pub(super) fn replace_large(graph: &mut Graph) {
    let most_bytes = graph.device.limits.storage_block_bytes;
    for (label, node) in mem::take(&mut graph.nodes) {
        match node {
            Node::Command(Command::Fill(range, word))
                if range.offset == 0 && (LEAST_BYTES..=most_bytes).contains(&range.bytes) =>
            {
                let code = Code::new(glsl!("engine/fill.glsl")).uniform("word", word);
                graph.label = label;
                let words = (range.bytes / 4) as u32;
                each::below(graph, code.storage("Words", range, Access::Write), words);
            }
            _ => graph.nodes.push((label, node)),
        }
    }
}
