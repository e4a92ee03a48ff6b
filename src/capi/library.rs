//! What concerns the whole library: its version, its ops and its warnings.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use log::{Level, LevelFilter, Log, Metadata, Record};

use super::arguments::answer_json;
use super::status::{c_string, txf_status};
use crate::ops;

/// Takes a warning, which lasts as long as the call. It must not call texelflow.
pub type txf_warning_callback =
    Option<unsafe extern "C" fn(message: *const c_char, user_data: *mut c_void)>;

struct Listener(txf_warning_callback, *mut c_void);

// SAFETY: the host is told that any thread may call it.
unsafe impl Send for Listener {}

struct Warnings(Mutex<Listener>);

static WARNINGS: Warnings = Warnings(Mutex::new(Listener(None, ptr::null_mut())));

impl Warnings {
    /// Held during the callback, so that one that was replaced is no longer running.
    fn listener(&self) -> MutexGuard<'_, Listener> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Log for Warnings {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= Level::Warn
    }

    fn log(&self, record: &Record) {
        if let Listener(Some(callback), user_data) = *self.listener() {
            // SAFETY: the host vouches for the callback.
            unsafe { callback(c_string(&record.args().to_string()).as_ptr(), user_data) }
        }
    }

    fn flush(&self) {}
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn txf_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Sends the warnings of the whole process to `callback`, one at a time and on the thread that
/// causes them. With null, as at first, they are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_set_warning_callback(
    callback: txf_warning_callback,
    user_data: *mut c_void,
) {
    *WARNINGS.listener() = Listener(callback, user_data);
    log::set_logger(&WARNINGS).ok();
    log::set_max_level(LevelFilter::Warn);
}

/// Every op with its parameters, as the JSON of `texelflow ops --json`.
#[unsafe(no_mangle)]
pub extern "C" fn txf_ops(result: Option<&mut MaybeUninit<*const c_char>>) -> txf_status {
    answer_json(result, || Ok(ops::to_json()))
}
