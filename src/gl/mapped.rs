//! Buffers that the CPU and shaders both reach, for transfers at the speed of the bus.

use std::ptr::NonNull;
use std::slice;
use std::time::Duration;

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
    mapping: Option<NonNull<u8>>,
    /// Whether the mapping lasts as long as the buffer. OpenGL 4.3 maps for each access instead.
    persistent: bool,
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
            return Ok(Self { buffer, direction, mapping: None, persistent, fence: None });
        }
        let access = access | glow::MAP_PERSISTENT_BIT | glow::MAP_COHERENT_BIT;
        // SAFETY: the context is current, and the caller has seen that it has buffer storage.
        let buffer = gl.allocate(bytes as u64, || unsafe {
            gl.api().buffer_storage(EDIT, bytes as i32, None, access | glow::CLIENT_STORAGE_BIT);
        })?;
        let mapping = Some(map(gl, &buffer, access)?);
        Ok(Self { buffer, direction, mapping, persistent, fence: None })
    }

    /// Says that the commands issued so far use the buffer.
    pub fn mark_busy(&mut self, gl: &Current) -> Result<()> {
        self.fence = Some(gl.fence()?);
        Ok(())
    }

    /// Whether opening it would not wait.
    pub fn is_idle(&self, gl: &Current) -> Result<bool> {
        self.fence.as_ref().map_or(Ok(true), |fence| gl.has_passed(fence, Duration::ZERO))
    }

    /// Waits for the GPU, and lends the memory of an upload buffer to `fill`.
    pub fn write(&mut self, gl: &Current, fill: impl FnOnce(&mut [u8])) -> Result<()> {
        fill(self.open_to_write(gl)?);
        self.close(gl);
        Ok(())
    }

    /// Waits for the GPU, and lends the memory of a download buffer to `take`.
    pub fn read(&mut self, gl: &Current, take: impl FnOnce(&[u8])) -> Result<()> {
        take(self.open_to_read(gl)?);
        self.close(gl);
        Ok(())
    }

    /// Waits for the GPU, and gives the memory of an upload buffer.
    pub fn open_to_write(&mut self, gl: &Current) -> Result<&mut [u8]> {
        let start = self.open(gl, Direction::Up)?;
        // SAFETY: the mapping is this long and outlasts the borrow, and the GPU is done with it.
        Ok(unsafe { slice::from_raw_parts_mut(start.as_ptr(), self.buffer.bytes as usize) })
    }

    /// Waits for the GPU, and gives the memory of a download buffer.
    pub fn open_to_read(&mut self, gl: &Current) -> Result<&[u8]> {
        let start = self.open(gl, Direction::Down)?;
        // SAFETY: the mapping is this long and outlasts the borrow, and the GPU is done with it.
        Ok(unsafe { slice::from_raw_parts(start.as_ptr(), self.buffer.bytes as usize) })
    }

    /// Hands the buffer back to the GPU.
    pub fn close(&mut self, gl: &Current) -> &Buffer {
        if !self.persistent && self.mapping.take().is_some() {
            gl.bind_buffer(EDIT, &self.buffer);
            // SAFETY: the context is current, and the borrow of the mapping has ended.
            unsafe { gl.api().unmap_buffer(EDIT) };
        }
        &self.buffer
    }

    fn open(&mut self, gl: &Current, direction: Direction) -> Result<NonNull<u8>> {
        assert_eq!(direction, self.direction, "the mapping allows only one way");
        if let Some(fence) = self.fence.take() {
            gl.wait(&fence)?;
        }
        let access = match direction {
            Direction::Up => glow::MAP_WRITE_BIT | glow::MAP_INVALIDATE_BUFFER_BIT,
            Direction::Down => glow::MAP_READ_BIT,
        };
        let start = self.mapping.map_or_else(|| map(gl, &self.buffer, access), Ok)?;
        Ok(*self.mapping.insert(start))
    }
}

fn map(gl: &Current, buffer: &Buffer, access: u32) -> Result<NonNull<u8>> {
    gl.bind_buffer(EDIT, buffer);
    // SAFETY: the context is current.
    let start = unsafe { gl.api().map_buffer_range(EDIT, 0, buffer.bytes as i32, access) };
    NonNull::new(start).ok_or_else(|| error!(OutOfMemory, "could not map {} bytes", buffer.bytes))
}
