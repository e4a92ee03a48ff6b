//! Gets an OpenGL context: a host's, or one of our own.
#![allow(unsafe_code)]

#[cfg(feature = "headless")]
mod egl;
#[cfg(feature = "headless")]
mod hidden;
mod host;
#[cfg(feature = "headless")]
mod own;

pub(crate) use host::attach;
#[cfg(feature = "headless")]
pub(crate) use {egl::device_count, own::headless};
