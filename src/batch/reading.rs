//! Reads streams in large pieces.

use std::io::{BufRead, ErrorKind, Read, Result};

/// Reads until `room` is full or the input ends, and says how much came.
pub(super) fn fill(room: &mut [u8], mut input: impl Read) -> Result<usize> {
    let mut filled = 0;
    while filled < room.len() {
        match retrying(|| input.read(&mut room[filled..]))? {
            0 => break,
            count => filled += count,
        }
    }
    Ok(filled)
}

pub(super) fn has_ended(mut input: impl BufRead) -> Result<bool> {
    retrying(|| input.fill_buf().map(<[u8]>::is_empty))
}

fn retrying<T>(mut read: impl FnMut() -> Result<T>) -> Result<T> {
    loop {
        match read() {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}
