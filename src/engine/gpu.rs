//! The engine on one OpenGL context.

use std::fmt;
use std::rc::Rc;

use crate::error::Result;
use crate::exec::Runtime;
use crate::gl::{Current, Gl};
use crate::ir::Overrides;

/// The engine on one OpenGL context. Clones share it.
///
/// It and all that it makes stay on one thread, and may be dropped in any order.
///
/// ```
/// # use texelflow::*;
/// let gpu = Gpu::headless()?;
/// println!("{}", gpu.info().renderer());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Gpu {
    pub(crate) runtime: Rc<Runtime>,
}

impl Gpu {
    pub(super) fn new(gl: Gl, overrides: &Overrides) -> Result<Self> {
        Ok(Self { runtime: Rc::new(Runtime::new(gl, overrides)?) })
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
