//! The C interface. `make header` writes `texelflow.h` from these declarations.
//!
//! A pointer to a handle arrives as `Option<&T>`, `Option<&mut T>` or `Option<Box<T>>`, which
//! have its layout. So a null one is an error, and only strings and arrays need `unsafe`. For
//! those, every function asks the same: that they are null, or as long as they are said to be.
#![allow(unsafe_code, non_camel_case_types)]

mod arguments;
mod desc;
mod gpu;
mod image;
mod measure;
mod pixel_buffer;
mod plan;
mod shapes;
mod status;
mod stream;
