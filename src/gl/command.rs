//! Dispatches and barriers.

use glow::HasContext;

use super::{Buffer, Current};
use crate::ir::Barrier;

impl Current<'_> {
    pub fn barrier(&self, barrier: Barrier) {
        if barrier != Barrier::NONE {
            // SAFETY: the context is current.
            unsafe { self.api().memory_barrier(barrier.bits()) }
        }
    }

    /// Comes before a dispatch of so many `reads`, and flushes so that no submission has more than
    /// `most`. A watchdog times a whole submission, however many dispatches it holds.
    pub fn pace(&self, reads: u64, most: u64) {
        let unflushed = &self.gl.unflushed_reads;
        unflushed.update(|earlier| earlier.saturating_add(reads));
        if unflushed.get() > most {
            // SAFETY: the context is current.
            unsafe { self.api().flush() };
            unflushed.set(reads);
        }
    }

    pub fn dispatch(&self, [x, y, z]: [u32; 3]) {
        // SAFETY: the context is current.
        unsafe { self.api().dispatch_compute(x, y, z) }
    }

    pub fn dispatch_indirect(&self, counts: &Buffer, offset: u64) {
        self.bind_buffer(glow::DISPATCH_INDIRECT_BUFFER, counts);
        // SAFETY: the context is current, and with a buffer bound the offset is not a pointer.
        unsafe { self.api().dispatch_compute_indirect(offset as i32) }
    }
}
