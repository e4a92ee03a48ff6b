//! Sorting, merging and selecting.

use super::{Buffer, Key};
use crate::compute::Array;
use crate::compute::key::Order;
use crate::compute::merge::{concatenate, merge};
use crate::compute::partition::Records;
use crate::compute::select::{Keep, select};
use crate::compute::sort::sort;
use crate::engine::Call;
use crate::engine::recording::Recording;
use crate::error::{Result, ensure};
use crate::ir::Graph;

impl<T: Key> Buffer<T> {
    /// The same memory, with `item & mask` as the key that sorting, merging and
    /// [`unique`](Self::unique) compare. Their results keep the mask. A sort takes one pass for
    /// every eight bits that are set.
    #[must_use]
    pub fn with_key_mask(&self, mask: u64) -> Self {
        Self { key_mask: mask, ..self.view() }
    }

    /// Sorts in place, upwards. Items with equal keys stay in their order. Floats are ordered as
    /// by `total_cmp`.
    pub fn sort(&self) -> Result<()> {
        let mut work = self.record("sort");
        let items = work.array(self)?;
        sort(&mut work.graph, Records { items, payload: None }, self.order());
        work.run()
    }

    /// Sorts, and moves the items of `payload`, which has the same capacity, in the same way.
    pub fn sort_with<P: Key>(&self, payload: &Buffer<P>) -> Result<()> {
        let (ours, theirs) = (self.capacity, payload.capacity);
        ensure!(ours == theirs, Argument, "there is room for {ours} keys, but {theirs} payloads");
        ensure!(!self.memory.is(&payload.memory), Argument, "the payload is the keys");
        let mut work = self.record("sort");
        let records = Records { items: work.array(self)?, payload: Some(work.array(payload)?) };
        sort(&mut work.graph, records, self.order());
        work.run()
    }

    /// The items of two sorted buffers, in order. Among equal keys, ours come first.
    pub fn merge(&self, other: &Self) -> Result<Self> {
        self.join(other, |graph, parts, output| merge(graph, parts, self.order(), output))
    }

    /// Our items, and then those of `other`.
    pub fn concat(&self, other: &Self) -> Result<Self> {
        self.join(other, concatenate)
    }

    /// The first item of each run of equal keys. Floats are equal if their bits are.
    pub fn unique(&self) -> Result<Self> {
        self.keeping(self.record("unique"), &Keep::First(self.order()))
    }

    /// The items that are not zero, in order.
    pub fn nonzero(&self) -> Result<Self> {
        self.keeping(self.record("nonzero"), &Keep::Nonzero(T::KIND))
    }

    /// The items that the kernel's `bool keep(T item)` accepts, in order. It is asked more than
    /// once about an item. An 8-byte item is a `uvec2` of its low word and its high one.
    pub fn select(&self, predicate: &Call) -> Result<Self> {
        let mut work = self.record("select");
        let keep = Keep::Accepted(predicate.code(&mut work, "keep")?, T::KIND);
        self.keeping(work, &keep)
    }

    fn keeping<'a>(&'a self, work: Recording<'a>, keep: &Keep) -> Result<Self> {
        let (items, count) = (self.twin()?, self.gpu().undefined_buffer(1)?);
        // Bound again, so that it may borrow the new buffers.
        let mut work = work;
        let (input, output, kept) = (work.array(self)?, work.array(&items)?, work.array(&count)?);
        select(&mut work.graph, input, keep, output, kept.range);
        work.run()?;
        items.counted_by(&count)
    }

    fn join(&self, other: &Self, emit: impl FnOnce(&mut Graph, [Array; 2], Array)) -> Result<Self> {
        let gpu = self.gpu();
        let mut joined = gpu.undefined_buffer(self.capacity() + other.capacity())?;
        if self.count.is_some() || other.count.is_some() {
            joined = joined.counted_by(&gpu.undefined_buffer(1)?)?;
        }
        let mut work = self.record("join");
        let (parts, output) = ([work.array(self)?, work.array(other)?], work.array(&joined)?);
        emit(&mut work.graph, parts, output);
        work.run()?;
        Ok(joined.with_key_mask(self.key_mask))
    }

    fn order(&self) -> Order {
        Order::new(T::KIND, Self::WORDS, self.key_mask)
    }
}
