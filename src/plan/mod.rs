//! Turns a graph into passes: what runs, fused with what, in which memory, after which barrier.
//! No GL here, so all of it can be tested as data.

mod barrier;
mod chain;
mod fuse;
mod halo;
mod kernel;
mod prune;
mod report;
mod schedule;
mod storage;
mod template;
mod tile;
mod tiling;
mod window;

pub(crate) use halo::halo;
pub use report::Report;
pub(crate) use schedule::{Dispatch, Pass, Schedule};
pub(crate) use tiling::{MOST_TEXTURE_BYTES, Tiling};
