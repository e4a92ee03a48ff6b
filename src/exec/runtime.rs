//! What all the work on one context shares.

use std::cell::{Cell, RefCell};

use super::cache::Cache;
use super::compiled::Compiled;
use super::copiers::Copiers;
use super::pool::{Pool, Pooled};
use crate::error::{ErrorKind, Result};
use crate::gl::{Buffer, Current, Gl, Linking, MappedBuffer, Program, Texture};
use crate::ir::{Device, Graph, Limits, Overrides, TexelFormat};
use crate::pixels::Size;
use crate::shader::Recipe;

/// Bounds a long life of edited shaders. A plan keeps its own programs alive.
const MOST_PROGRAMS: usize = 256;
/// Enough for the tiles of a large photo, so that a batch plans only its first.
const MOST_SCHEDULES: usize = 64;
/// The size of a `uvec4`, the widest that a kernel reads or writes at once.
pub(crate) const VECTOR_BYTES: usize = 16;

pub(crate) struct Runtime {
    pub device: Device,
    pub(super) schedules: Cache<Graph, Compiled, MOST_SCHEDULES>,
    pub(super) programs: Cache<Recipe, Program, MOST_PROGRAMS>,
    /// The one program that is compiling in the background.
    pub(super) compiling: RefCell<Option<(Recipe, Linking)>>,
    pub(super) has_compiler_threads: Cell<bool>,
    /// For each direction of a transfer, two buffers that are made on first use.
    pub(super) staging: RefCell<[Option<[MappedBuffer; 2]>; 2]>,
    pub(super) copiers: Copiers,
    /// The reads that a band may have by the device's own showing, once it has been timed.
    pub(super) proven_reads: Cell<Option<u64>>,
    textures: Pool<Texture>,
    buffers: Pool<Buffer>,
    /// Last, so that it is still there to delete what the others drop.
    pub gl: Gl,
}

impl Runtime {
    pub fn new(gl: Gl, overrides: &Overrides) -> Result<Self> {
        let software = gl.driver.is_software();
        let (limits, extensions) = if overrides.baseline {
            (Limits::GUARANTEED, Vec::new())
        } else {
            (gl.driver.limits, gl.driver.extensions.clone())
        };
        let tuning = overrides.tuning(software, gl.driver.is_robust, gl.driver.free_bytes)?;
        let device = Device { software, limits, extensions, tuning };
        let (schedules, programs, compiling, staging, proven_reads, textures, buffers) =
            Default::default();
        Ok(Self {
            device,
            schedules,
            programs,
            compiling,
            has_compiler_threads: Cell::new(false),
            staging,
            copiers: Copiers::default(),
            proven_reads,
            textures,
            buffers,
            gl,
        })
    }

    pub fn program_count(&self) -> usize {
        self.programs.count()
    }

    pub fn graph(&self, label: &'static str) -> Graph {
        Graph::new(self.device.clone(), label)
    }

    /// Where in a buffer a range of vectors may start.
    pub(super) fn vector_alignment(&self) -> u64 {
        self.device.limits.storage_alignment.max(VECTOR_BYTES as u64)
    }

    /// A texture with undefined contents.
    pub fn texture(
        &self,
        gl: &Current,
        size: Size,
        format: TexelFormat,
    ) -> Result<Pooled<Texture>> {
        let reused = self.textures.take(|it| (it.size, it.format) == (size, format));
        let texture =
            reused.map_or_else(|| self.allocate(gl, || gl.create_texture(size, format)), Ok)?;
        Ok(self.textures.lend(texture))
    }

    /// A buffer of at least `bytes`, with undefined contents.
    pub fn buffer(&self, gl: &Current, bytes: u64) -> Result<Pooled<Buffer>> {
        let bytes = bytes.max(1).next_multiple_of(VECTOR_BYTES as u64);
        let reused = self.buffers.take(|it| (bytes..=bytes + bytes / 4).contains(&it.bytes));
        let buffer = reused.map_or_else(|| self.allocate(gl, || gl.create_buffer(bytes)), Ok)?;
        Ok(self.buffers.lend(buffer))
    }

    /// Holds a host's texture as ours are held.
    pub fn hold_texture(&self, texture: Texture) -> Pooled<Texture> {
        self.textures.lend(texture)
    }

    /// Holds a host's buffer as ours are held.
    pub fn hold_buffer(&self, buffer: Buffer) -> Pooled<Buffer> {
        self.buffers.lend(buffer)
    }

    /// What the pools hold in reserve must never be why an allocation fails.
    fn allocate<T>(&self, gl: &Current, create: impl Fn() -> Result<T>) -> Result<T> {
        gl.delete_dropped();
        match create() {
            Err(failure) if failure.kind() == ErrorKind::OutOfMemory => {
                self.textures.clear();
                self.buffers.clear();
                gl.delete_dropped();
                create()
            }
            result => result,
        }
    }
}
