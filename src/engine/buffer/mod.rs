//! Typed arrays on the GPU.

mod arithmetic;
mod item;
mod order;
mod queues;

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

pub use arithmetic::Reduction;
pub use item::{Item, Key, Number};
pub use queues::Queues;

use super::Gpu;
use super::recording::Recording;
use crate::compute::merge::length;
use crate::compute::{self, Array};
use crate::error::{Result, ensure};
use crate::exec::Pooled;
use crate::gl;
use crate::ir::{BufferRange, Command};

/// Kernels index with 32 bits, and need some room above the last index.
pub(super) const MOST_ITEMS: usize = 1 << 31;

/// An array of `T` on the GPU.
///
/// Its capacity is fixed. Its length is the capacity, unless it comes from a step such as
/// [`select`](Self::select): then the length stays on the GPU, where the next step finds it without a wait.
///
/// ```no_run
/// let gpu = texelflow::Gpu::headless()?;
/// let sums = gpu.buffer_from(&[3u32, 1, 4])?.inclusive_scan()?;
/// assert_eq!(sums.download()?, [3, 4, 8]);
/// # Ok::<(), texelflow::Error>(())
/// ```
pub struct Buffer<T> {
    pub(super) memory: Rc<Memory>,
    pub(super) capacity: u32,
    /// Its first word is the length.
    pub(super) count: Option<Rc<Memory>>,
    key_mask: u64,
    items: PhantomData<T>,
}

pub(super) struct Memory {
    pub object: Pooled<gl::Buffer>,
    /// Last, so that the context outlives the object.
    pub gpu: Gpu,
}

impl Gpu {
    /// A buffer of `len` zeros.
    pub fn buffer<T: Item>(&self, len: usize) -> Result<Buffer<T>> {
        let buffer = self.undefined_buffer(len)?;
        buffer.clear()?;
        Ok(buffer)
    }

    /// A buffer with these items.
    pub fn buffer_from<T: Item>(&self, items: &[T]) -> Result<Buffer<T>> {
        let buffer = self.undefined_buffer(items.len())?;
        buffer.upload(items)?;
        Ok(buffer)
    }

    pub(crate) fn undefined_buffer<T: Item>(&self, len: usize) -> Result<Buffer<T>> {
        Buffer::over(self, len, |bytes| self.runtime.buffer(&self.enter()?, bytes))
    }
}

impl<T: Item> Buffer<T> {
    pub(super) const WORDS: u32 = size_of::<T>() as u32 / 4;

    /// `len` items in the object that `obtain` gives for their bytes.
    pub(super) fn over(
        gpu: &Gpu,
        len: usize,
        obtain: impl FnOnce(u64) -> Result<Pooled<gl::Buffer>>,
    ) -> Result<Self> {
        const { assert!(size_of::<T>() > 0, "an item must have a size") };
        ensure!(len <= MOST_ITEMS, Limit, "{len} items, but a buffer holds at most {MOST_ITEMS}");
        let object = obtain(len.max(1) as u64 * size_of::<T>() as u64)?;
        let memory = Rc::new(Memory { object, gpu: gpu.clone() });
        Ok(Self {
            memory,
            capacity: len as u32,
            count: None,
            key_mask: u64::MAX,
            items: PhantomData,
        })
    }

    /// How many items it has room for.
    pub fn capacity(&self) -> usize {
        self.capacity as usize
    }

    /// How many items it has. If only the GPU knows, this waits for it.
    pub fn len(&self) -> Result<usize> {
        let mut len = [self.capacity];
        if let Some(count) = &self.count {
            count.read(&mut len)?;
        }
        Ok(len[0].min(self.capacity) as usize)
    }

    /// Whether its [`len`](Self::len) is zero.
    pub fn is_empty(&self) -> Result<bool> {
        Ok(self.len()? == 0)
    }

    /// The same memory, as long as the first item of `count` says whenever it is used, but no
    /// longer than its capacity. For a kernel that appends with `atomicAdd`.
    pub fn counted_by(&self, count: &Buffer<u32>) -> Result<Self> {
        ensure!(count.capacity > 0, Argument, "the buffer that holds the count is empty");
        Ok(Self { count: Some(Rc::clone(&count.memory)), ..self.view() })
    }

    /// A copy of its length as the one item of a buffer, for a kernel to read. This does not wait.
    pub fn count(&self) -> Result<Buffer<u32>> {
        if self.count.is_none() {
            return self.gpu().buffer_from(&[self.capacity]);
        }
        let count = self.gpu().undefined_buffer(1)?;
        let mut work = self.record("count");
        let (items, word) = (work.array(self)?, work.array(&count)?);
        length(&mut work.graph, items, word.range);
        work.run().map(|()| count)
    }

