//! A schedule with its programs compiled and its memory allocated.

use std::rc::Rc;

use super::Runtime;
use super::compiled::Compiled;
use super::externals::{Externals, Held, Objects};
use super::linked::{LinkedPass, Memory};
use crate::error::Result;
use crate::gl::{Buffer, Clock, Current, Storage, Texture};
use crate::ir::{Barrier, BufferId, BufferRole, BufferSlot, Graph, ImageId, ImageRole, ImageSlot};
use crate::pixels::{Depth, ImageDesc, Layout, Size};
use crate::schedule::Schedule;

/// What one run is given.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub runtime: &'a Runtime,
    pub gl: &'a Current<'a>,
    pub externals: &'a dyn Externals,
    pub time: f32,
}

#[derive(Default)]
pub(crate) struct Executable {
    compiled: Rc<Compiled>,
    textures: Vec<Held<Texture>>,
    buffers: Vec<Held<Buffer>>,
    last_run: Option<Clock>,
}

impl Executable {
    /// Switches to `graph`, keeping the memory and the feedback that still fit it.
    /// After a failure the earlier one stands.
    pub fn prepare(&mut self, runtime: &Runtime, gl: &Current, graph: &Graph) -> Result<()> {
        let compiled = runtime.scheduled(graph);
        compiled.link(runtime, gl)?;

        let mut last_run = self.last_run;
        let mut spare: Vec<_> = self.schedule().images.iter().zip(&self.textures).collect();
        let textures = compiled.schedule.images.iter().map(|slot| {
            let reused = reuse(&mut spare, |old, held| {
                let size = held.resolve().map_or(old.window.size(), |texture| texture.size);
                (old.role, old.format) == (slot.role, slot.format) && has_room(size, slot)
            });
            if reused.is_none() && is_feedback(slot) {
                last_run = None;
            }
            reused.map_or_else(|| new_texture(runtime, gl, slot), Ok)
        });
        let textures = textures.collect::<Result<_>>()?;

        let mut spare: Vec<_> = self.schedule().buffers.iter().zip(&self.buffers).collect();
        let buffers = compiled.schedule.buffers.iter().map(|slot| {
            reuse(&mut spare, |old, _| old == slot)
                .map_or_else(|| new_buffer(runtime, gl, slot), Ok)
        });
        let buffers = buffers.collect::<Result<_>>()?;

        *self = Self { compiled, textures, buffers, last_run };
        Ok(())
    }

    pub fn schedule(&self) -> &Schedule {
        &self.compiled.schedule
    }

    /// Whether two runs on the same inputs can differ.
    pub fn is_animated(&self) -> bool {
        self.compiled.passes().iter().any(LinkedPass::reads_clock)
            || self.schedule().images.iter().any(is_feedback)
            || self.schedule().buffers.iter().any(|slot| matches!(slot.role, BufferRole::State(_)))
    }

    /// Issues the passes. It does not wait, and allocates only a stand-in that no run had before.
    pub fn run(&mut self, run: Run) -> Result<()> {
        self.run_with(run, |_, issue| issue())
    }

