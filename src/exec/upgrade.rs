//! Runs general kernels in place of those that a new radius needs, until they have compiled.

use std::time::{Duration, Instant};

use super::{Executable, Runtime};
use crate::error::Result;
use crate::gl::Current;
use crate::ir::Graph;
use crate::shader::Recipe;

/// While a slider moves, each radius is gone within a few frames, and is not worth compiling.
const SETTLING_TIME: Duration = Duration::from_millis(300);

/// The graph that an executable is to switch to.
pub(crate) struct Upgrade {
    graph: Graph,
    /// The first program that it lacked, and since when.
    lacked: Recipe,
    since: Instant,
}

impl Runtime {
    /// Compiles a graph's programs for later.
    pub fn warm_up(&self, gl: &Current, graph: &Graph) -> Result<()> {
        self.scheduled(graph).link(self, gl)
    }
}

impl Upgrade {
    /// Switches `executable` to `graph`. If that would compile and the `general` graph would not,
    /// it switches to that instead, and gives the upgrade that is still to come.
    pub fn prepare(
        (runtime, gl): (&Runtime, &Current),
        executable: &mut Executable,
        earlier: Option<&Self>,
        graph: Graph,
        general: impl FnOnce() -> Option<Graph>,
    ) -> Result<Option<Self>> {
        let lacks =
            |graph: &Graph| runtime.missing_program(&runtime.scheduled(graph).schedule).cloned();
        if let Some(lacked) = lacks(&graph)
            && let Some(general) = general().filter(|general| lacks(general).is_none())
        {
            executable.prepare(runtime, gl, &general)?;
            let since =
                earlier.filter(|it| it.lacked == lacked).map_or_else(Instant::now, |it| it.since);
            return Ok(Some(Self { graph, lacked, since }));
        }
        executable.prepare(runtime, gl, &graph).map(|()| None)
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// To be called before each run. It says whether switching would now compile nothing.
    pub fn is_ready(&self, runtime: &Runtime, gl: &Current) -> Result<bool> {
        if self.since.elapsed() < SETTLING_TIME {
            return Ok(false);
        }
        match runtime.missing_program(&runtime.scheduled(&self.graph).schedule) {
            Some(recipe) => runtime.compile_soon(gl, recipe).map(|()| false),
            None => Ok(true),
        }
    }
}
