//! The only runner of passes: program cache, pools, transfers and timings.

mod crossing;
mod executable;
mod frames;
mod pool;
mod profile;
mod programs;
mod runtime;
mod step;
mod tiles;
mod transfer;

pub(crate) use crossing::{CROSSING_UNIT, Crossing};
pub(crate) use executable::{Executable, Externals, Slices};
pub(crate) use frames::Framed;
pub(crate) use pool::Pooled;
pub use profile::PassTime;
pub(crate) use runtime::Runtime;
pub(crate) use tiles::{Ends, OUTPUT_INDEX};