    /// `each_pass` is called once a pass's barrier is issued, with its number and what issues it.
    pub(super) fn run_with(
        &mut self,
        Run { runtime, gl, externals, time }: Run,
        mut each_pass: impl FnMut(usize, &dyn Fn() -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let compiled = &*self.compiled;
        if let Some(units) = compiled.texture_units() {
            gl.save_for_dispatches(units);
        }
        runtime.acquire_textures(gl, (&compiled.textures, externals), &mut self.textures)?;
        runtime.acquire_buffers(gl, (&compiled.buffers, externals), &mut self.buffers)?;
        let clock = *self.last_run.insert(Clock::after(self.last_run, time));
        let memory = RunMemory { executable: self, externals };
        let passes = compiled.passes().iter().zip(&compiled.schedule.passes);
        for (index, (linked, pass)) in passes.enumerate() {
            gl.barrier(pass.barrier);
            each_pass(index, &|| linked.issue(runtime, gl, &memory, clock))?;
        }
        // We cannot know what reads the result next.
        gl.barrier(Barrier::ALL);
        for usage in compiled.textures.iter().filter(|usage| usage.is_written) {
            gl.release_texture(externals.texture(usage.index))?;
        }
        for usage in compiled.buffers.iter().filter(|usage| usage.is_written) {
            if let Ok(stand_in) = self.buffers[usage.slot].resolve() {
                let (buffer, start) = externals.buffer(usage.index);
                gl.copy_buffer(stand_in, 0..usage.bytes, buffer, start);
            }
        }

        let images = &compiled.schedule.images;
        for (previous, slot) in images.iter().enumerate() {
            if let ImageRole::Previous(number) = slot.role
                && let Some(next) = images.iter().position(|it| it.role == ImageRole::Next(number))
            {
                self.textures.swap(previous, next);
            }
        }
        Ok(())
    }
}

/// Only `load` and `store` reach a tile, so any texture that is large enough will do for it.
fn is_tile(slot: &ImageSlot) -> bool {
    slot.window.size() != slot.desc.size()
}

fn has_room(texture: Size, slot: &ImageSlot) -> bool {
    let window = slot.window.size();
    texture == window
        || is_tile(slot) && texture.width >= window.width && texture.height >= window.height
}

fn is_feedback(slot: &ImageSlot) -> bool {
    matches!(slot.role, ImageRole::Previous(_))
}

fn reuse<Slot, T: Storage>(
    spare: &mut Vec<(&Slot, &Held<T>)>,
    suits: impl Fn(&Slot, &Held<T>) -> bool,
) -> Option<Held<T>> {
    let index = spare.iter().position(|(slot, held)| suits(slot, held))?;
    Some(spare.swap_remove(index).1.clone())
}

fn new_texture(runtime: &Runtime, gl: &Current, slot: &ImageSlot) -> Result<Held<Texture>> {
    if let ImageRole::External(index) = slot.role {
        return Ok(Held::external(index));
    }
    // The first tile lacks a halo on two sides, and its textures are to serve the later ones.
    let spare = |side: u32| if is_tile(slot) { side / 16 } else { 0 };
    let most = runtime.device.limits.texture_side;
    let [width, height] =
        [slot.window.width, slot.window.height].map(|it| (it + spare(it)).min(most.max(it)));
    let texture = runtime.texture(gl, Size::new(width, height), slot.format)?;
    if is_feedback(slot) {
        let mut graph = runtime.graph("clear");
        let image = graph.external_image(0, ImageDesc::new(texture.size, Layout::Rgba, Depth::F32));
        graph.clear(image);
        runtime.run_once(gl, &graph, &Objects { textures: vec![&texture], buffers: Vec::new() })?;
    }
    Ok(Held::Own(Rc::new(texture)))
}

fn new_buffer(runtime: &Runtime, gl: &Current, slot: &BufferSlot) -> Result<Held<Buffer>> {
    if let BufferRole::External(index) = slot.role {
        return Ok(Held::external(index));
    }
    let buffer = runtime.buffer(gl, slot.bytes)?;
    if let BufferRole::Constant(contents) | BufferRole::State(contents) = &slot.role {
        gl.write_buffer(&buffer, contents)?;
    }
    Ok(Held::Own(Rc::new(buffer)))
}

impl Runtime {
    /// Runs a graph, in memory from the pools.
    pub fn run_once(&self, gl: &Current, graph: &Graph, externals: &dyn Externals) -> Result<()> {
        let mut executable = Executable::default();
        executable.prepare(self, gl, graph)?;
        executable.run(Run { runtime: self, gl, externals, time: 0.0 })
    }
}

struct RunMemory<'a> {
    executable: &'a Executable,
    externals: &'a dyn Externals,
}

impl Memory for RunMemory<'_> {
    fn texture(&self, id: ImageId) -> &Texture {
        let held = self.executable.textures[id.0].resolve();
        held.unwrap_or_else(|index| self.externals.texture(index))
    }

    fn buffer(&self, id: BufferId) -> (&Buffer, u64) {
        let held = self.executable.buffers[id.0].resolve();
        held.map_or_else(|index| self.externals.buffer(index), |own| (own, 0))
    }
}
