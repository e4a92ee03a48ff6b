//! The time that each pass takes on the GPU.

use std::time::{Duration, Instant};

use super::{Executable, Run};
use crate::error::Result;

/// One pass of a run, and how long the GPU spent on it.
///
/// ```
/// # use texelflow::*;
/// # fn frame(plan: &mut Plan, bindings: &Bindings) -> Result<()> {
/// for pass in plan.profile(bindings)? {
///     println!("{}: {:?}", pass.label(), pass.duration());
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct PassTime {
    label: String,
    duration: Duration,
}

impl PassTime {
    /// The ops that the pass holds, such as `blur + sobel`.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The time from the end of the pass before to the end of this one.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// Adds the passes of one more tile to those of the tiles before.
    pub(super) fn add_up(total: &mut Vec<Self>, more: Vec<Self>) {
        let is_repeat =
            |run: &&mut [Self]| run.iter().map(Self::label).eq(more.iter().map(Self::label));
        let start = total.len().saturating_sub(more.len());
        match Some(&mut total[start..]).filter(is_repeat) {
            Some(run) => {
                run.iter_mut().zip(more).for_each(|(sum, pass)| sum.duration += pass.duration)
            }
            None => total.extend(more),
        }
    }
}

impl Executable {
    /// Runs once, and waits for the result.
    pub fn profile(&mut self, run: Run) -> Result<Vec<PassTime>> {
        let gl = run.gl;
        let durations: Vec<Duration> = if run.runtime.device.software {
            // llvmpipe's timestamps mark its rasteriser's progress, which compute goes past.
            let now = || gl.finish().map(|()| Instant::now());
            let marks = self.run_marked(run, now)?;
            marks.windows(2).map(|pair| pair[1] - pair[0]).collect()
        } else {
            let marks = self.run_marked(run, || gl.timestamp())?;
            marks.windows(2).map(|pair| gl.elapsed(&pair[0], &pair[1])).collect()
        };
        let passes = self.schedule().passes.iter().zip(durations);
        Ok(passes
            .map(|(pass, duration)| PassTime { label: pass.label.clone(), duration })
            .collect())
    }

    fn run_marked<Mark>(&mut self, run: Run, mark: impl Fn() -> Result<Mark>) -> Result<Vec<Mark>> {
        let mut marks = vec![mark()?];
        self.run_with(run, |_, issue| {
            issue()?;
            mark().map(|next| marks.push(next))
        })?;
        Ok(marks)
    }
}
