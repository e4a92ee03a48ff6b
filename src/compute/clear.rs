//! Zeroes a buffer that may be large. NVIDIA's driver fills one at a hundredth of a kernel's speed.

use super::each;
use crate::ir::{Access, BufferRange, Code, Command, Graph, glsl};

/// The driver fills less than this in the time that a dispatch takes to start.
const LEAST_KERNEL_BYTES: u64 = 64 << 10;

/// It is not for a size that a slider sets, which would compile the kernel in mid-drag.
pub(crate) fn clear(graph: &mut Graph, range: BufferRange) {
    if !(LEAST_KERNEL_BYTES..=graph.device.limits.storage_block_bytes).contains(&range.bytes) {
        return graph.command(Command::Fill(range, 0));
    }
    let code = Code::new(glsl!("compute/clear.glsl")).storage("Words", range, Access::Write);
    each::below(graph, code, (range.bytes / 4) as u32);
}
