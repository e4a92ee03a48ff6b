//! The engine on one OpenGL context.

use std::ffi::{CStr, c_void};
use std::fmt;
use std::rc::Rc;

use super::{Bindings, Image, Options, Output};
use crate::error::Result;
use crate::exec::Runtime;
use crate::gl::{Current, Gl};
use crate::ir::Overrides;
use crate::pipeline::{INPUT, Pipeline};

/// The engine on one OpenGL context. Clones share it.
///
/// It and all that it makes stay on one thread, and may be dropped in any order.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) runtime: Rc<Runtime>,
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

    pub(super) fn new(gl: Gl, overrides: &Overrides) -> Result<Self> {
        Ok(Self { runtime: Rc::new(Runtime::new(gl, overrides)?) })
    }

    /// Runs a pipeline once. The result has the input's depth, so one with 8 bits is clamped.
    /// For another depth, further inputs or many runs, make a [`plan`](Self::plan).
    pub fn run(&self, pipeline: &Pipeline, input: &Image) -> Result<Image> {
        let mut plan = self.plan(pipeline, &[(INPUT, input.desc())], Output::default())?;
        let output = self.undefined_image(plan.output())?.with_metadata_of(input);
        plan.run(&Bindings::new(input, &output))?;
        Ok(output)
    }

    /// Waits until the GPU has done all that it was given.
    pub fn finish(&self) -> Result<()> {
        self.enter()?.finish()
    }

    pub(crate) fn enter(&self) -> Result<Current<'_>> {
        self.runtime.gl.enter()
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.runtime, &other.runtime)
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gpu({})", self.runtime.gl.driver.renderer)
    }
}
