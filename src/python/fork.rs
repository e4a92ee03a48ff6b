//! Keeps a forked child away from its parent's driver.
#![allow(unsafe_code)]

use std::process;
use std::sync::atomic::{AtomicU32, Ordering};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// The process that has started a driver, or 0.
static OWNER: AtomicU32 = AtomicU32::new(0);

/// A fork copies the driver's state but not its threads, so any use of it would hang.
pub fn is_forked() -> bool {
    ![0, process::id()].contains(&OWNER.load(Ordering::Relaxed))
}

pub fn refuse_if_forked() -> PyResult<()> {
    let cause = "OpenGL does not survive a fork, and this process was forked after texelflow had \
        used it; start workers with multiprocessing.get_context(\"spawn\")";
    if is_forked() { Err(PyRuntimeError::new_err(cause)) } else { Ok(()) }
}

pub fn claim_driver() -> PyResult<()> {
    refuse_if_forked()?;
    OWNER.store(process::id(), Ordering::Relaxed);
    Ok(())
}

/// A forked child shares the driver's connection to the card with its parent, and the driver's
/// exit handlers must not close it. Handlers run newest first, so this one ends the child before them.
pub fn skip_exit_handlers() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::{c_int, c_void};
        use std::ptr::null_mut;

        unsafe extern "C" {
            fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
            safe fn _exit(status: c_int) -> !;
        }
        extern "C" fn leave(status: c_int, _argument: *mut c_void) {
            _exit(status)
        }
        // SAFETY: `leave` ignores its argument, and Python never unloads this module.
        unsafe { on_exit(leave, null_mut()) };
    }
}
