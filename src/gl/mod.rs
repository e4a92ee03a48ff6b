//! The thin wrapper around OpenGL, and the engine's only caller of `glow`.
//!
//! Every call is a method of [`Current`], which exists only while the context is current.
//! That is the one thing that most `unsafe` blocks here rely on; those that pass a pointer
//! say what else they need.
#![allow(unsafe_code)]

mod buffer;
mod command;
mod context;
mod copy;
mod describe;
mod format;
mod mapped;
mod object;
mod program;
mod raw;
mod resolve;
mod resources;
mod sentinel;
mod shared;
mod state;
mod subroutines;
mod sync;
mod texture;
mod uniform;

pub(crate) use buffer::Buffer;
pub(crate) use context::{Current, Gl, Loader, Owner, Platform};
pub(crate) use describe::Driver;
pub(crate) use mapped::{Direction, MappedBuffer};
pub(crate) use object::Storage;
pub(crate) use program::{Linking, Program};
pub(crate) use texture::Texture;
pub(crate) use uniform::{Clock, UniformValue};
