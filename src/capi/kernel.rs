//! The host's own GLSL over buffers and images.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::arguments::{check_reserved, create, items, text};
use super::buffer::{create_buffer, txf_buffer, typed};
use super::gpu::txf_gpu;
use super::handle::{Local, free, handle};
use super::image::txf_image;
use super::status::{Failure, Outcome, guard, txf_status};
use crate::{Call, Kernel};

/// The host's own GLSL, which is compiled when it is first run. No run waits for the GPU.
pub struct txf_kernel(Local<Kernel>);

/// What a kernel's block, image or uniform of this name is given: one of the four kinds.
#[repr(C)]
pub struct txf_argument {
    pub name: *const c_char,
    pub buffer: *const txf_buffer,
    pub image: *const txf_image,
    /// The numbers of a uniform, or of an array of them.
    pub numbers: *const f64,
    pub count: usize,
    /// A uniform's value as pipeline text spells it, such as "true" or "1,0.5".
    pub text: *const c_char,
    pub reserved: [u64; 4],
}

impl txf_argument {
    /// # Safety
    /// Its pointers must be null or valid.
    unsafe fn add_to<'a>(&self, call: Call<'a>) -> Outcome<Call<'a>> {
        check_reserved(&self.reserved, "txf_argument")?;
        // SAFETY: the caller's promise is the same.
        unsafe {
            let name = text(self.name, "name")?;
            let values = (!self.numbers.is_null(), !self.text.is_null());
            Ok(match (self.buffer.as_ref(), self.image.as_ref(), values) {
                (buffer @ Some(_), None, (false, false)) => {
                    typed!(handle!(buffer), any, |it| call.buffer(name, it))
                }
                (None, image @ Some(_), (false, false)) => call.image(name, handle!(image)),
                (None, None, (true, false)) => {
                    call.set(name, items(self.numbers, self.count, "numbers")?)
                }
                (None, None, (false, true)) => call.set(name, text(self.text, "text")?),
                _ => {
                    let kinds = "`buffer`, `image`, `numbers` and `text`";
                    return Err(Failure::argument(format_args!("`{name}` needs one of {kinds}")));
                }
            })
        }
    }
}

/// # Safety
/// `arguments` must be null or point to `count` arguments, whose pointers are null or valid.
unsafe fn call(
    kernel: Option<&txf_kernel>,
    arguments: *const txf_argument,
    count: usize,
) -> Outcome<Call<'_>> {
    // SAFETY: the caller's promise is the same.
    unsafe {
        let mut arguments = items(arguments, count, "arguments")?.iter();
        arguments.try_fold(handle!(kernel).call(), |call, argument| argument.add_to(call))
    }
}

/// Reads GLSL that defines `each`, `main` or `keep`. Its errors are reported under `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_kernel_create(
    gpu: Option<&txf_gpu>,
    name: *const c_char,
    glsl: *const c_char,
    result: Option<&mut MaybeUninit<*mut txf_kernel>>,
) -> txf_status {
    // SAFETY: the caller vouches for the strings.
    create(result, || unsafe {
        Ok(txf_kernel(handle!(gpu).kernel(text(name, "name")?, text(glsl, "glsl")?)?.into()))
    })
}

/// Runs `void each(uint index)` for the index of every item of `over`, in any order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_kernel_for_each(
    kernel: Option<&txf_kernel>,
    arguments: *const txf_argument,
    count: usize,
    over: Option<&txf_buffer>,
) -> txf_status {
    guard(|| {
        // SAFETY: the caller vouches for the array.
        let call = unsafe { call(kernel, arguments, count) }?;
        typed!(handle!(over), any, |it| Ok(call.for_each(it)?))
    })
}

/// Likewise for the indices below `end`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_kernel_for_range(
    kernel: Option<&txf_kernel>,
    arguments: *const txf_argument,
    count: usize,
    end: usize,
) -> txf_status {
    // SAFETY: the caller vouches for the array.
    guard(|| Ok(unsafe { call(kernel, arguments, count) }?.for_range(end)?))
}

/// Runs `void main()` in so many workgroups. They are 16x16, unless the GLSL has a `#version` and a
/// size of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_kernel_dispatch(
    kernel: Option<&txf_kernel>,
    arguments: *const txf_argument,
    count: usize,
    x: u32,
    y: u32,
    z: u32,
) -> txf_status {
    // SAFETY: the caller vouches for the array.
    guard(|| Ok(unsafe { call(kernel, arguments, count) }?.dispatch([x, y, z])?))
}

/// The single numbers that the kernel's `bool keep(T item)` accepts, in order. With no kernel, those
/// that are not zero. Their count stays on the GPU.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_buffer_select(
    buffer: Option<&txf_buffer>,
    kernel: Option<&txf_kernel>,
    arguments: *const txf_argument,
    count: usize,
    result: Option<&mut MaybeUninit<*mut txf_buffer>>,
) -> txf_status {
    create_buffer(result, || {
        // SAFETY: the caller vouches for the array.
        let keep = kernel.map(|_| unsafe { call(kernel, arguments, count) }).transpose()?;
        Ok(typed!(handle!(buffer), keys, |it, like| {
            like(keep.map_or_else(|| it.nonzero(), |keep| it.select(&keep))?)
        }))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_kernel_free(kernel: *mut txf_kernel) {
    free!(kernel);
}
