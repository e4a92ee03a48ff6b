//! What all the work on one context shares.

use std::cell::RefCell;

use super::pool::{Pool, Pooled};
use super::programs::ProgramCache;
use super::transfer::Staging;
use super::{Executable, Externals};
use crate::error::{ErrorKind, Result};
use crate::gl::{Buffer, Current, Gl, Texture};
use crate::ir::{Device, Graph, Limits, Overrides, TexelFormat};
use crate::pixels::Size;
use crate::schedule::Schedule;

pub(crate) struct Runtime {
    pub device: Device,
    pub(super) programs: ProgramCache,
    pub(super) staging: RefCell<Staging>,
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
        let device = Device { software, limits, extensions, tuning: overrides.tuning(software)? };
        let (programs, staging, textures, buffers) = Default::default();
        Ok(Self { device, programs, staging, textures, buffers, gl })
    }

    pub fn program_count(&self) -> usize {
        self.programs.count()
    }

    pub fn graph(&self, label: &'static str) -> Graph {
        Graph::new(self.device.clone(), label)
    }

    /// Plans and runs a graph, for work that is not repeated.
    pub fn run_once(&self, gl: &Current, graph: Graph, externals: &dyn Externals) -> Result<()> {
        let mut executable = Executable::default();
        executable.prepare(self, gl, Schedule::new(graph))?;
        executable.run(gl, externals, 0.0)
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
        let bytes = bytes.max(1).next_multiple_of(16);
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
