//! A context that belongs to a host application, which keeps it current.

use crate::error::Result;
use crate::gl::{Gl, Loader, Platform};

struct Host;

impl Platform for Host {
    fn enter(&self) -> Result<()> {
        Ok(())
    }

    fn leave(&self) {}

    fn is_shared(&self) -> bool {
        true
    }
}

/// # Safety
/// `loader` must give the functions of the current context, which must be current for every use.
pub(crate) unsafe fn attach(loader: Loader) -> Result<Gl> {
    // SAFETY: the caller's promise is the same.
    unsafe { Gl::new(Box::new(Host), loader) }
}
