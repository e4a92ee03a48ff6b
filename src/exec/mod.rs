//! The only runner of passes: caches, pools, transfers and timings.

mod bus_copy;
mod cache;
mod compiled;
mod copiers;
mod executable;
mod externals;
mod linked;
mod pool;
mod profile;
mod programs;
mod runtime;
mod speed;
mod tiles;
mod transfer;
mod upgrade;

pub(crate) use bus_copy::BusCopy;
pub(crate) use executable::{Executable, Run};
pub(crate) use externals::{Externals, Objects};
pub(crate) use pool::Pooled;
pub use profile::PassTime;
pub(crate) use runtime::{Runtime, VECTOR_BYTES};
pub(crate) use tiles::Ends;
pub(crate) use upgrade::{General, Upgrade};
