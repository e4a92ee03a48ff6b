//! The C interface. `make header` writes `texelflow.h` from these declarations.
//!
//! A pointer to a handle arrives as `Option<&T>`, which has its layout, so a null one is an error.
//! Of raw pointers, every function asks the same: that they are null, or that they point to a live
//! handle, a string, or as many items as they are said to.
#![allow(unsafe_code, non_camel_case_types)]

mod arguments;
mod buffer;
mod controls;
mod desc;
mod fft;
mod gpu;
mod handle;
mod image;
mod kernel;
mod library;
mod measure;
mod pixel_buffer;
mod plan;
mod ports;
mod shapes;
mod status;
mod stream;
