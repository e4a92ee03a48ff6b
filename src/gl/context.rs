//! A context, and the span of time in which it is current.

use std::cell::{Cell, OnceCell};
use std::ffi::{CStr, c_void};
use std::rc::Rc;

use glow::HasContext;

use super::describe::{Driver, require_compute};
use super::object::{Object, Registry};
use super::raw::Raw;
use crate::error::{Result, error};

/// Finds a GL function by its name.
pub(crate) type Loader<'a> = &'a mut dyn FnMut(&CStr) -> *const c_void;

/// Where a context comes from.
pub(crate) trait Platform {
    /// Makes the context current on this thread.
    fn enter(&self) -> Result<()>;

    /// Gives the thread back to whichever context `enter` displaced.
    fn leave(&self);

    /// Whether a host uses the context too, so that its state and its errors are not ours.
    fn is_shared(&self) -> bool;
}

pub(crate) struct Gl {
    pub(super) api: glow::Context,
    pub(super) raw: Raw,
    pub(super) registry: Rc<Registry>,
    /// Nearest and linear, made on first use.
    pub(super) samplers: OnceCell<[Object<glow::Sampler>; 2]>,
    pub driver: Driver,
    /// How many [`Current`] values are alive.
    depth: Cell<u32>,
    platform: Box<dyn Platform>,
}

/// Proof that the context is current.
pub(crate) struct Current<'a> {
    pub(super) gl: &'a Gl,
}

impl Gl {
    /// # Safety
    /// `loader` must give the functions of `platform`'s context, or null.
    pub unsafe fn new(platform: Box<dyn Platform>, loader: Loader) -> Result<Self> {
        platform.enter()?;
        // SAFETY: the context is current, and the caller vouches for the loader.
        let loaded = unsafe {
            require_compute(loader).and_then(|()| {
                let raw = Raw::load(loader)?;
                let api = glow::Context::from_loader_function_cstr(loader);
                Ok((Driver::query(&api), api, raw))
            })
        };
        platform.leave();
        let (driver, api, raw) = loaded?;
        let (registry, samplers, depth) = Default::default();
        Ok(Self { api, raw, registry, samplers, driver, depth, platform })
    }

    /// Makes the context current until the result is dropped. Calls may nest.
    pub fn enter(&self) -> Result<Current<'_>> {
        if self.depth.get() == 0 {
            self.platform.enter()?;
        }
        self.depth.set(self.depth.get() + 1);
        Ok(Current { gl: self })
    }

    /// How many GL objects were ever made, and how many of them are not yet deleted.
    pub fn object_counts(&self) -> (u64, u64) {
        self.registry.counts()
    }
}

impl Drop for Gl {
    fn drop(&mut self) {
        self.samplers.take();
        // Leaving deletes what was dropped. A context that is gone took its objects with it.
        drop(self.enter());
    }
}

impl Current<'_> {
    pub(super) fn api(&self) -> &glow::Context {
        &self.gl.api
    }

    /// Reports failures that drivers only reveal late, such as memory that was promised and then
    /// not there. A host's errors are its own, so in its context this asks nothing.
    pub fn check(&self) -> Result<()> {
        if self.gl.platform.is_shared() {
            return Ok(());
        }
        // SAFETY: the context is current.
        match unsafe { self.api().get_error() } {
            glow::NO_ERROR => Ok(()),
            glow::OUT_OF_MEMORY => Err(error!(OutOfMemory, "the GPU is out of memory")),
            code => Err(error!(Context, "the driver reported OpenGL error {code:#06x}")),
        }
    }
}

impl Drop for Current<'_> {
    fn drop(&mut self) {
        self.gl.depth.set(self.gl.depth.get() - 1);
        if self.gl.depth.get() == 0 {
            self.delete_dropped();
            self.gl.platform.leave();
        }
    }
}
