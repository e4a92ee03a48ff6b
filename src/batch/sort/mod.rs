//! Sorts more than the GPU or memory holds.
//!
//! The GPU sorts the input a chunk at a time, into runs in a temporary file. To merge those, the
//! CPU only cuts from each run the items that come next, and the GPU sorts that chunk again.

mod conveyor;
mod runs;

use std::io::{BufRead, BufReader, Read, Write};
use std::marker::PhantomData;
use std::path::PathBuf;
use std::{env, io};

use conveyor::{Conveyor, Filled};
use runs::Runs;

use super::reading::{fill, has_ended};
use crate::compute::key::Order;
use crate::engine::{Gpu, Key};
use crate::error::{Result, ensure, error};

const LEAST_MEMORY: u64 = 512 << 10;
/// Larger chunks sort no faster, and the GPU needs room for three.
const MOST_CHUNK_BYTES: u64 = 128 << 20;

/// A stable sort of a stream of little-endian items, of any length.
///
/// ```no_run
/// use std::fs::File;
/// use texelflow::{Gpu, batch::Sort};
///
/// let (input, output) = (File::open("ids.bin")?, File::create("sorted.bin")?);
/// Sort::<u64>::default().unique(true).memory(256 << 20).run(&Gpu::headless()?, input, output)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a sort does nothing until it is run"]
pub struct Sort<T> {
    key_mask: u64,
    unique: bool,
    drop_zeros: bool,
    memory: u64,
    temp_dir: Option<PathBuf>,
    items: PhantomData<T>,
}

impl<T: Key> Default for Sort<T> {
    fn default() -> Self {
        Self {
            key_mask: u64::MAX,
            unique: false,
            drop_zeros: false,
            memory: 1 << 30,
            temp_dir: None,
            items: PhantomData,
        }
    }
}

impl<T: Key> Sort<T> {
    /// Orders by `item & mask`, as [`Buffer::with_key_mask`](crate::Buffer::with_key_mask) does.
    pub fn key_mask(self, mask: u64) -> Self {
        Self { key_mask: mask, ..self }
    }

    /// Keeps only the first item that has each key.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Leaves out the items that are zero.
    pub fn drop_zeros(self, drop_zeros: bool) -> Self {
        Self { drop_zeros, ..self }
    }

    /// The bytes of main memory to hold items in: 1 GiB by default, and at least 512 KiB.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Where the runs are kept, in place of the system's folder. It is checked before anything
    /// is read. Their files lose their names at once, or never have any.
    pub fn temp_dir(self, folder: impl Into<PathBuf>) -> Self {
        Self { temp_dir: Some(folder.into()), ..self }
    }

    /// Sorts, and says how many items it wrote. It writes none until it has read all.
    pub fn run(
        &self,
        gpu: &Gpu,
        input: impl Read + Send,
        output: impl Write + Send,
    ) -> Result<u64> {
        let (chunk, read_ahead) = self.share_memory(gpu)?;
        let order = Order::new(T::KIND, size_of::<T>() as u32 / 4, self.key_mask);
        let mut conveyor = Conveyor::new(gpu, self, chunk);
        let mut output = Sorted { output, order, unique: self.unique, last_rank: None, count: 0 };

        let folder = self.temp_dir.clone().unwrap_or_else(env::temp_dir);
        let (mut input, mut runs) = (BufReader::new(input), Runs::new(&folder));
        if self.temp_dir.is_some() {
            runs.open()?;
        }
        conveyor.pass(
            |room| read_items(&mut input, room),
            |items, is_last| match is_last && runs.is_empty() {
                true => output.write(items),
                false => runs.start().and_then(|()| runs.extend(items)),
            },
        )?;

        let most_runs = runs::most_merged(chunk);
        while runs.len() > most_runs {
            let mut longer = Runs::new(&folder);
            for first in (0..runs.len()).step_by(most_runs) {
                let some = first..runs.len().min(first + most_runs);
                let mut merge = runs.merge(some, order, chunk, read_ahead);
                longer.start()?;
                conveyor.pass(|room| merge.cut(room), |items, _| longer.extend(items))?;
            }
            runs = longer;
        }
        if !runs.is_empty() {
            let mut merge = runs.merge(0..runs.len(), order, chunk, read_ahead);
            conveyor.pass(|room| merge.cut(room), |items, _| output.write(items))?;
        }
        output.output.flush().map_err(unwritten)?;
        Ok(output.count)
    }

    /// The items of a chunk, and those that a merge may read ahead.
    fn share_memory(&self, gpu: &Gpu) -> Result<(usize, usize)> {
        let (memory, device) = (self.memory, &gpu.runtime.device);
        ensure!(
            memory >= LEAST_MEMORY,
            Argument,
            "a sort needs at least 512 KiB of memory, not {memory} bytes"
        );
        // A software device keeps its buffers and their scratch in the same memory.
        let chunks = conveyor::CHUNKS as u64 + if device.software { 4 } else { 0 };
        let chunk = (memory / (chunks + 1))
            .min(MOST_CHUNK_BYTES)
            .min(device.limits.storage_block_bytes / 2);
        let items = |bytes| usize::try_from(bytes / size_of::<T>() as u64).unwrap_or(usize::MAX);
        Ok((items(chunk), items(memory - chunks * chunk)))
    }
}

fn read_items<T: Key>(input: &mut impl BufRead, room: &mut [T]) -> Result<Filled> {
    let unread = |cause| error!(File, "cannot read the items: {cause}");
    let (room, size): (&mut [u8], _) = (bytemuck::cast_slice_mut(room), size_of::<T>());
    let filled = fill(room, &mut *input).map_err(unread)?;
    let is_last = filled < room.len() || has_ended(input).map_err(unread)?;
    ensure!(
        filled % size == 0,
        File,
        "the input ends {} bytes into an item of {size}",
        filled % size
    );
    Ok(Filled { len: filled / size, is_last })
}

/// The output, which takes sorted chunks.
struct Sorted<W> {
    output: W,
    order: Order,
    unique: bool,
    last_rank: Option<u64>,
    count: u64,
}

impl<W: Write> Sorted<W> {
    fn write<T: Key>(&mut self, items: &[T]) -> Result<()> {
        let rank = |item: &T| self.order.rank(item.to_key_bits());
        // The GPU sees no repeat that lies across two chunks.
        let repeats =
            self.unique && items.first().is_some_and(|it| Some(rank(it)) == self.last_rank);
        self.last_rank = items.last().map(rank).or(self.last_rank);
        let items = &items[usize::from(repeats)..];
        self.count += items.len() as u64;
        self.output.write_all(bytemuck::cast_slice(items)).map_err(unwritten)
    }
}

fn unwritten(cause: io::Error) -> crate::Error {
    error!(File, "cannot write the sorted items: {cause}")
}
