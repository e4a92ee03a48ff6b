//! Errors and panics, as codes and messages.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{Error, ErrorKind};

/// `TXF_OK`, or the broad cause of a failure. Later releases may add causes.
pub type txf_status = i32;

pub const TXF_OK: txf_status = 0;
/// A mistake in a pipeline: its syntax, a name or a value.
pub const TXF_ERROR_PIPELINE: txf_status = 1;
/// A shader that does not compile.
pub const TXF_ERROR_SHADER: txf_status = 2;
/// A file that cannot be read, understood or written.
pub const TXF_ERROR_FILE: txf_status = 3;
/// An argument that does not fit the call, such as a null pointer or a deleted texture.
pub const TXF_ERROR_ARGUMENT: txf_status = 4;
/// Work beyond a stated limit, ours or the driver's.
pub const TXF_ERROR_LIMIT: txf_status = 5;
pub const TXF_ERROR_OUT_OF_MEMORY: txf_status = 6;
/// There is no OpenGL 4.3 context, or it was lost.
pub const TXF_ERROR_CONTEXT: txf_status = 7;
/// A bug in texelflow.
pub const TXF_ERROR_INTERNAL: txf_status = 8;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

pub(super) struct Failure(txf_status, pub String);

pub(super) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn argument(message: impl Display) -> Self {
        Self(TXF_ERROR_ARGUMENT, message.to_string())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Pipeline => TXF_ERROR_PIPELINE,
            ErrorKind::Shader => TXF_ERROR_SHADER,
            ErrorKind::File => TXF_ERROR_FILE,
            ErrorKind::Argument => TXF_ERROR_ARGUMENT,
            ErrorKind::Limit => TXF_ERROR_LIMIT,
            ErrorKind::OutOfMemory => TXF_ERROR_OUT_OF_MEMORY,
            ErrorKind::Context => TXF_ERROR_CONTEXT,
        };
        Self(status, error.to_string())
    }
}

/// The body of every function, so that no panic reaches C.
pub(super) fn guard(body: impl FnOnce() -> Outcome) -> txf_status {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure(TXF_ERROR_INTERNAL, format!("a bug in texelflow: {cause}")))
    });
    let Err(Failure(status, message)) = outcome else { return TXF_OK };
    // The thread's storage is gone by the time that C++ destroys its statics.
    LAST_ERROR.try_with(|last| last.replace(c_string(&message))).ok();
    status
}

pub(super) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// For a handle that any thread may free.
pub(super) fn free<T>(handle: Option<Box<T>>) {
    guard(|| {
        drop(handle);
        Ok(())
    });
}

/// The cause of this thread's last failure, in UTF-8. It lasts until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn txf_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("{} went wrong", "this\0")), TXF_ERROR_INTERNAL);
        let message = LAST_ERROR.with_borrow(Clone::clone);
        assert_eq!(message, c"a bug in texelflow: this\\0 went wrong");
    }
}
