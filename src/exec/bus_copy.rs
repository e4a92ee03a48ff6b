//! Moves bytes across the bus while a run's passes keep the rest of the GPU busy.
//!
//! Within one context, drivers take copy commands and kernels in order. But dispatches with no
//! barrier between them run together, so a small kernel carries some of the bytes beside each pass.

use std::ops::Range;

use super::{Executable, Run, Runtime};
use crate::error::Result;
use crate::gl::{Buffer, Current, Direction};
use crate::ir::{Access, BufferUse, Device, glsl};
use crate::shader::Recipe;

/// A copy of the first `bytes` of a buffer, in whole vectors. The passes must touch neither end.
pub(crate) struct BusCopy<'a> {
    pub from: &'a Buffer,
    pub to: &'a Buffer,
    pub bytes: u64,
    pub direction: Direction,
}

impl BusCopy<'_> {
    /// Starts to copy `part`, which begins where a storage range may. No barrier follows.
    pub(super) fn start(&self, runtime: &Runtime, gl: &Current, part: Range<u64>) -> Result<()> {
        let Device { limits, tuning, .. } = &runtime.device;
        let groups = match self.direction {
            Direction::Up => tuning.groups_up,
            Direction::Down => tuning.groups_down,
        };
        let program = runtime.program(gl, &Recipe::Verbatim(glsl!("engine/bus_copy.glsl")))?;
        gl.use_program(&program);
        let block =
            limits.storage_block_bytes / runtime.vector_alignment() * runtime.vector_alignment();
        for first in part.clone().step_by(block as usize) {
            let range = first..part.end.min(first + block);
            gl.bind_range(BufferUse::Storage(Access::Read), 0, self.from, range.clone());
            gl.bind_range(BufferUse::Storage(Access::Write), 1, self.to, range);
            gl.dispatch([groups, 1, 1]);
        }
        Ok(())
    }
}

impl Executable {
    /// As [`run`](Self::run), whose last barrier covers the copies too.
    pub fn run_with_copies(&mut self, run: Run, copies: &[BusCopy]) -> Result<()> {
        let Run { runtime, gl, .. } = run;
        let (passes, unit) = (self.schedule().passes.len() as u64, runtime.vector_alignment());
        self.run_with(run, |index, issue| {
            for copy in copies {
                let share = copy.bytes.div_ceil(passes).next_multiple_of(unit);
                let first = share * index as u64;
                copy.start(runtime, gl, first..copy.bytes.min(first + share))?;
            }
            issue()
        })
    }
}
