//! Sorted runs, end to end in one temporary file, and the cuts that merge them.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use super::conveyor::Filled;
use crate::compute::key::Order;
use crate::engine::Key;
use crate::error::{Error, Result};

/// With fewer items in sight from each run, cutting costs more than a further round of merging.
const LEAST_IN_SIGHT: usize = 1024;
/// Longer reads are no faster.
const MOST_READ_BYTES: usize = 8 << 20;

/// How many runs can be merged at once through chunks of this length.
pub(super) fn most_merged(chunk_len: usize) -> usize {
    chunk_len / 2 / LEAST_IN_SIGHT
}

pub(super) struct Runs<'a> {
    folder: &'a Path,
    /// Made no later than the first run.
    file: Option<File>,
    /// The bytes of each run.
    extents: Vec<Range<u64>>,
}

impl<'a> Runs<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, file: None, extents: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.extents.len()
    }

    pub fn is_empty(&self) -> bool {
        self.extents.is_empty()
    }

    /// Makes the file, unless it is there.
    pub fn open(&mut self) -> Result<()> {
        if self.file.is_none() {
            self.file =
                Some(tempfile::tempfile_in(self.folder).map_err(|it| self.failure("make", &it))?);
        }
        Ok(())
    }

    /// Starts an empty run.
    pub fn start(&mut self) -> Result<()> {
        self.open()?;
        let end = self.extents.last().map_or(0, |last| last.end);
        self.extents.push(end..end);
        Ok(())
    }

    /// Adds to the run that was started last.
    pub fn extend<T: Key>(&mut self, items: &[T]) -> Result<()> {
        self.extents.last_mut().expect("a run was started").end += size_of_val(items) as u64;
        self.file().write_all(bytemuck::cast_slice(items)).map_err(|it| self.failure("write", &it))
    }

    /// Starts to merge some of the runs, holding at most `read_ahead` of their items.
    pub fn merge<T: Key>(
        &self,
        some: Range<usize>,
        order: Order,
        chunk_len: usize,
        read_ahead: usize,
    ) -> Merge<'_, T> {
        let in_sight = chunk_len / 2 / some.len();
        let room =
            (read_ahead / some.len()).min(MOST_READ_BYTES / size_of::<T>()).max(2 * in_sight);
        let cursor = |unread: &Range<u64>| Cursor {
            items: bytemuck::zeroed_vec(room),
            held: 0..0,
            unread: unread.clone(),
        };
        Merge {
            runs: self,
            order,
            in_sight,
            cursors: self.extents[some].iter().map(cursor).collect(),
        }
    }

    fn file(&self) -> &File {
        self.file.as_ref().expect("a run was started")
    }

    fn failure(&self, verb: &str, cause: &io::Error) -> Error {
        let cause = match cause.kind() {
            io::ErrorKind::NotFound => "the folder does not exist".to_owned(),
            kind => kind.to_string(),
        };
        Error::file(self.folder, format_args!("cannot {verb} a temporary file: {cause}"))
    }
}

pub(super) struct Merge<'a, T> {
    runs: &'a Runs<'a>,
    order: Order,
    /// How many items of each run one cut considers. Those of all the runs fill half a chunk.
    in_sight: usize,
    cursors: Vec<Cursor<T>>,
}

impl<T: Key> Merge<'_, T> {
    /// Fills at least half of `chunk`, while items remain. None that is left for later comes
    /// before one that is taken, and equal keys are taken in the order of their runs.
    pub fn cut(&mut self, chunk: &mut [T]) -> Result<Filled> {
        let (order, in_sight, mut len) = (self.order, self.in_sight, 0);
        let place = |item: &T, run: usize| (order.rank(item.to_key_bits()), run);
        loop {
            for cursor in self.cursors.iter_mut().filter(|it| it.held.len() < in_sight) {
                cursor.refill(self.runs.file()).map_err(|it| self.runs.failure("read", &it))?;
            }
            self.cursors.retain(|cursor| !cursor.held.is_empty());
            let is_last = self.cursors.is_empty();
            if is_last || chunk.len() - len < in_sight * self.cursors.len() {
                return Ok(Filled { len, is_last });
            }

            // Whatever is out of sight comes no earlier than the last item in sight of its run.
            let lasts = self
                .cursors
                .iter()
                .map(|cursor| cursor.items[cursor.held.clone()].get(in_sight - 1));
            let bound = lasts.enumerate().filter_map(|(run, last)| Some(place(last?, run))).min();
            for (run, cursor) in self.cursors.iter_mut().enumerate() {
                let seen = &cursor.items[cursor.held.start..][..in_sight.min(cursor.held.len())];
                let count =
                    seen.partition_point(|item| bound.is_none_or(|it| place(item, run) <= it));
                chunk[len..][..count].copy_from_slice(&seen[..count]);
                cursor.held.start += count;
                len += count;
            }
        }
    }
}

/// How far a merge has come in one run.
struct Cursor<T> {
    items: Vec<T>,
    /// Those of `items` that are read and not yet taken.
    held: Range<usize>,
    /// The run's bytes that are still in the file.
    unread: Range<u64>,
}

impl<T: Key> Cursor<T> {
    fn refill(&mut self, mut file: &File) -> io::Result<()> {
        if self.unread.is_empty() {
            return Ok(());
        }
        self.items.copy_within(self.held.clone(), 0);
        let room: &mut [u8] = bytemuck::cast_slice_mut(&mut self.items[self.held.len()..]);
        let bytes = (self.unread.end - self.unread.start).min(room.len() as u64);
        file.seek(SeekFrom::Start(self.unread.start))?;
        file.read_exact(&mut room[..bytes as usize])?;
        self.unread.start += bytes;
        self.held = 0..self.held.len() + bytes as usize / size_of::<T>();
        Ok(())
    }
}
