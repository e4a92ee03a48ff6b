//! Gets an OpenGL context: a host's, or one of our own.
#![allow(unsafe_code)]

#[cfg(feature = "headless")]
mod egl;
mod host;

#[cfg(feature = "headless")]
pub(crate) use egl::{device_names, headless};
pub(crate) use host::attach;
