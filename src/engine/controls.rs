//! A plan's values, for any thread to set.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::Result;
use crate::ops::declare::Value;
use crate::pipeline::Pipeline;

/// Sets the values of a [`Plan`](super::Plan) from any thread, with no OpenGL context. Clones share
/// the plan, and may outlive it.
///
/// ```no_run
/// # fn slider(plan: &texelflow::Plan) {
/// let controls = plan.controls();
/// std::thread::spawn(move || controls.set("blur.sigma", 3));
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Controls(Arc<Mutex<Mailbox>>);

#[derive(Debug)]
struct Mailbox {
    planned: Arc<Pipeline>,
    /// Oldest first, and one for each parameter. A change stays until it is planned or refused.
    changes: Vec<Arc<Change>>,
}

#[derive(Debug)]
pub(super) struct Change {
    pub parameter: String,
    pub value: Value,
}

impl Controls {
    pub(super) fn new(planned: &Pipeline) -> Self {
        Self(Arc::new(Mutex::new(Mailbox { planned: planned.clone().into(), changes: Vec::new() })))
    }

    /// Changes a value for the next run, as [`Plan::set`](super::Plan::set) does. A wrong name or
    /// value is an error here. One that fails only when it is planned, such as a shader that does
    /// not compile, is dropped by that run with a warning.
    pub fn set(&self, parameter: &str, value: impl Into<Value>) -> Result<()> {
        let value = value.into();
        self.pipeline().set(parameter, value.clone())?;
        let changes = &mut self.lock().changes;
        changes.retain(|earlier| earlier.parameter != parameter);
        changes.push(Arc::new(Change { parameter: parameter.to_owned(), value }));
        Ok(())
    }

    /// The pipeline that the next run will have.
    pub fn pipeline(&self) -> Pipeline {
        let (planned, changes) = {
            let mailbox = self.lock();
            (Arc::clone(&mailbox.planned), mailbox.changes.clone())
        };
        let mut pipeline = Pipeline::clone(&planned);
        for change in changes {
            // The run warns of one that no longer fits.
            pipeline.set(&change.parameter, change.value.clone()).ok();
        }
        pipeline
    }

    pub(super) fn changes(&self) -> Vec<Arc<Change>> {
        self.lock().changes.clone()
    }

    /// Notes that the plan has dealt with these changes, and what it holds now.
    pub(super) fn settle(&self, done: &[Arc<Change>], planned: &Pipeline) {
        let (planned, mut mailbox) = (planned.clone().into(), self.lock());
        mailbox.planned = planned;
        mailbox.changes.retain(|change| !done.iter().any(|it| Arc::ptr_eq(it, change)));
    }

    /// Nothing slow happens under it, so a run never waits for a shader to be read.
    fn lock(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
