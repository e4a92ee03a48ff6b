//! Buffers that the CPU and shaders both reach, for transfers at the speed of the bus.

use std::ptr::NonNull;
use std::slice;

use glow::HasContext;

use super::buffer::EDIT;
use super::sync::Fence;
use super::{Buffer, Current};
use crate::error::{Result, ensure, error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    /// The CPU writes, the GPU reads.
    Up,
    /// The GPU writes, the CPU reads.
    Down,
}

pub(crate) struct MappedBuffer {
    pub buffer: Buffer,
    direction: Direction,
    /// The mapping, if it lasts as long as the buffer. OpenGL 4.3 maps for each access instead.
    persistent: Option<NonNull<u8>>,
    /// Passed once the GPU is done with the buffer.
    fence: Option<Fence>,
}

impl MappedBuffer {
    pub fn new(gl: &Current, bytes: usize, direction: Direction, persistent: bool) -> Result<Self> {
        ensure!(bytes <= i32::MAX as usize, Limit, "{bytes} bytes are too many to map at once");
        let (access, usage) = match direction {
            Direction::Up => (glow::MAP_WRITE_BIT, glow::STREAM_DRAW),
            Direction::Down => (glow::MAP_READ_BIT, glow::STREAM_READ),
        };
        if !persistent {
            let buffer = gl.create_buffer_for(bytes as u64, usage)?;
            return Ok(Self { buffer, direction, persistent: None, fence: None });
        }
        let access = access | glow::MAP_PERSISTENT_BIT | glow::MAP_COHERENT_BIT;
        // SAFETY: the context is current, and the caller has seen that it has buffer storage.
        let buffer = gl.allocate(bytes as u64, || unsafe {
            gl.api().buffer_storage(EDIT, bytes as i32, None, access | glow::CLIENT_STORAGE_BIT);
        })?;
        let persistent = Some(map(gl, &buffer, access)?);
        Ok(Self { buffer, direction, persistent, fence: None })
    }

    /// Says that the commands issued so far use the buffer.
    pub fn mark_busy(&mut self, gl: &Current) -> Result<()> {
        self.fence = Some(gl.fence()?);
        Ok(())
    }

    /// Waits for the GPU, and lends the memory of an upload buffer to `fill`.
    pub fn write<T>(&mut self, gl: &Current, fill: impl FnOnce(&mut [u8]) -> T) -> Result<T> {
        let length = self.buffer.bytes as usize;
        // SAFETY: the mapping is this long, and the GPU is done with it.
        self.access(gl, |start| fill(unsafe { slice::from_raw_parts_mut(start.as_ptr(), length) }))
    }

    /// Waits for the GPU, and lends the memory of a download buffer to `take`.
    pub fn read<T>(&mut self, gl: &Current, take: impl FnOnce(&[u8]) -> T) -> Result<T> {
        let length = self.buffer.bytes as usize;
        // SAFETY: the mapping is this long, and the GPU is done with it.
        self.access(gl, |start| take(unsafe { slice::from_raw_parts(start.as_ptr(), length) }))
    }

    fn access<T>(&mut self, gl: &Current, with: impl FnOnce(NonNull<u8>) -> T) -> Result<T> {
        if let Some(fence) = self.fence.take() {
            gl.wait(&fence)?;
        }
        if let Some(start) = self.persistent {
            return Ok(with(start));
        }
        let access = match self.direction {
            Direction::Up => glow::MAP_WRITE_BIT | glow::MAP_INVALIDATE_BUFFER_BIT,
            Direction::Down => glow::MAP_READ_BIT,
        };
        let result = with(map(gl, &self.buffer, access)?);
        gl.bind_buffer(EDIT, &self.buffer);
        // SAFETY: the context is current, and the borrow of the mapping has ended.
        unsafe { gl.api().unmap_buffer(EDIT) };
        Ok(result)
    }
}

fn map(gl: &Current, buffer: &Buffer, access: u32) -> Result<NonNull<u8>> {
    gl.bind_buffer(EDIT, buffer);
    // SAFETY: the context is current.
    let start = unsafe { gl.api().map_buffer_range(EDIT, 0, buffer.bytes as i32, access) };
    NonNull::new(start).ok_or_else(|| error!(OutOfMemory, "could not map {} bytes", buffer.bytes))
}
