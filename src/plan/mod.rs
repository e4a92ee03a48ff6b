//! Turns a graph into passes: what runs, fused with what, in which memory, after which barrier.
//! No GL here, so all of it can be tested as data.

mod barrier;
mod chain;
mod fuse;
mod kernel;
mod prune;
mod report;
mod schedule;
mod storage;
mod template;
mod tile;

pub use report::Report;
pub(crate) use schedule::{Dispatch, Pass, Schedule};
