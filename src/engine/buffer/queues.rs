//! Binning: items split by the branch that they would take.

use super::{Buffer, Key};
use crate::compute::partition::{DIGITS, bin};
use crate::engine::Call;
use crate::error::{Result, ensure};

/// Items in queues that lie end to end. [`Call::for_queue`] runs a kernel on one of them.
///
/// ```
/// # use texelflow::*;
/// # fn split(rays: &Buffer<u32>, by_material: &Call) -> Result<()> {
/// let queues = rays.bin(by_material, 4)?;
/// let (items, ends) = (queues.items().download()?, queues.ends().download()?);
/// let first_queue = &items[..ends[0] as usize];
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Queues<T> {
    items: Buffer<T>,
    ends: Buffer<u32>,
}

impl<T: Key> Buffer<T> {
    /// Splits the items into at most 256 queues by the kernel's `uint queue(T item)`, which is
    /// asked once about each. A queue keeps their order, and the last also takes every number
    /// past it.
    pub fn bin(&self, classifier: &Call, queues: usize) -> Result<Queues<T>> {
        ensure!(
            (1..=DIGITS as usize).contains(&queues),
            Argument,
            "there must be 1 to {DIGITS} queues, not {queues}"
        );
        let binned =
            Queues { items: self.twin_as_long()?, ends: self.gpu().undefined_buffer(queues)? };
        let mut work = self.record("bin");
        let (code, input) = (classifier.code(&mut work, "queue")?, work.array(self)?);
        let (output, ends) = (work.array(&binned.items)?, work.array(&binned.ends)?);
        bin(&mut work.graph, input, code, T::KIND, output, ends);
        work.run().map(|()| binned)
    }
}

impl<T> Queues<T> {
    /// The items of queue 0, then those of queue 1, and so on.
    pub fn items(&self) -> &Buffer<T> {
        &self.items
    }

    /// For each queue, the index just past its last item.
    pub fn ends(&self) -> &Buffer<u32> {
        &self.ends
    }
}
