//! The caller's textures and buffers, and the copies that stand in for those a run cannot bind.

use std::rc::Rc;

use super::{Pooled, Runtime};
use crate::error::Result;
use crate::gl::{Buffer, Current, Storage, Texture};

/// The caller's objects, by the indices that the graph gave them.
pub(crate) trait Externals {
    fn texture(&self, index: usize) -> &Texture;
    /// With the byte at which the graph's buffer starts in it.
    fn buffer(&self, index: usize) -> (&Buffer, u64);
}

/// [`Externals`] in two lists.
#[derive(Default)]
pub(crate) struct Objects<'a> {
    pub textures: Vec<&'a Texture>,
    pub buffers: Vec<(&'a Buffer, u64)>,
}

impl Externals for Objects<'_> {
    fn texture(&self, index: usize) -> &Texture {
        self.textures[index]
    }

    fn buffer(&self, index: usize) -> (&Buffer, u64) {
        self.buffers[index]
    }
}

/// How the passes use one of the caller's objects.
#[derive(Clone, Copy, Debug)]
pub(super) struct Usage {
    /// In the schedule.
    pub slot: usize,
    /// Among the [`Externals`].
    pub index: usize,
    pub is_written: bool,
    /// Of a buffer: the bytes that are the caller's, and how far bound ranges reach.
    pub bytes: u64,
    pub bound_bytes: u64,
}

/// The object behind a slot of a schedule.
pub(super) enum Held<T: Storage> {
    Own(Rc<Pooled<T>>),
    External {
        index: usize,
        /// Kept for later runs, once one has needed it.
        stand_in: Option<Rc<Pooled<T>>>,
        stands_in: bool,
    },
}

impl<T: Storage> Held<T> {
    pub fn external(index: usize) -> Self {
        Self::External { index, stand_in: None, stands_in: false }
    }

    /// The object of ours that this run uses, or else the index of the caller's.
    pub fn resolve(&self) -> Result<&T, usize> {
        match self {
            Self::Own(own) | Self::External { stand_in: Some(own), stands_in: true, .. } => Ok(own),
            Self::External { index, .. } => Err(*index),
        }
    }

    fn stand_in_if(
        &mut self,
        needed: bool,
        make: impl FnOnce() -> Result<Pooled<T>>,
    ) -> Result<()> {
        if let Self::External { stand_in, stands_in, .. } = self {
            if needed && stand_in.is_none() {
                *stand_in = Some(Rc::new(make()?));
            }
            *stands_in = needed;
        }
        Ok(())
    }
}

impl<T: Storage> Clone for Held<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Own(own) => Self::Own(Rc::clone(own)),
            Self::External { index, stand_in, .. } => {
                Self::External { index: *index, stand_in: stand_in.clone(), stands_in: false }
            }
        }
    }
}

impl Runtime {
    /// Makes the caller's textures ready. One that is read while another index writes it is copied.
    pub(super) fn acquire_textures(
        &self,
        gl: &Current,
        (usages, externals): (&[Usage], &dyn Externals),
        held: &mut [Held<Texture>],
    ) -> Result<()> {
        for usage in usages {
            let texture = externals.texture(usage.index);
            if usage.is_written {
                texture.require_writable()?;
            }
            let overwrites =
                |other: &Usage| other.is_written && externals.texture(other.index).is(texture);
            let is_overwritten = !usage.is_written && usages.iter().any(overwrites);
            let held = &mut held[usage.slot];
            held.stand_in_if(is_overwritten, || self.texture(gl, texture.size, texture.format))?;
        }
        for usage in usages {
            let texture = externals.texture(usage.index);
            gl.acquire_texture(texture)?;
            if let Ok(copy) = held[usage.slot].resolve() {
                gl.copy_texture(texture, copy);
            }
        }
        Ok(())
    }

    /// Likewise. A buffer is also copied if it starts or ends where no range can.
    pub(super) fn acquire_buffers(
        &self,
        gl: &Current,
        (usages, externals): (&[Usage], &dyn Externals),
        held: &mut [Held<Buffer>],
    ) -> Result<()> {
        for usage in usages {
            let (buffer, start) = externals.buffer(usage.index);
            gl.acquire_buffer(buffer)?;
            let overwrites = |other: &Usage| {
                let (written, from) = externals.buffer(other.index);
                let overlaps = from < start + usage.bytes && start < from + other.bytes;
                other.is_written && written.is(buffer) && overlaps
            };
            let is_copied = !start.is_multiple_of(self.vector_alignment())
                || start + usage.bound_bytes > buffer.bytes
                || !usage.is_written && usages.iter().any(overwrites);
            let held = &mut held[usage.slot];
            held.stand_in_if(is_copied, || self.buffer(gl, usage.bytes.max(usage.bound_bytes)))?;
            if let Ok(copy) = held.resolve() {
                gl.copy_buffer(buffer, start..start + usage.bytes, copy, 0);
            }
        }
        Ok(())
    }
}
