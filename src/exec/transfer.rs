//! Bytes up and down, a piece at a time, so that the CPU copies one while the GPU moves another.
//! Nothing is converted on the way: drivers do that at a hundredth of the speed of a kernel.

use std::ops::Deref;

use super::{BusCopy, Runtime, VECTOR_BYTES};
use crate::error::Result;
use crate::gl::{Buffer, Current, Direction, MappedBuffer};
use crate::ir::{BUFFER_STORAGE, Barrier};

const STAGING_BYTES: usize = 8 << 20;
/// Longer rows are cut, so that they share out among pieces and threads.
const MOST_ROW_BYTES: usize = 256 << 10;
/// A kernel brings down this many bytes sooner than a card can turn to its copy engine and back.
const MOST_KERNEL_BYTES: u64 = 256 << 10;

/// Rows that cross the bus together, and lie one after another in the buffer.
struct Piece<Row> {
    rows: Vec<Row>,
    start: u64,
    bytes: u64,
}

impl Runtime {
    /// Writes `rows` one after another from byte `start` of `buffer` on. A driver that sees the CPU
    /// touch a buffer itself may move it to slower memory, so even a few bytes are staged.
    pub fn upload<'a>(
        &self,
        gl: &Current,
        rows: impl IntoIterator<Item = &'a [u8]>,
        (buffer, start): (&Buffer, u64),
    ) -> Result<()> {
        gl.acquire_buffer(buffer)?;
        self.with_staging(gl, Direction::Up, |pair| {
            for piece in pieces(rows.into_iter().flat_map(|row| row.chunks(MOST_ROW_BYTES)), start)
            {
                pair.swap(0, 1);
                pair[0].write(gl, |mut memory| {
                    let with_room = |row: &'a [u8]| Some((memory.split_off_mut(..row.len())?, row));
                    self.copiers.copy(piece.rows.into_iter().filter_map(with_room).collect());
                })?;
                gl.copy_buffer(&pair[0].buffer, 0..piece.bytes, buffer, piece.start);
                pair[0].mark_busy(gl)?;
            }
            Ok(())
        })
    }

    /// Fills `rows` one after another from byte `start` of `buffer` on.
    pub fn download<'a>(
        &self,
        gl: &Current,
        (buffer, start): (&Buffer, u64),
        rows: impl IntoIterator<Item = &'a mut [u8]>,
    ) -> Result<()> {
        gl.acquire_buffer(buffer)?;
        let pieces = pieces(rows.into_iter().flat_map(|row| row.chunks_mut(MOST_ROW_BYTES)), start);
        let mut ahead =
            pieces.iter().map(|it| (it.start, it.bytes)).collect::<Vec<_>>().into_iter();
        let mut fetch_next = |staged: &mut MappedBuffer| {
            let Some((start, bytes)) = ahead.next() else { return Ok(()) };
            let whole = bytes.next_multiple_of(VECTOR_BYTES as u64);
            if start == 0 && whole <= MOST_KERNEL_BYTES.min(buffer.bytes) {
                let (to, direction) = (&staged.buffer, Direction::Down);
                BusCopy { from: buffer, to, bytes: whole, direction }.start(self, gl, 0..whole)?;
                gl.barrier(Barrier::ALL);
            } else {
                gl.copy_buffer(buffer, start..start + bytes, &staged.buffer, 0);
            }
            staged.mark_busy(gl)
        };
        self.with_staging(gl, Direction::Down, |pair| {
            fetch_next(&mut pair[0])?;
            for piece in pieces {
                fetch_next(&mut pair[1])?;
                pair[0].read(gl, |mut memory| {
                    let with_bytes =
                        |row: &'a mut [u8]| memory.split_off(..row.len()).map(|it| (row, it));
                    self.copiers.copy(piece.rows.into_iter().filter_map(with_bytes).collect());
                })?;
                pair.swap(0, 1);
            }
            Ok(())
        })
    }

    fn with_staging(
        &self,
        gl: &Current,
        direction: Direction,
        transfer: impl FnOnce(&mut [MappedBuffer; 2]) -> Result<()>,
    ) -> Result<()> {
        let persistent = self.device.has(BUFFER_STORAGE);
        let create = || MappedBuffer::new(gl, STAGING_BYTES, direction, persistent);
        transfer(match &mut self.staging.borrow_mut()[direction as usize] {
            Some(pair) => pair,
            empty => empty.insert([create()?, create()?]),
        })
    }
}

fn pieces<Row: Deref<Target = [u8]>>(
    rows: impl Iterator<Item = Row>,
    start: u64,
) -> Vec<Piece<Row>> {
    let (mut pieces, mut end) = (Vec::<Piece<Row>>::new(), start);
    for row in rows {
        let bytes = row.len() as u64;
        match pieces.last_mut().filter(|piece| piece.bytes + bytes <= STAGING_BYTES as u64) {
            Some(piece) => {
                piece.rows.push(row);
                piece.bytes += bytes;
            }
            None => pieces.push(Piece { rows: vec![row], start: end, bytes }),
        }
        end += bytes;
    }
    pieces
}
