//! A schedule with its programs, which is all of a plan but its memory.

use std::cell::OnceCell;
use std::convert::Infallible;
use std::rc::Rc;

use super::Runtime;
use super::externals::Usage;
use super::linked::LinkedPass;
use crate::error::Result;
use crate::gl::Current;
use crate::ir::{BufferId, BufferRole, Graph, ImageId, ImageRole, Resource};
use crate::schedule::{Pass, Schedule};

#[derive(Default)]
pub(crate) struct Compiled {
    pub schedule: Schedule,
    /// Compiled only once it is to run, since a schedule may turn out too large.
    linked: OnceCell<Linked>,
    pub(super) textures: Vec<Usage>,
    pub(super) buffers: Vec<Usage>,
}

struct Linked {
    passes: Vec<LinkedPass>,
    texture_units: Option<u32>,
}

impl Runtime {
    /// Schedules a graph, unless an equal one was scheduled lately.
    pub fn scheduled(&self, graph: &Graph) -> Rc<Compiled> {
        let make = || Ok::<_, Infallible>(Compiled::new(Schedule::new(graph.clone())));
        let Ok(compiled) = self.schedules.get_or_make(graph, make);
        compiled
    }
}

impl Compiled {
    fn new(schedule: Schedule) -> Self {
        let touches: Vec<_> = schedule.passes.iter().flat_map(Pass::touches).collect();
        let usage = |slot, index, resource, bytes| {
            let own = || touches.iter().filter(|touch| touch.resource == resource);
            let bound_bytes = own().map(|touch| touch.end).max().unwrap_or(0);
            Usage {
                slot,
                index,
                is_written: own().any(|it| it.access.writes()),
                bytes,
                bound_bytes,
            }
        };
        let textures = schedule.images.iter().enumerate().filter_map(|(slot, image)| {
            let ImageRole::External(index) = image.role else { return None };
            Some(usage(slot, index, Resource::Image(ImageId(slot)), 0))
        });
        let buffers = schedule.buffers.iter().enumerate().filter_map(|(slot, buffer)| {
            let BufferRole::External(index) = buffer.role else { return None };
            Some(usage(slot, index, Resource::Buffer(BufferId(slot)), buffer.bytes))
        });
        let (textures, buffers) = (textures.collect(), buffers.collect());
        Self { schedule, linked: OnceCell::new(), textures, buffers }
    }

    pub(super) fn link(&self, runtime: &Runtime, gl: &Current) -> Result<()> {
        if self.linked.get().is_none() {
            let passes = self.schedule.passes.iter().map(|pass| LinkedPass::new(runtime, gl, pass));
            let passes: Vec<_> = passes.collect::<Result<_>>()?;
            let texture_units = passes.iter().filter_map(LinkedPass::texture_units).max();
            self.linked.get_or_init(|| Linked { passes, texture_units });
        }
        Ok(())
    }

    /// None before [`link`](Self::link).
    pub(super) fn passes(&self) -> &[LinkedPass] {
        self.linked.get().map_or(&[], |linked| &linked.passes)
    }

    /// The most that one of its dispatches binds, if it has any.
    pub(super) fn texture_units(&self) -> Option<u32> {
        self.linked.get()?.texture_units
    }
}
