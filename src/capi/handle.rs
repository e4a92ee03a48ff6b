//! Handles that stay on the thread that made them.
//!
//! Another thread may hold the pointer while the owner works. So no `&mut` is made to a handle, and
//! only its thread is read before that is checked.

use std::thread::{self, ThreadId};

use super::status::{Failure, Outcome, guard};

pub(super) struct Local<T> {
    thread: ThreadId,
    value: T,
}

impl<T> From<T> for Local<T> {
    fn from(value: T) -> Self {
        Self { thread: thread::current().id(), value }
    }
}

impl<T> Local<T> {
    pub fn get(&self, parameter: &str) -> Outcome<&T> {
        if self.thread != thread::current().id() {
            return Err(Failure::argument(format_args!(
                "`{parameter}` belongs to another thread; values can be set through a txf_controls"
            )));
        }
        Ok(&self.value)
    }
}

/// On another thread it frees nothing, and warns.
///
/// # Safety
/// `handle` must be null, or live and not used again.
pub(super) unsafe fn release<Handle, T>(handle: *mut Handle, local: fn(&Handle) -> &Local<T>) {
    // SAFETY: the caller vouches for the handle, which `create` took from a box.
    guard(|| unsafe {
        if let Some(live) = handle.as_ref() {
            local(live).get("the handle").inspect_err(|it| log::warn!("not freed: {}", it.1))?;
            drop(Box::from_raw(handle));
        }
        Ok(())
    });
}

/// What the handle in an `Option<&T>` holds, or an error that names the parameter.
macro_rules! handle {
    ($parameter:ident) => {
        $crate::capi::arguments::given!($parameter).0.get(stringify!($parameter))?
    };
}

/// The same from a `*mut T`, to change. It is for the parameters of `unsafe` functions.
macro_rules! exclusive {
    ($parameter:ident) => {{
        // SAFETY: the caller vouches for a handle that is not null.
        let $parameter = unsafe { $parameter.as_ref() };
        $crate::capi::handle::handle!($parameter).borrow_mut()
    }};
}

/// The body of an `unsafe` function that frees a handle.
macro_rules! free {
    ($parameter:ident) => {
        // SAFETY: the caller gives the handle up.
        unsafe { $crate::capi::handle::release($parameter, |it| &it.0) }
    };
}

pub(super) use {exclusive, free, handle};
