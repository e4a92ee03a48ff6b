//! What C passes in, and where it wants results.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::{ptr, slice};

use super::status::{Failure, Outcome, c_string, guard, txf_status};

/// What a pointer parameter points to, or an error that names the parameter.
macro_rules! given {
    ($parameter:ident) => {
        $parameter.ok_or_else(|| $crate::capi::arguments::null(stringify!($parameter)))?
    };
}
pub(super) use given;

pub(super) fn null(parameter: &str) -> Failure {
    Failure::argument(format_args!("`{parameter}` is a null pointer"))
}

/// Refuses fields of a later release, and a struct that did not start from zeros.
pub(super) fn check_reserved(reserved: &[u64], name: &str) -> Outcome {
    if reserved.iter().any(|&word| word != 0) {
        return Err(Failure::argument(format_args!("`reserved` of a {name} must be zero")));
    }
    Ok(())
}

/// A function that gives a value.
pub(super) fn answer<T>(
    result: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce() -> Outcome<T>,
) -> txf_status {
    guard(|| {
        given!(result).write(body()?);
        Ok(())
    })
}

/// A function that gives JSON, which lasts until this thread is given more.
pub(super) fn answer_json(
    result: Option<&mut MaybeUninit<*const c_char>>,
    body: impl FnOnce() -> Outcome<String>,
) -> txf_status {
    thread_local! {
        static LAST: RefCell<CString> = RefCell::default();
    }
    answer(result, || {
        LAST.set(c_string(&body()?));
        Ok(LAST.with_borrow(|json| json.as_ptr()))
    })
}

/// A function that gives a new handle, or null if it fails.
pub(super) fn create<T>(
    result: Option<&mut MaybeUninit<*mut T>>,
    body: impl FnOnce() -> Outcome<T>,
) -> txf_status {
    guard(|| {
        let result = given!(result).write(ptr::null_mut());
        *result = Box::into_raw(Box::new(body()?));
        Ok(())
    })
}

/// # Safety
/// `start` must be null or a C string.
pub(super) unsafe fn text<'a>(start: *const c_char, parameter: &str) -> Outcome<&'a str> {
    // SAFETY: the caller vouches for a pointer that is not null.
    let text = unsafe { CStr::from_ptr(non_null(start, parameter)?) };
    text.to_str().map_err(|_| Failure::argument(format_args!("`{parameter}` is not UTF-8")))
}

/// # Safety
/// `start` must be null or point to `count` items.
pub(super) unsafe fn items<'a, T>(start: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: the caller vouches for a pointer that is not null.
    Ok(unsafe { slice::from_raw_parts(non_null(start, name)?, count) })
}

/// Memory that is only written to.
///
/// # Safety
/// `start` must be null or have room for `count` items.
pub(super) unsafe fn room<'a, T>(start: *mut T, count: usize, name: &str) -> Outcome<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    // SAFETY: the caller vouches for a pointer that is not null.
    Ok(unsafe { slice::from_raw_parts_mut(non_null(start, name)?.cast_mut(), count) })
}

/// Writes as many of `found` as fit, and gives how many there are.
///
/// # Safety
/// `start` must be null or have room for `capacity` items.
pub(super) unsafe fn fill<T>(
    (start, capacity): (*mut T, usize),
    name: &str,
    found: impl ExactSizeIterator<Item = T>,
) -> Outcome<usize> {
    let count = found.len();
    if capacity > 0 {
        non_null(start, name)?;
    }
    // SAFETY: the caller vouches for the room.
    (0..capacity).zip(found).for_each(|(index, item)| unsafe { start.add(index).write(item) });
    Ok(count)
}

fn non_null<T>(start: *const T, parameter: &str) -> Outcome<*const T> {
    if start.is_null() { Err(null(parameter)) } else { Ok(start) }
}
