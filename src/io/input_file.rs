//! The stream that decoders read.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

pub(super) trait Stream: BufRead + Seek + Send {}

impl<T: BufRead + Seek + Send> Stream for T {}

/// A file that notices when it is read past its end. A decoder that fails after that has met a
/// truncated file, whatever its own error says.
pub(super) struct InputFile<'a> {
    stream: &'a mut dyn Stream,
    length: u64,
    ran_out: bool,
}

impl<'a> InputFile<'a> {
    pub(super) fn new(stream: &'a mut dyn Stream, length: u64) -> Self {
        Self { stream, length, ran_out: false }
    }

    pub(super) fn length(&self) -> u64 {
        self.length
    }

    pub(super) fn ran_out(&self) -> bool {
        self.ran_out
    }

    /// Fails unless the file holds `count` bytes from `start` on.
    pub(super) fn require(&mut self, start: u64, count: u64) -> io::Result<()> {
        if start.saturating_add(count) > self.length {
            self.ran_out = true;
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(())
    }

    pub(super) fn read_at(&mut self, start: u64, count: u64) -> io::Result<Vec<u8>> {
        self.require(start, count)?;
        // A short step keeps what is buffered.
        let step = start as i64 - self.stream.stream_position()? as i64;
        self.stream.seek_relative(step)?;
        let mut bytes = vec![0; count as usize];
        self.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl Read for InputFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.ran_out |= count == 0 && !buffer.is_empty();
        Ok(count)
    }
}

impl BufRead for InputFile<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let buffer = self.stream.fill_buf()?;
        self.ran_out |= buffer.is_empty();
        Ok(buffer)
    }

    fn consume(&mut self, count: usize) {
        self.stream.consume(count);
    }
}

impl Seek for InputFile<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.stream.seek(to)
    }
}
