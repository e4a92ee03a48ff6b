//! Opening and closing an engine.

use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr;

use super::arguments::{create, given};
use super::handle::{Local, free, handle};
use super::status::{Failure, guard, txf_status};
use crate::{Gpu, Options};

/// The engine on one OpenGL context.
pub struct txf_gpu(pub(super) Local<Gpu>);

/// The address of an OpenGL function.
pub type txf_function = Option<unsafe extern "C" fn()>;

/// Finds an OpenGL function, as `eglGetProcAddress` and `glfwGetProcAddress` do.
pub type txf_loader = Option<unsafe extern "C" fn(name: *const c_char) -> txf_function>;

/// A flag of `txf_gpu_from_loader`: the host tracks its own bindings, so they are not put back.
pub const TXF_LEAVE_BINDINGS: u32 = 1;

/// For `txf_gpu_headless`: the first device that works. A GPU wins over software.
pub const TXF_ANY_DEVICE: i32 = -1;

/// Attaches to the context that is current on this thread. It must be current whenever the
/// engine, or anything that it made, is used or freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_gpu_from_loader(
    loader: txf_loader,
    flags: u32,
    result: Option<&mut MaybeUninit<*mut txf_gpu>>,
) -> txf_status {
    create(result, || {
        if flags & !TXF_LEAVE_BINDINGS != 0 {
            return Err(Failure::argument(format_args!("{flags:#x} holds an unknown flag")));
        }
        let loader = given!(loader);
        let options = Options::default().restore_bindings(flags & TXF_LEAVE_BINDINGS == 0);
        // SAFETY: the caller vouches for the loader and the context.
        let gpu = unsafe {
            let address = |name: &CStr| loader(name.as_ptr()).map(|it| it as *const c_void);
            options.from_loader(|name| address(name).unwrap_or(ptr::null()))
        };
        Ok(txf_gpu(gpu?.into()))
    })
}

/// Makes a context of its own, on a device that `texelflow info` lists. Unless the thread has
/// another context, this one stays current after each call, as CUDA needs it to.
#[unsafe(no_mangle)]
pub extern "C" fn txf_gpu_headless(
    device: i32,
    result: Option<&mut MaybeUninit<*mut txf_gpu>>,
) -> txf_status {
    create(result, || {
        let options = match device {
            TXF_ANY_DEVICE => Options::default(),
            0.. => Options::default().device(device as usize),
            _ => return Err(Failure::argument(format_args!("there is no device {device}"))),
        };
        Ok(txf_gpu(options.keep_current(true).headless()?.into()))
    })
}

/// Waits until the GPU has done all that it was given.
#[unsafe(no_mangle)]
pub extern "C" fn txf_gpu_finish(gpu: Option<&txf_gpu>) -> txf_status {
    guard(|| Ok(handle!(gpu).finish()?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_gpu_free(gpu: *mut txf_gpu) {
    free!(gpu);
}
