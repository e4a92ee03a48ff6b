//! A plan's values, for a user interface on any thread.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::arguments::{answer_json, create, given, items, text};
use super::handle::handle;
use super::plan::txf_plan;
use super::status::{free, guard, txf_status};
use crate::Controls;

/// Sets a plan's values from any thread, with no context. It may outlive the plan.
pub struct txf_controls(Controls);

/// A new handle to the plan's values, to give to another thread.
#[unsafe(no_mangle)]
pub extern "C" fn txf_plan_controls(
    plan: Option<&txf_plan>,
    result: Option<&mut MaybeUninit<*mut txf_controls>>,
) -> txf_status {
    create(result, || Ok(txf_controls(handle!(plan).borrow().controls())))
}

/// The plan's steps as a JSON array. Each has its `op`, its `name`, and `params` as in `txf_ops`,
/// with a shader's uniforms, and each with the `value` that the next run will have.
#[unsafe(no_mangle)]
pub extern "C" fn txf_controls_describe(
    controls: Option<&txf_controls>,
    result: Option<&mut MaybeUninit<*const c_char>>,
) -> txf_status {
    answer_json(result, || Ok(given!(controls).0.pipeline().to_json()?))
}

/// As `txf_plan_set_text`, for the next run. What fails only when it is planned, such as a shader
/// that does not compile, is dropped by that run with a warning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_controls_set_text(
    controls: Option<&txf_controls>,
    parameter: *const c_char,
    value: *const c_char,
) -> txf_status {
    // SAFETY: the caller vouches for the strings.
    guard(|| unsafe {
        Ok(given!(controls).0.set(text(parameter, "parameter")?, text(value, "value")?)?)
    })
}

/// As `txf_plan_set_numbers`, likewise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_controls_set_numbers(
    controls: Option<&txf_controls>,
    parameter: *const c_char,
    numbers: *const f64,
    count: usize,
) -> txf_status {
    // SAFETY: the caller vouches for the string and the array.
    guard(|| unsafe {
        let numbers = items(numbers, count, "numbers")?;
        Ok(given!(controls).0.set(text(parameter, "parameter")?, numbers)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn txf_controls_free(controls: Option<Box<txf_controls>>) {
    free(controls);
}
