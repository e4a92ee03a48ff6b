//! Runs general kernels in place of those that a new radius needs, until they have compiled.

use std::time::{Duration, Instant};

use super::{Executable, Runtime};
use crate::error::Result;
use crate::gl::Current;
use crate::ir::{Graph, Pattern};

/// While a slider moves, each radius is gone within a few frames, and is not worth compiling.
const SETTLING_TIME: Duration = Duration::from_millis(300);

/// Work in general kernels.
pub(crate) struct General {
    pub graph: Graph,
    pub patterns: Vec<Pattern>,
}

/// The graph that an executable is to switch to.
pub(crate) struct Upgrade {
    graph: Graph,
    /// What the general kernels read, and since when.
    patterns: Vec<Pattern>,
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
        general: impl FnOnce() -> Option<General>,
    ) -> Result<Option<Self>> {
        let compiles =
            |graph: &Graph| runtime.missing_program(&runtime.scheduled(graph).schedule).is_some();
        if compiles(&graph)
            && let Some(general) = general().filter(|general| !compiles(&general.graph))
        {
            executable.prepare(runtime, gl, &general.graph)?;
            let patterns = general.patterns;
            let since = earlier
                .filter(|it| it.patterns == patterns)
                .map_or_else(Instant::now, |it| it.since);
            return Ok(Some(Self { graph, patterns, since }));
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