    /// Replaces the first items, and leaves the length as it is.
    pub fn upload(&self, items: &[T]) -> Result<()> {
        self.require_room(items.len())?;
        let (gpu, bytes) = (self.gpu(), bytemuck::cast_slice(items));
        gpu.runtime.upload(&gpu.enter()?, [bytes], (&self.memory.object, 0))
    }

    /// Its items. This waits for the GPU.
    pub fn download(&self) -> Result<Vec<T>> {
        let mut items = bytemuck::zeroed_vec(self.len()?);
        self.memory.read(&mut items)?;
        Ok(items)
    }

    /// Copies as many of its items as fit, and returns how many. This waits for the GPU.
    pub fn download_into(&self, items: &mut [T]) -> Result<usize> {
        let len = self.len()?.min(items.len());
        self.memory.read(&mut items[..len])?;
        Ok(len)
    }

    /// Copies the whole capacity of another buffer to the start of this one, on the GPU.
    pub fn copy_from(&self, source: &Self) -> Result<()> {
        self.require_room(source.capacity())?;
        if source.capacity == 0 || self.memory.is(&source.memory) {
            return Ok(());
        }
        let mut work = self.record("copy");
        let from = work.array(source)?.range;
        let to = BufferRange { bytes: from.bytes, ..work.array(self)?.range };
        work.graph.command(Command::Copy { from, to });
        work.run()
    }

    /// Sets all its capacity to zero.
    pub fn clear(&self) -> Result<()> {
        let mut work = self.record("clear");
        let range = work.array(self)?.range;
        compute::clear(&mut work.graph, range);
        work.run()
    }

    pub(super) fn gpu(&self) -> &Gpu {
        &self.memory.gpu
    }

    /// The bytes to bind, which are never none.
    pub(super) fn bytes(&self) -> u64 {
        u64::from(self.capacity.max(1)) * size_of::<T>() as u64
    }

    pub(super) fn record(&self, label: &'static str) -> Recording<'_> {
        Recording::new(self.gpu(), label)
    }

    /// New memory, with this capacity and key.
    pub(super) fn twin(&self) -> Result<Self> {
        Ok(Self { key_mask: self.key_mask, ..self.gpu().undefined_buffer(self.capacity())? })
    }

    /// The same with this length, which it keeps whatever becomes of our counter.
    fn twin_as_long(&self) -> Result<Self> {
        let twin = self.twin()?;
        if self.count.is_some() { twin.counted_by(&self.count()?) } else { Ok(twin) }
    }

    fn view(&self) -> Self {
        Self { memory: Rc::clone(&self.memory), count: self.count.clone(), ..*self }
    }

    fn require_room(&self, len: usize) -> Result<()> {
        let room = self.capacity();
        ensure!(len <= room, Argument, "{len} items do not fit a buffer with room for {room}");
        Ok(())
    }
}

impl<'a> Recording<'a> {
    pub(crate) fn array<T: Item>(&mut self, buffer: &'a Buffer<T>) -> Result<Array> {
        let range = self.range(&buffer.memory, buffer.bytes())?;
        let count = buffer.count.as_ref().map(|count| self.range(count, 4)).transpose()?;
        Ok(Array { range, capacity: buffer.capacity, words: Buffer::<T>::WORDS, count })
    }

    /// The first `bytes` of `memory`.
    pub(super) fn range(&mut self, memory: &'a Memory, bytes: u64) -> Result<BufferRange> {
        ensure!(memory.gpu.is(self.gpu), Argument, "the buffer belongs to another engine");
        Ok(BufferRange { bytes, ..self.buffer(&memory.object) })
    }
}

impl Memory {
    /// Whether a write to one changes the other, as with two wraps of a host's buffer.
    pub fn is(&self, other: &Self) -> bool {
        self.gpu.is(&other.gpu) && self.object.is(&other.object)
    }

    fn read<T: Item>(&self, items: &mut [T]) -> Result<()> {
        let bytes = bytemuck::cast_slice_mut(items);
        self.gpu.runtime.download(&self.gpu.enter()?, (&self.object, 0), [bytes])
    }
}

impl<T> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.count.is_some() { "at most " } else { "" };
        write!(f, "Buffer({bound}{} of {})", self.capacity, type_name::<T>())
    }
}
