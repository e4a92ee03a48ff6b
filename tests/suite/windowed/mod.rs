//! All that needs an X server. Each test starts an Xvfb of its own.
#![cfg(target_os = "linux")]

mod beside_glx;
mod desktop;
#[cfg(feature = "viewer")]
mod examples;
mod hidden_window;
#[cfg(feature = "viewer")]
mod viewer;
