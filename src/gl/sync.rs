//! Waiting for the GPU, and reading its clock.

use std::time::Duration;

use glow::HasContext;

use super::Current;
use super::object::{AnyName, Object};
use crate::error::{Result, error};

pub(crate) struct Fence(Object<glow::Fence>);

/// A moment in the stream of commands. Unlike a timer query, it may lie inside a host's.
pub(crate) struct Timestamp(Object<glow::Query>);

impl Current<'_> {
    /// Also sends the commands on their way, so that they run while the CPU goes on.
    pub fn fence(&self) -> Result<Fence> {
        // SAFETY: the context is current.
        unsafe {
            let fence = self.api().fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0);
            self.api().flush();
            self.own(fence, AnyName::Fence).map(Fence)
        }
    }

    pub fn wait(&self, fence: &Fence) -> Result<()> {
        while !self.has_passed(fence, Duration::from_secs(1))? {
            self.gl.require_alive()?;
        }
        self.check()
    }

    pub fn has_passed(&self, fence: &Fence, patience: Duration) -> Result<bool> {
        // SAFETY: the context is current, and the fence is alive.
        match unsafe { self.api().client_wait_sync(fence.0.name, 0, patience.as_nanos() as i32) } {
            glow::TIMEOUT_EXPIRED => Ok(false),
            glow::ALREADY_SIGNALED | glow::CONDITION_SATISFIED => Ok(true),
            _ => Err(error!(Context, "the OpenGL context was lost")),
        }
    }

    /// Waits for all the commands issued so far.
    pub fn finish(&self) -> Result<()> {
        self.wait(&self.fence()?)
    }

    pub fn timestamp(&self) -> Result<Timestamp> {
        // SAFETY: the context is current.
        unsafe {
            let query = self.own(self.api().create_query(), AnyName::Query)?;
            self.api().query_counter(query.name, glow::TIMESTAMP);
            Ok(Timestamp(query))
        }
    }

    /// Waits until the GPU has passed `end`.
    pub fn elapsed(&self, start: &Timestamp, end: &Timestamp) -> Duration {
        if self.gl.driver.has_query_buffers {
            // With a buffer bound there, the result would go into it.
            self.bind_buffer_name(glow::QUERY_BUFFER, None);
        }
        // SAFETY: the context is current, and the queries are alive.
        let [start, end] = [start, end]
            .map(|it| unsafe { self.api().get_query_parameter_u64(it.0.name, glow::QUERY_RESULT) });
        Duration::from_nanos(end.saturating_sub(start))
    }
}
