//! The ways to run a kernel. None of them waits for the GPU.

use super::Call;
use crate::compute::each;
use crate::engine::buffer::MOST_ITEMS;
use crate::engine::{Buffer, Item, Queues, Recording};
use crate::error::{Result, ensure};
use crate::ir::{BufferRange, Command, ComputeShader, Groups};

impl<'a> Call<'a> {
    /// Runs `each` for the indices below `count`, in any order.
    pub fn for_range(&self, count: usize) -> Result<()> {
        ensure!(
            count <= MOST_ITEMS,
            Limit,
            "{count} indices, but a call takes at most {MOST_ITEMS}"
        );
        let mut work = self.record();
        let code = self.code(&mut work, "each")?;
        each::below(&mut work.graph, code, count as u32);
        work.run()
    }

    /// Runs `each` for the index of every item of a buffer, by indirect dispatch if only the GPU
    /// knows how many there are.
    pub fn for_each<T: Item>(&self, buffer: &'a Buffer<T>) -> Result<()> {
        let Some(count) = &buffer.count else { return self.for_range(buffer.capacity()) };
        let mut work = self.record();
        let (code, end) = (self.code(&mut work, "each")?, work.range(count, 4)?);
        each::in_span(&mut work.graph, code, end, 0, buffer.capacity);
        work.run()
    }

    /// Runs `each` for the indices in [`Queues::items`] of one queue, by indirect dispatch.
    pub fn for_queue<T: Item>(&self, queues: &'a Queues<T>, queue: usize) -> Result<()> {
        let count = queues.ends().capacity();
        ensure!(queue < count, Argument, "there is no queue {queue} among {count}");
        let mut work = self.record();
        let (code, ends) = (self.code(&mut work, "each")?, work.array(queues.ends())?);
        each::in_span(&mut work.graph, code, ends.range, queue as u32, queues.items().capacity);
        work.run()
    }

    /// Runs `main` in this many workgroups. They are 16x16, unless the GLSL is a whole shader
    /// with a `#version` and a size of its own.
    pub fn dispatch(&self, groups: [u32; 3]) -> Result<()> {
        self.run_main(self.record(), Groups::Count(groups))
    }

    /// As [`dispatch`](Self::dispatch), with the counts in three items of a buffer, from `first` on.
    pub fn dispatch_indirect(&self, groups: &'a Buffer<u32>, first: usize) -> Result<()> {
        let room = groups.capacity().min(i32::MAX as usize / 4);
        ensure!(
            first.saturating_add(3) <= room,
            Argument,
            "the buffer has no three items from {first} on"
        );
        let mut work = self.record();
        let counts =
            BufferRange { offset: 4 * first as u64, bytes: 12, ..work.array(groups)?.range };
        self.run_main(work, Groups::Indirect(counts))
    }

    fn run_main(&self, mut work: Recording<'a>, groups: Groups) -> Result<()> {
        let kernel =
            ComputeShader { code: self.code(&mut work, "main")?, verbatim: self.kernel.is_whole };
        work.graph.command(Command::Dispatch(kernel, groups));
        work.run()
    }

    fn record(&self) -> Recording<'a> {
        Recording::new(&self.kernel.gpu, "kernel")
    }
}
