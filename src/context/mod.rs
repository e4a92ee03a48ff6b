//! Gets an OpenGL context: a host's, or one of our own.
#![allow(unsafe_code)]

#[cfg(feature = "headless")]
mod attributes;
#[cfg(feature = "headless")]
mod egl;
#[cfg(feature = "headless")]
mod hidden;
mod host;
#[cfg(feature = "headless")]
#[cfg_attr(windows, path = "wgl.rs")]
#[cfg_attr(not(windows), path = "glx.rs")]
mod native;
#[cfg(feature = "headless")]
mod own;

pub(crate) use host::attach;
#[cfg(feature = "headless")]
pub(crate) use own::{device_count, headless};
