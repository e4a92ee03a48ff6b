//! A context that belongs to a host application, which keeps it current.

use crate::error::Result;
use crate::gl::{Gl, Loader, Owner, Platform};

struct Host {
    wants_bindings_back: bool,
}

impl Platform for Host {
    fn enter(&self) -> Result<()> {
        Ok(())
    }

    fn leave(&self) {}

    fn owner(&self) -> Owner {
        Owner::Host { wants_bindings_back: self.wants_bindings_back }
    }
}

/// # Safety
/// `loader` must give the functions of the current context, which must be current for every use.
pub(crate) unsafe fn attach(loader: Loader, wants_bindings_back: bool) -> Result<Gl> {
    // SAFETY: the caller's promise is the same.
    unsafe { Gl::new(Box::new(Host { wants_bindings_back }), loader) }
}
