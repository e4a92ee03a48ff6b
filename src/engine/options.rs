//! Opening a [`Gpu`].

use std::env;
use std::ffi::{CStr, c_void};

use super::Gpu;
use crate::context;
use crate::error::Result;
use crate::ir::Overrides;

/// Holds what [`Options::tuning`] takes, for programs that do not set it.
const TUNING_VARIABLE: &str = "TEXELFLOW_TUNING";

/// Opens a [`Gpu`] with other than the default choices.
///
/// ```
/// # use texelflow::*;
/// let gpu = Options::default().keep_current(true).headless()?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    #[cfg(feature = "headless")]
    device: Option<usize>,
    #[cfg(feature = "headless")]
    keeps_current: bool,
    tuning: Option<String>,
    leaves_bindings: bool,
}

impl Gpu {
    /// Makes a context of its own, with no window and no display. A GPU wins over software.
    /// Where there is no EGL, as on Windows, it uses a window that is never shown.
    #[cfg(feature = "headless")]
    pub fn headless() -> Result<Self> {
        Options::default().headless()
    }

    /// Each headless device, or why it gives no OpenGL 4.3 context.
    #[cfg(feature = "headless")]
    pub fn devices() -> Result<Vec<Result<super::DeviceInfo>>> {
        let describe = |index| Ok(Options::default().device(index).headless()?.info());
        Ok((0..crate::context::device_count()?).map(describe).collect())
    }

    /// Attaches to the context that is current on this thread.
    ///
    /// # Safety
    /// `loader` must give that context's functions, or null. The context must be current
    /// whenever the engine, or anything that it made, is used or dropped.
    #[allow(unsafe_code)]
    pub unsafe fn from_loader(loader: impl FnMut(&CStr) -> *const c_void) -> Result<Self> {
        // SAFETY: the caller's promise is the same.
        unsafe { Options::default().from_loader(loader) }
    }
}

impl Options {
    /// Picks a headless device by its place in [`Gpu::devices`].
    #[cfg(feature = "headless")]
    #[must_use]
    pub fn device(self, index: usize) -> Self {
        Self { device: Some(index), ..self }
    }

    /// Whether a headless context stays current between calls, unless the thread has another. That
    /// saves a little time, and lets you use the context yourself. But the thread must then not make
    /// a GLX context current, so where there is an X display the default is `false`.
    #[cfg(feature = "headless")]
    #[must_use]
    pub fn keep_current(self, keep: bool) -> Self {
        Self { keeps_current: keep, ..self }
    }

    /// Whether each call puts the host's bindings back, as it does by default. If not, it may
    /// change the program, the active texture, the 2-D textures and the samplers of units, the
    /// image units, and the storage, uniform, copy, dispatch-indirect and query buffers.
    #[must_use]
    pub fn restore_bindings(mut self, restore: bool) -> Self {
        self.leaves_bindings = !restore;
        self
    }

    /// Overrides the choice of paths and tile shapes. For this crate's own tests and
    /// benchmark: the keys change between releases.
    #[doc(hidden)]
    #[must_use]
    pub fn tuning(mut self, json: &str) -> Self {
        self.tuning = Some(json.to_owned());
        self
    }

    /// As [`Gpu::headless`].
    #[cfg(feature = "headless")]
    pub fn headless(&self) -> Result<Gpu> {
        let gl = context::headless(self.device)?;
        if self.keeps_current {
            gl.keep_current();
        }
        if self.device.is_none() && gl.driver.is_software() {
            log::warn!("no GPU was found, so this runs in software, on {}", gl.driver.renderer);
        }
        Gpu::new(gl, &self.overrides()?)
    }

    /// As [`Gpu::from_loader`].
    ///
    /// # Safety
    /// As for [`Gpu::from_loader`].
    #[allow(unsafe_code)]
    pub unsafe fn from_loader(
        &self,
        mut loader: impl FnMut(&CStr) -> *const c_void,
    ) -> Result<Gpu> {
        // SAFETY: the caller's promise is the same.
        let gl = unsafe { context::attach(&mut loader, !self.leaves_bindings) }?;
        Gpu::new(gl, &self.overrides()?)
    }

    fn overrides(&self) -> Result<Overrides> {
        let json = self.tuning.clone().or_else(|| env::var(TUNING_VARIABLE).ok());
        json.as_deref().map_or_else(|| Ok(Overrides::default()), Overrides::parse)
    }
}
