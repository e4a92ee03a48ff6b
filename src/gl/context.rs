//! A context, and the span of time in which it is current.

use std::cell::{Cell, OnceCell};
use std::ffi::{CStr, c_void};
use std::rc::Rc;

use glow::HasContext;

use super::Program;
use super::describe::{Driver, require_compute};
use super::object::{Object, Registry};
use super::raw::Raw;
use super::sentinel::Sentinel;
use super::state::SavedState;
use crate::error::{Result, ensure, error};

/// Finds a GL function by its name.
pub(crate) type Loader<'a> = &'a mut dyn FnMut(&CStr) -> *const c_void;

/// Where a context comes from.
pub(crate) trait Platform {
    /// Makes the context current on this thread.
    fn enter(&self) -> Result<()>;

    /// Gives the thread back to whichever context `enter` displaced.
    fn leave(&self);

    /// From now on, `leave` keeps the context current unless it displaced another.
    fn keep_current(&self) {}

    fn owner(&self) -> Owner;
}

/// Whose context it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Engine,
    /// Its state and its errors are not ours.
    Host {
        wants_bindings_back: bool,
    },
}

pub(crate) struct Gl {
    pub(super) api: glow::Context,
    pub(super) raw: Raw,
    pub(super) registry: Rc<Registry>,
    /// Nearest and linear, made on first use.
    pub(super) samplers: OnceCell<[Object<glow::Sampler>; 2]>,
    /// For plain and for multisampled textures, likewise.
    pub(super) resolvers: [OnceCell<Program>; 2],
    /// What [`Current::write_buffer`] passes its bytes through, likewise.
    pub(super) inbox: OnceCell<Object<glow::Buffer>>,
    pub(super) saved: SavedState,
    /// Whether a barrier has followed the host's last commands.
    pub(super) follows_host: Cell<bool>,
    /// How many times the context was entered from outside.
    pub(super) visits: Cell<u64>,
    /// The estimated reads of the dispatches since [`Current::pace`] last flushed.
    pub(super) unflushed_reads: Cell<u64>,
    /// In a host's context only.
    sentinel: Option<Sentinel>,
    /// Whether the GPU was reset. The driver says so only for a while, but the context stays lost.
    was_reset: Cell<bool>,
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
                let api = glow::Context::from_loader_function_cstr(&mut *loader);
                let driver = Driver::query(&api);
                Ok((Raw::load(loader, &driver)?, driver, api))
            })
        };
        platform.leave();
        let (raw, driver, api) = loaded?;
        let owner = platform.owner();
        let mut gl = Self {
            api,
            raw,
            registry: Rc::default(),
            samplers: OnceCell::new(),
            resolvers: Default::default(),
            inbox: OnceCell::new(),
            saved: SavedState::new(owner == Owner::Host { wants_bindings_back: true }),
            follows_host: Cell::new(false),
            visits: Cell::new(0),
            unflushed_reads: Cell::new(0),
            sentinel: None,
            was_reset: Cell::new(false),
            driver,
            depth: Cell::new(0),
            platform,
        };
        if owner != Owner::Engine {
            let sentinel = Sentinel::new(&gl.enter()?)?;
            gl.sentinel = Some(sentinel);
        }
        Ok(gl)
    }

    /// Makes the context current until the result is dropped. Calls may nest.
    pub fn enter(&self) -> Result<Current<'_>> {
        if self.depth.get() == 0 {
            self.platform.enter()?;
            self.require_alive().inspect_err(|_| self.platform.leave())?;
            self.follows_host.set(false);
            self.visits.update(|count| count + 1);
        }
        self.depth.set(self.depth.get() + 1);
        Ok(Current { gl: self })
    }

    /// For a caller that makes GL or CUDA calls of its own in a context of ours.
    pub fn keep_current(&self) {
        self.platform.keep_current();
    }

    /// In a lost context calls do nothing, so this comes before any other diagnosis.
    pub(super) fn require_alive(&self) -> Result<()> {
        if let Some(sentinel) = &self.sentinel {
            let is_there = sentinel.is_in_sight(&self.api, &self.raw);
            ensure!(is_there, Context, "the OpenGL context is lost, or not current on this thread");
        } else if self.platform.owner() == Owner::Engine
            && let Some(reset_status) = self.raw.get_reset_status
        {
            // SAFETY: the context is current, and this call works in a lost one.
            self.was_reset.update(|was| was || unsafe { reset_status() } != glow::NO_ERROR);
            ensure!(!self.was_reset.get(), Context, "the GPU was reset, and its work is lost");
        }
        Ok(())
    }

    /// How many GL objects were ever made, and how many of them are not yet deleted.
    pub fn object_counts(&self) -> (u64, u64) {
        self.registry.counts()
    }
}

impl Drop for Gl {
    fn drop(&mut self) {
        self.samplers.take();
        self.resolvers = Default::default();
        self.inbox.take();
        // Leaving deletes what was dropped. A context that is gone took its objects with it.
        if self.enter().is_ok() && self.sentinel.take().is_some() {
            drop(self.enter());
        }
    }
}

impl Current<'_> {
    pub(super) fn api(&self) -> &glow::Context {
        &self.gl.api
    }

    /// Reports failures that drivers only reveal late, such as memory that was promised and then
    /// not there. A host's errors are its own, so there this asks only if the context is lost.
    pub fn check(&self) -> Result<()> {
        self.gl.require_alive()?;
        if self.gl.platform.owner() != Owner::Engine {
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
            self.restore();
            self.delete_dropped();
            self.gl.platform.leave();
        }
    }
}
