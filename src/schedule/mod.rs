//! Turns a graph into passes: what runs, fused with what, in which memory, after which barrier.
//! No GL here, so all of it can be tested as data.

mod access;
mod bands;
mod barrier;
mod builder;
mod bundle;
mod chain;
mod codegen;
mod frames;
mod fuse;
mod halo;
mod passes;
mod planner;
mod prune;
mod report;
mod storage;
mod tile;
mod tiling;
mod window;

pub(crate) use bands::Bands;
pub(crate) use halo::halo;
pub(crate) use passes::{Dispatch, Pass, Schedule};
pub use report::Report;
pub(crate) use tiling::{MOST_TEXTURE_BYTES, Tiling};
