//! A schedule with its programs compiled and its memory allocated.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::linked::{LinkedPass, Memory};
use super::{Pooled, Runtime};
use crate::error::Result;
use crate::gl::{Buffer, Clock, Current, Storage, Texture};
use crate::ir::{
    Barrier, BufferId, BufferRole, BufferSlot, Command, ImageId, ImageRole, ImageSlot,
};
use crate::pixels::{Depth, ImageDesc, Layout};
use crate::schedule::Schedule;

/// The caller's textures and buffers, by the indices that the graph gave them.
pub(crate) trait Externals {
    fn texture(&self, index: usize) -> &Texture;
    fn buffer(&self, index: usize) -> &Buffer;
}

/// [`Externals`] in two lists.
pub(crate) struct Slices<'a>(pub &'a [&'a Texture], pub &'a [&'a Buffer]);

impl Externals for Slices<'_> {
    fn texture(&self, index: usize) -> &Texture {
        self.0[index]
    }

    fn buffer(&self, index: usize) -> &Buffer {
        self.1[index]
    }
}

enum Held<T: Storage> {
    External(usize),
    Own(Rc<Pooled<T>>),
}

#[derive(Default)]
pub(crate) struct Executable {
    pub schedule: Schedule,
    steps: Vec<LinkedPass>,
    textures: Vec<Held<Texture>>,
    buffers: Vec<Held<Buffer>>,
    last_run: Option<Clock>,
    /// The external textures that a run writes.
    outputs: Vec<usize>,
}

impl Executable {
    /// Switches to `schedule`, keeping the memory and the feedback that still fit it.
    /// After a failure the earlier schedule stands.
    pub fn prepare(&mut self, runtime: &Runtime, gl: &Current, schedule: Schedule) -> Result<()> {
        let steps = schedule.passes.iter().map(|pass| LinkedPass::new(runtime, gl, pass));
        let steps = steps.collect::<Result<_>>()?;

        let mut last_run = self.last_run;
        let mut spare: Vec<_> = self.schedule.images.iter().zip(&self.textures).collect();
        let textures = schedule.images.iter().map(|slot| {
            let key = |slot: &ImageSlot| (slot.role, slot.format, slot.window.size());
            let reused = reuse(&mut spare, |old| key(old) == key(slot));
            if reused.is_none() && is_feedback(slot) {
                last_run = None;
            }
            reused.map_or_else(|| new_texture(runtime, gl, slot), Ok)
        });
        let textures = textures.collect::<Result<_>>()?;

        let mut spare: Vec<_> = self.schedule.buffers.iter().zip(&self.buffers).collect();
        let buffers = schedule.buffers.iter().map(|slot| {
            reuse(&mut spare, |old| (&old.role, old.bytes) == (&slot.role, slot.bytes))
                .map_or_else(|| new_buffer(runtime, gl, slot), Ok)
        });
        let buffers = buffers.collect::<Result<_>>()?;

        let outputs = outputs(&schedule);
        *self = Self { schedule, steps, textures, buffers, last_run, outputs };
        Ok(())
    }

    /// Whether two runs on the same inputs can differ.
    pub fn is_animated(&self) -> bool {
        self.steps.iter().any(LinkedPass::reads_clock)
            || self.schedule.images.iter().any(is_feedback)
            || self.schedule.buffers.iter().any(|slot| matches!(slot.role, BufferRole::State(_)))
    }

    /// Issues the passes. It allocates nothing and does not wait.
    pub fn run(&mut self, gl: &Current, externals: &dyn Externals, time: f32) -> Result<()> {
        self.run_with(gl, externals, time, |_, issue| issue())
    }

    /// `each_pass` is called once a pass's barrier is issued, with its number and what issues it.
    pub(super) fn run_with(
        &mut self,
        gl: &Current,
        externals: &dyn Externals,
        time: f32,
        mut each_pass: impl FnMut(usize, &dyn Fn() -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        self.acquire(gl, externals)?;
        let clock = *self.last_run.insert(Clock::after(self.last_run, time));
        let memory = RunMemory { executable: self, externals };
        for (index, (step, pass)) in self.steps.iter().zip(&self.schedule.passes).enumerate() {
            gl.barrier(pass.barrier);
            each_pass(index, &|| step.issue(gl, &memory, clock))?;
        }
        // We cannot know what reads the result next.
        gl.barrier(Barrier::ALL);
        for &index in &self.outputs {
            gl.release_texture(externals.texture(index))?;
        }

        let images = &self.schedule.images;
        for (previous, slot) in images.iter().enumerate() {
            if let ImageRole::Previous(number) = slot.role
                && let Some(next) = images.iter().position(|it| it.role == ImageRole::Next(number))
            {
                self.textures.swap(previous, next);
            }
        }
        Ok(())
    }

    fn acquire(&self, gl: &Current, externals: &dyn Externals) -> Result<()> {
        self.textures.iter().try_for_each(|texture| match texture {
            Held::External(index) => gl.acquire_texture(externals.texture(*index)),
            Held::Own(_) => Ok(()),
        })?;
        self.buffers.iter().try_for_each(|buffer| match buffer {
            Held::External(index) => gl.acquire_buffer(externals.buffer(*index)),
            Held::Own(_) => Ok(()),
        })
    }
}

fn is_feedback(slot: &ImageSlot) -> bool {
    matches!(slot.role, ImageRole::Previous(_))
}

fn outputs(schedule: &Schedule) -> Vec<usize> {
    let bindings = schedule.passes.iter().flat_map(|pass| match &pass.command {
        Command::Dispatch(dispatch, _) => &dispatch.images[..],
        _ => &[],
    });
    let written = bindings.filter(|binding| binding.usage.access().writes());
    let external = written.filter_map(|binding| match schedule.images[binding.id.0].role {
        ImageRole::External(index) => Some(index),
        _ => None,
    });
    external.collect::<BTreeSet<_>>().into_iter().collect()
}

fn reuse<Slot, T: Storage>(
    spare: &mut Vec<(&Slot, &Held<T>)>,
    suits: impl Fn(&Slot) -> bool,
) -> Option<Held<T>> {
    let index = spare.iter().position(|(slot, _)| suits(slot))?;
    Some(match spare.swap_remove(index).1 {
        Held::External(index) => Held::External(*index),
        Held::Own(item) => Held::Own(Rc::clone(item)),
    })
}

fn new_texture(runtime: &Runtime, gl: &Current, slot: &ImageSlot) -> Result<Held<Texture>> {
    if let ImageRole::External(index) = slot.role {
        return Ok(Held::External(index));
    }
    let texture = runtime.texture(gl, slot.window.size(), slot.format)?;
    if is_feedback(slot) {
        runtime.clear(gl, &texture, ImageDesc::new(texture.size, Layout::Rgba, Depth::F32))?;
    }
    Ok(Held::Own(Rc::new(texture)))
}

fn new_buffer(runtime: &Runtime, gl: &Current, slot: &BufferSlot) -> Result<Held<Buffer>> {
    if let BufferRole::External(index) = slot.role {
        return Ok(Held::External(index));
    }
    let buffer = runtime.buffer(gl, slot.bytes)?;
    if let BufferRole::Constant(contents) | BufferRole::State(contents) = &slot.role {
        gl.write_buffer(&buffer, 0, contents);
    }
    Ok(Held::Own(Rc::new(buffer)))
}

impl Runtime {
    /// Sets every texel to zero.
    pub fn clear(&self, gl: &Current, texture: &Texture, desc: ImageDesc) -> Result<()> {
        let mut graph = self.graph("clear");
        let image = graph.external_image(0, desc);
        graph.clear(image);
        self.run_once(gl, graph, &Slices(&[texture], &[]))
    }
}

struct RunMemory<'a> {
    executable: &'a Executable,
    externals: &'a dyn Externals,
}

impl Memory for RunMemory<'_> {
    fn texture(&self, id: ImageId) -> &Texture {
        match &self.executable.textures[id.0] {
            Held::External(index) => self.externals.texture(*index),
            Held::Own(texture) => texture,
        }
    }

    fn buffer(&self, id: BufferId) -> &Buffer {
        match &self.executable.buffers[id.0] {
            Held::External(index) => self.externals.buffer(*index),
            Held::Own(buffer) => buffer,
        }
    }
}
