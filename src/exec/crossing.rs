//! Moves bytes across the bus while a run's passes keep the rest of the GPU busy.
//!
//! Within one context, drivers take copy commands and kernels in order. But dispatches with no
//! barrier between them run together, so a small kernel carries a share of the bytes beside each pass.

use super::{Executable, Externals, Runtime};
use crate::error::Result;
use crate::gl::{Buffer, Current, Direction};
use crate::pass::{Access, BufferUse, glsl};
use crate::shader::Recipe;

/// A crossing is made of whole `uvec4`s.
pub(crate) const CROSSING_UNIT: usize = 16;

/// A copy of the first `bytes` of a buffer. The passes must touch neither end.
pub(crate) struct Crossing<'a> {
    pub from: &'a Buffer,
    pub to: &'a Buffer,
    pub bytes: u64,
    pub direction: Direction,
}

impl Executable {
    /// As [`run`](Self::run), whose last barrier covers the crossings too.
    pub fn run_beside(
        &mut self,
        runtime: &Runtime,
        gl: &Current,
        externals: &dyn Externals,
        time: f32,
        crossings: &[Crossing],
    ) -> Result<()> {
        let program = runtime.programs.get(gl, &Recipe::Verbatim(glsl!("engine/carry.glsl")))?;
        let (limits, passes) = (runtime.device.limits, self.schedule.passes.len() as u64);
        let unit = limits.storage_alignment.max(CROSSING_UNIT as u64);
        let block = limits.storage_block_bytes / unit * unit;
        self.run_with(gl, externals, time, |index, issue| {
            gl.use_program(&program);
            for Crossing { from, to, bytes, direction } in crossings {
                let groups = match direction {
                    Direction::Up => runtime.device.tuning.groups_up,
                    Direction::Down => runtime.device.tuning.groups_down,
                };
                let share = bytes.div_ceil(passes).next_multiple_of(unit);
                let end = (share * (index as u64 + 1)).min(*bytes);
                for first in (share * index as u64..end).step_by(block as usize) {
                    let part = first..end.min(first + block);
                    gl.bind_range(BufferUse::Storage(Access::Read), 0, from, part.clone());
                    gl.bind_range(BufferUse::Storage(Access::Write), 1, to, part);
                    gl.dispatch([groups, 1, 1]);
                }
            }
            issue()
        })
    }
}
