//! One pass with every name resolved, so that issuing it is only GL calls.

use std::ops::Range;
use std::rc::Rc;

use super::Runtime;
use crate::error::{Result, ensure};
use crate::gl::{Buffer, Clock, Current, Program, Texture, UniformValue};
use crate::ir::{BufferId, BufferRange, BufferUse, Command, Groups, ImageId, ImageUse};
use crate::pixels::Size;
use crate::schedule::{Bands, Dispatch, Pass};

/// Finds the objects behind a schedule's ids.
pub(super) trait Memory {
    fn texture(&self, id: ImageId) -> &Texture;
    /// With the byte at which the schedule's buffer starts in it.
    fn buffer(&self, id: BufferId) -> (&Buffer, u64);

    fn range(&self, range: &BufferRange) -> (&Buffer, Range<u64>) {
        let (buffer, start) = self.buffer(range.id);
        (buffer, start + range.offset..start + range.offset + range.bytes)
    }
}

pub(super) struct LinkedPass(Command<LinkedDispatch>);

struct LinkedDispatch {
    program: Rc<Program>,
    uniforms: Vec<UniformValue>,
    /// Each with its unit or binding point. What the program never uses is left out.
    images: Vec<(u32, ImageId, ImageUse)>,
    buffers: Vec<(u32, BufferRange, BufferUse)>,
    reads: Option<u64>,
}

impl LinkedPass {
    pub fn new(runtime: &Runtime, gl: &Current, pass: &Pass) -> Result<Self> {
        let command =
            pass.command.try_map(|dispatch| LinkedDispatch::new(runtime, gl, dispatch))?;
        if let Command::Dispatch(linked, groups) = &command {
            let (most, label) = (runtime.device.limits.groups, &pass.label);
            let count = linked.count(*groups).into_iter().max().unwrap_or(0);
            ensure!(
                count <= most,
                Limit,
                "{label}: {count} workgroups, but the device takes {most}"
            );
            let most = runtime.device.limits.storage_block_bytes;
            let bytes = linked.buffers.iter().map(|it| it.1.bytes).max().unwrap_or(0);
            ensure!(
                bytes <= most,
                Limit,
                "{label}: a block of {bytes} bytes, but the device binds {most}"
            );
        }
        Ok(Self(command))
    }

    pub fn reads_clock(&self) -> bool {
        let Command::Dispatch(linked, _) = &self.0 else { return false };
        linked.uniforms.iter().any(|value| matches!(value, UniformValue::Clock(_)))
    }

    /// The number of texture units that it binds, if it is a dispatch.
    pub fn texture_units(&self) -> Option<u32> {
        let Command::Dispatch(linked, _) = &self.0 else { return None };
        let sampled = linked.images.iter().filter(|it| matches!(it.2, ImageUse::Sampler { .. }));
        sampled.map(|it| it.0 + 1).max().or(Some(0))
    }

    pub fn issue(
        &self,
        runtime: &Runtime,
        gl: &Current,
        memory: &impl Memory,
        clock: Clock,
    ) -> Result<()> {
        match &self.0 {
            Command::Dispatch(linked, groups) => {
                linked.bind(gl, memory, clock)?;
                match groups {
                    Groups::Indirect(counts) => {
                        let (buffer, bytes) = memory.range(counts);
                        gl.dispatch_indirect(buffer, bytes.start);
                    }
                    _ => linked.dispatch(gl, linked.count(*groups), runtime.band_reads()),
                }
            }
            Command::Fill(range, word) => {
                let (buffer, bytes) = memory.range(range);
                gl.fill_buffer(buffer, bytes, *word);
            }
            Command::Copy { from, to } => {
                let ((from, bytes), (to, place)) = (memory.range(from), memory.range(to));
                gl.copy_buffer(from, bytes, to, place.start);
            }
        }
        Ok(())
    }
}

impl LinkedDispatch {
    fn new(runtime: &Runtime, gl: &Current, dispatch: &Dispatch) -> Result<Self> {
        runtime.prove_speed_for(gl, dispatch.reads.unwrap_or(0))?;
        let program = runtime.program(gl, &dispatch.recipe)?;
        if let Some(name) = program.unbound(&dispatch.images, &dispatch.buffers) {
            dispatch.recipe.refuse_unbound(name)?;
        }
        let given = |name: &str| dispatch.uniforms.iter().find(|it| it.0 == name).map(|it| &it.1);
        let images = dispatch
            .images
            .iter()
            .filter_map(|it| Some((gl.image_unit(&program, &it.name, it.usage)?, it.id, it.usage)));
        let buffers = dispatch.buffers.iter().filter_map(|it| {
            Some((gl.block_binding(&program, &it.name, it.usage)?, it.range, it.usage))
        });
        let (images, buffers) = (images.collect(), buffers.collect());
        Ok(Self {
            uniforms: program.uniform_values(given),
            images,
            buffers,
            reads: dispatch.reads,
            program,
        })
    }

    /// The workgroups on each axis; none where only the GPU knows.
    fn count(&self, groups: Groups) -> [u32; 3] {
        match groups {
            Groups::Count(count) => count,
            Groups::Covering(size) => {
                let [width, height, _] = self.program.group_size;
                let count = size.div_ceil(Size::new(width, height));
                [count.width, count.height, 1]
            }
            Groups::Indirect(_) => [0; 3],
            Groups::Local { .. } | Groups::Tally { .. } => {
                unreachable!("the planner has counted these")
            }
        }
    }

    fn dispatch(&self, gl: &Current, groups: [u32; 3], most_reads: u64) {
        let reads = self.reads.unwrap_or(0);
        let Some(bands) = Bands::new(Size::new(groups[0], groups[1]), reads, most_reads) else {
            gl.pace(reads, most_reads);
            return gl.dispatch(groups);
        };
        for band in bands.iter() {
            let (x, y) = (band.x as u32, band.y as u32);
            gl.pace(bands.reads(), most_reads);
            gl.set_band(&self.program, [x, y, y * groups[0] + x]);
            gl.dispatch([band.width, band.height, 1]);
        }
    }

    fn bind(&self, gl: &Current, memory: &impl Memory, clock: Clock) -> Result<()> {
        gl.use_program(&self.program);
        gl.set_uniforms(&self.program, &self.uniforms, clock);
        for &(unit, id, usage) in &self.images {
            match usage {
                ImageUse::Sampler { linear } => {
                    gl.bind_sampled(unit, memory.texture(id), linear)?
                }
                _ => gl.bind_image(unit, memory.texture(id), usage.access()),
            }
        }
        for (index, range, usage) in &self.buffers {
            let (buffer, bytes) = memory.range(range);
            gl.bind_range(*usage, *index, buffer, bytes);
        }
        Ok(())
    }
}
