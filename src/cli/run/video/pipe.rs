//! Pipes that carry whole frames.

use std::fs::File;
use std::io::{self, Read};

/// Standard output without its buffer, which would search each frame for the ends of lines.
pub fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.map(File::from)
}

/// With the usual 64 KiB, the two ends wake each other a hundred times a frame.
#[cfg(target_os = "linux")]
pub fn widened<T: std::os::fd::AsFd>(stream: T) -> T {
    /// The most that Linux gives any user.
    const BYTES: usize = 1 << 20;
    // It may be a file.
    rustix::pipe::fcntl_setpipe_size(&stream, BYTES).ok();
    stream
}

#[cfg(not(target_os = "linux"))]
pub fn widened<T>(stream: T) -> T {
    stream
}

/// A reader that remembers whether it came to its end.
pub struct EndAware<R> {
    reader: R,
    has_ended: bool,
}

impl<R> EndAware<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, has_ended: false }
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }
}

impl<R: Read> Read for EndAware<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.reader.read(room).inspect(|&count| self.has_ended = count == 0)
    }
}
