//! The engine inside an application that has a context, objects and state of its own.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "the tests are the host")]

mod buffers;
mod drivers;
mod frames;
mod host;
mod lifetimes;
mod metering;
mod planes;
mod render_targets;
mod state;
mod streams;
mod textures;
mod unseen;
mod yuv_output;
