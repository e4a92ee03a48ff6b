//! Moves bytes across the bus while a run's passes keep the rest of the GPU busy.
//!
//! Within one context, drivers take copy commands and kernels in order. But dispatches with no
//! barrier between them run together, so a small kernel carries some of the bytes beside each pass.

use std::ops::Range;

use super::{Executable, Externals, Runtime};
use crate::error::Result;
use crate::gl::{Buffer, Current, Direction};
use crate::pass::{Access, BufferUse, Device, Limits, glsl};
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

impl Crossing<'_> {
    /// Starts to copy `part`, which begins where a storage range may. No barrier follows.
    pub(super) fn carry(&self, runtime: &Runtime, gl: &Current, part: Range<u64>) -> Result<()> {
        let Device { limits, tuning, .. } = &runtime.device;
        let groups = match self.direction {
            Direction::Up => tuning.groups_up,
            Direction::Down => tuning.groups_down,
        };
        let program = runtime.programs.get(gl, &Recipe::Verbatim(glsl!("engine/carry.glsl")))?;
        gl.use_program(&program);
        let block = limits.storage_block_bytes / alignment(limits) * alignment(limits);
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
    /// As [`run`](Self::run), whose last barrier covers the crossings too.
    pub fn run_beside(
        &mut self,
        runtime: &Runtime,
        gl: &Current,
        externals: &dyn Externals,
        time: f32,
        crossings: &[Crossing],
    ) -> Result<()> {
        let (passes, unit) = (self.schedule.passes.len() as u64, alignment(&runtime.device.limits));
        self.run_with(gl, externals, time, |index, issue| {
            for crossing in crossings {
                let share = crossing.bytes.div_ceil(passes).next_multiple_of(unit);
                let first = share * index as u64;
                crossing.carry(runtime, gl, first..crossing.bytes.min(first + share))?;
            }
            issue()
        })
    }
}

fn alignment(limits: &Limits) -> u64 {
    limits.storage_alignment.max(CROSSING_UNIT as u64)
}
