//! Buffers that the CPU and shaders both reach, for transfers at the speed of the bus.

use std::ptr::NonNull;
use std::slice;
use std::time::Duration;

use glow::HasContext;

use super::buffer::EDIT;
use super::sync::Fence;
use super::{Buffer, Current};
use crate::error::{Result, ensure, error};

/// Marks these buffers for every engine on the context. A shader must not write one while Rust
/// has borrowed its memory, so none of them may be wrapped.
const LABEL: &[u8] = b"texelflow transfer";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    /// The CPU writes, the GPU reads.
    Up,
    /// The GPU writes, the CPU reads.
    Down,
}

impl Direction {
    /// A `&mut [u8]` can be read, and to read a mapping that is only for writing is undefined.
    fn access(self) -> u32 {
        match self {
            Self::Up => glow::MAP_READ_BIT | glow::MAP_WRITE_BIT,
            Self::Down => glow::MAP_READ_BIT,
        }
    }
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
        let (buffer, mapping) = if persistent {
            let access = direction.access() | glow::MAP_PERSISTENT_BIT | glow::MAP_COHERENT_BIT;
            // SAFETY: the context is current, and the caller has seen that it has buffer storage.
            let buffer = gl.allocate(bytes as u64, || unsafe {
                gl.api().buffer_storage(
                    EDIT,
                    bytes as i32,
                    None,
                    access | glow::CLIENT_STORAGE_BIT,
                );
            })?;
            let mapping = map(gl, &buffer, access)?;
            (buffer, Some(mapping))
        } else {
            let is_up = direction == Direction::Up;
            let usage = if is_up { glow::STREAM_DRAW } else { glow::STREAM_READ };
            (gl.create_buffer_for(bytes as u64, usage)?, None)
        };
        let name = buffer.object.name.0.get();
        // SAFETY: the context is current, and the driver reads this many bytes.
        unsafe { (gl.gl.raw.object_label)(glow::BUFFER, name, LABEL.len() as i32, LABEL.as_ptr()) };
        let mut mapped = Self { buffer, direction, mapping, persistent, fence: None };
        if direction == Direction::Up {
            mapped.write(gl, |memory| memory.fill(0))?;
        }
        Ok(mapped)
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
        let start = self.mapping.map_or_else(|| map(gl, &self.buffer, direction.access()), Ok)?;
        Ok(*self.mapping.insert(start))
    }
}

impl Current<'_> {
    /// Whether the buffer of this name is a [`MappedBuffer`].
    pub(super) fn is_for_transfers(&self, name: glow::Buffer) -> bool {
        let (mut label, mut length) = ([0; LABEL.len() + 2], 0);
        let (get_label, room) = (self.gl.raw.get_object_label, label.len() as i32);
        // SAFETY: the context is current, and the driver writes at most `room` bytes.
        unsafe { get_label(glow::BUFFER, name.0.get(), room, &raw mut length, label.as_mut_ptr()) };
        label.get(..length as usize) == Some(LABEL)
    }
}

fn map(gl: &Current, buffer: &Buffer, access: u32) -> Result<NonNull<u8>> {
    gl.bind_buffer(EDIT, buffer);
    // SAFETY: the context is current.
    let start = unsafe { gl.api().map_buffer_range(EDIT, 0, buffer.bytes as i32, access) };
    gl.gl.require_alive()?;
    NonNull::new(start).ok_or_else(|| error!(OutOfMemory, "could not map {} bytes", buffer.bytes))
}
