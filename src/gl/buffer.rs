//! Buffer objects. They are edited through the copy targets, which nothing else reads.

use std::cell::Cell;
use std::ops::Range;
use std::ptr;

use glow::HasContext;

use super::Current;
use super::object::{AnyName, Loan, Object, Storage, made_once};
use super::state::Piece;
use crate::error::{Result, ensure};
use crate::ir::BufferUse;

pub(super) const EDIT: u32 = glow::COPY_WRITE_BUFFER;

pub(crate) struct Buffer {
    pub(super) object: Object<glow::Buffer>,
    pub(super) is_shared: Cell<bool>,
    /// If it is the host's.
    pub(super) loan: Option<Loan>,
    pub bytes: u64,
}

impl Buffer {
    pub(super) fn new(object: Object<glow::Buffer>, bytes: u64) -> Self {
        Self { object, is_shared: Cell::new(false), loan: None, bytes }
    }

    /// Whether a shader that writes one changes the other.
    pub fn is(&self, other: &Self) -> bool {
        self.object.name == other.object.name
    }
}

impl Storage for Buffer {
    fn bytes(&self) -> u64 {
        self.bytes
    }

    fn is_shared(&self) -> bool {
        self.is_shared.get()
    }
}

impl Current<'_> {
    /// A buffer in the GPU's own memory, with undefined contents.
    pub fn create_buffer(&self, bytes: u64) -> Result<Buffer> {
        // NVIDIA's driver gives this hint its fastest memory.
        self.create_buffer_for(bytes, glow::STATIC_COPY)
    }

    pub(super) fn create_buffer_for(&self, bytes: u64, usage: u32) -> Result<Buffer> {
        // SAFETY: the context is current, and a null pointer means no data.
        self.allocate(bytes, || unsafe {
            (self.gl.raw.buffer_data)(EDIT, bytes as isize, ptr::null(), usage);
        })
    }

    /// Makes a buffer, and has `give_storage` give it memory while it is bound to [`EDIT`].
    pub(super) fn allocate(&self, bytes: u64, give_storage: impl FnOnce()) -> Result<Buffer> {
        // SAFETY: the context is current.
        let object = self.own(unsafe { self.api().create_buffer() }, AnyName::Buffer)?;
        let buffer = Buffer::new(object, bytes);
        self.bind_buffer(EDIT, &buffer);
        give_storage();
        let whole = self.check().is_ok() && self.buffer_parameter(glow::BUFFER_SIZE) == bytes;
        self.gl.require_alive()?;
        ensure!(whole, OutOfMemory, "the GPU could not allocate a buffer of {bytes} bytes");
        Ok(buffer)
    }

    /// Of the buffer that is bound to [`EDIT`].
    pub(super) fn buffer_parameter(&self, parameter: u32) -> u64 {
        let mut value = 0;
        // SAFETY: the context is current, and a buffer's parameters are one number each.
        unsafe { (self.gl.raw.get_buffer_parameter)(EDIT, parameter, &raw mut value) };
        value as u64
    }

    pub(super) fn bind_buffer(&self, target: u32, buffer: &Buffer) {
        self.bind_buffer_name(target, Some(buffer.object.name));
    }

    pub(super) fn bind_buffer_name(&self, target: u32, name: Option<glow::Buffer>) {
        self.save(Piece::Buffer(target));
        // SAFETY: the context is current.
        unsafe { self.api().bind_buffer(target, name) }
    }

    /// Binds bytes of a buffer to a storage or uniform block's binding point.
    pub fn bind_range(&self, usage: BufferUse, index: u32, buffer: &Buffer, range: Range<u64>) {
        let target = match usage {
            BufferUse::Storage(_) => glow::SHADER_STORAGE_BUFFER,
            BufferUse::Table => glow::UNIFORM_BUFFER,
        };
        // It is bound to the target itself as well.
        self.save(Piece::Buffer(target));
        self.save(Piece::BufferRange(target, index));
        let (name, (offset, length)) = (buffer.object.name.0.get(), span(range));
        // SAFETY: the context is current.
        unsafe { (self.gl.raw.bind_buffer_range)(target, index, name, offset, length) }
    }

    /// Writes by way of another buffer. A driver that sees the CPU write to one of its fastest
    /// memory warns the host, and may move it.
    pub fn write_buffer(&self, buffer: &Buffer, data: &[u8]) -> Result<()> {
        let (source, length) = (glow::COPY_READ_BUFFER, data.len() as isize);
        // SAFETY: the context is current.
        let create = || self.own(unsafe { self.api().create_buffer() }, AnyName::Buffer);
        self.bind_buffer_name(source, Some(made_once(&self.gl.inbox, create)?.name));
        self.bind_buffer(EDIT, buffer);
        // SAFETY: the context is current, and the driver reads `length` bytes of `data`.
        unsafe {
            (self.gl.raw.buffer_data)(source, length, data.as_ptr().cast(), glow::STREAM_DRAW);
            (self.gl.raw.copy_buffer_sub_data)(source, EDIT, 0, 0, length);
        }
        Ok(())
    }

    pub fn fill_buffer(&self, buffer: &Buffer, range: Range<u64>, word: u32) {
        // Mesa reads the word as it would a pixel, and would skip past it.
        for parameter in [glow::UNPACK_SKIP_PIXELS, glow::UNPACK_SKIP_ROWS, glow::UNPACK_SWAP_BYTES]
        {
            // SAFETY: the context is current, and each of these parameters is one number.
            unsafe {
                if self.api().get_parameter_i32(parameter) != 0 {
                    self.save(Piece::PixelStore(parameter));
                    self.api().pixel_store_i32(parameter, 0);
                }
            }
        }
        self.bind_buffer(EDIT, buffer);
        let (offset, length) = span(range);
        let (stored, format, scalar) = (glow::R32UI, glow::RED_INTEGER, glow::UNSIGNED_INT);
        // SAFETY: the context is current, and the format makes the driver read one word.
        unsafe {
            (self.gl.raw.clear_buffer_sub_data)(
                EDIT, stored, offset, length, format, scalar, &word,
            );
        }
    }

    pub fn copy_buffer(&self, from: &Buffer, range: Range<u64>, to: &Buffer, to_offset: u64) {
        self.bind_buffer(glow::COPY_READ_BUFFER, from);
        self.bind_buffer(EDIT, to);
        let (source, (offset, length)) = (glow::COPY_READ_BUFFER, span(range));
        // SAFETY: the context is current.
        unsafe {
            (self.gl.raw.copy_buffer_sub_data)(source, EDIT, offset, to_offset as isize, length)
        }
    }
}

fn span(range: Range<u64>) -> (isize, isize) {
    (range.start as isize, (range.end - range.start) as isize)
}
