//! Runs GLSL that defines `void each(uint index)`, once for each index of a span.

use crate::ir::{Access, BufferRange, Code, GROUP_SIZE, Graph, Groups, glsl};

/// Three words of workgroups, one of padding, and the span's two ends.
const LAUNCH_BYTES: u64 = 32;

/// For `0..count`.
pub(crate) fn below(graph: &mut Graph, code: Code, count: u32) {
    let groups = count.div_ceil(GROUP_SIZE);
    let rows = groups / graph.device.limits.groups + 1;
    let code = with_main(code, false).vector("tf_span", [0, count]);
    graph.dispatch(code, Groups::Count([groups.div_ceil(rows), rows, 1]));
}

/// For one of the consecutive spans that start at 0 and whose `ends` only the GPU knows.
/// No index reaches `capacity`.
pub(crate) fn in_span(
    graph: &mut Graph,
    code: Code,
    ends: BufferRange,
    number: u32,
    capacity: u32,
) {
    let launch = graph.buffer(LAUNCH_BYTES);
    let prepare = Code::new(glsl!("compute/span.glsl"))
        .storage("Ends", ends, Access::Read)
        .storage("Launch", launch, Access::Write)
        .uniform("number", number)
        .uniform("capacity", capacity)
        .uniform("most_groups", graph.device.limits.groups);
    graph.dispatch(prepare, Groups::Count([1; 3]));
    let code = with_main(code, true).storage("tf_Launch", launch, Access::Read);
    graph.dispatch(code, Groups::Indirect(launch));
}

fn with_main(code: Code, is_indirect: bool) -> Code {
    code.then(glsl!("compute/each.glsl")).flag("TF_IS_INDIRECT", is_indirect)
}
