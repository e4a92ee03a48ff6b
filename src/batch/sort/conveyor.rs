//! Takes chunks from a source, through the GPU, to a sink. Each of the three has a thread and a
//! chunk of its own, so the disk's work overlaps the GPU's part. Within that part, a chunk's
//! upload, sort and download follow one another.

use std::sync::mpsc;
use std::{panic, thread};

use super::Sort;
use crate::engine::{Buffer, Gpu, Key};
use crate::error::Result;

pub(super) const CHUNKS: usize = 3;

/// What a source put in a chunk.
#[derive(Clone, Copy)]
pub(super) struct Filled {
    pub len: usize,
    pub is_last: bool,
}

pub(super) struct Conveyor<'a, T> {
    chunks: [Vec<T>; CHUNKS],
    sorter: Sorter<'a, T>,
}

struct Sorter<'a, T> {
    gpu: &'a Gpu,
    sort: &'a Sort<T>,
    /// One buffer serves chunks of every length, so that the scratch has one size too.
    buffer: Option<Buffer<T>>,
}

impl<'a, T: Key> Conveyor<'a, T> {
    pub fn new(gpu: &'a Gpu, sort: &'a Sort<T>, chunk_len: usize) -> Self {
        let chunks = [(); CHUNKS].map(|()| bytemuck::zeroed_vec(chunk_len));
        Self { chunks, sorter: Sorter { gpu, sort, buffer: None } }
    }

    /// Sorts each chunk that `source` fills. `sink` gets them in turn, and whether it is the last.
    pub fn pass(
        &mut self,
        mut source: impl FnMut(&mut [T]) -> Result<Filled> + Send,
        mut sink: impl FnMut(&[T], bool) -> Result<()> + Send,
    ) -> Result<()> {
        let Self { chunks, sorter } = self;
        let (to_source, empty) = mpsc::channel();
        let (to_gpu, unsorted) = mpsc::channel();
        let (to_sink, sorted) = mpsc::channel::<(&mut [T], Filled)>();
        for chunk in chunks {
            to_source.send(&mut chunk[..]).ok();
        }
        // Whichever stage fails drops its ends of the channels, and that stops the other two.
        thread::scope(|scope| {
            let reader = scope.spawn(move || {
                for chunk in empty {
                    let filled = source(chunk)?;
                    if to_gpu.send((chunk, filled)).is_err() || filled.is_last {
                        break;
                    }
                }
                Ok(())
            });
            let writer = scope.spawn(move || {
                for (chunk, filled) in sorted {
                    sink(&chunk[..filled.len], filled.is_last)?;
                    to_source.send(chunk).ok();
                }
                Ok(())
            });
            let outcome = unsorted.into_iter().try_for_each(move |(chunk, filled)| {
                let len = sorter.sort(chunk, filled)?;
                to_sink.send((chunk, Filled { len, ..filled })).ok();
                Ok(())
            });
            let join = |it: thread::ScopedJoinHandle<_>| {
                it.join().unwrap_or_else(|it| panic::resume_unwind(it))
            };
            outcome.and(join(reader)).and(join(writer))
        })
    }
}

impl<T: Key> Sorter<'_, T> {
    /// Sorts a chunk in place, and says how many items it kept.
    fn sort(&mut self, chunk: &mut [T], Filled { len, is_last }: Filled) -> Result<usize> {
        let buffer = match &mut self.buffer {
            Some(buffer) => buffer,
            none => {
                none.insert(self.gpu.undefined_buffer(if is_last { len } else { chunk.len() })?)
            }
        };
        buffer.upload(&chunk[..len])?;
        let count = self.gpu.buffer_from(&[len as u32])?;
        let mut items = buffer.counted_by(&count)?.with_key_mask(self.sort.key_mask);
        if self.sort.drop_zeros {
            items = items.nonzero()?;
        }
        items.sort()?;
        if self.sort.unique {
            items = items.unique()?;
        }
        items.download_into(chunk)
    }
}
