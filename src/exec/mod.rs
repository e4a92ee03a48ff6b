//! The only runner of passes: program cache, pools, transfers and timings.

mod bus_copy;
mod executable;
mod frames;
mod linked;
mod pool;
mod profile;
mod programs;
mod runtime;
mod tiles;
mod transfer;

pub(crate) use bus_copy::{BUS_COPY_UNIT, BusCopy};
pub(crate) use executable::{Executable, Externals, Slices};
pub(crate) use frames::Framed;
pub(crate) use pool::Pooled;
pub use profile::PassTime;
pub(crate) use runtime::Runtime;
pub(crate) use tiles::{Ends, OUTPUT_INDEX};
