//! Algorithms on buffers. Like ops they only emit passes, so ops can use them.

mod array;
mod clear;
pub(crate) mod components;
pub(crate) mod each;
pub(crate) mod fft;
pub(crate) mod histogram;
pub(crate) mod key;
pub(crate) mod list;
pub(crate) mod merge;
pub(crate) mod partition;
pub(crate) mod ranks;
pub(crate) mod reduce;
pub(crate) mod scan;
pub(crate) mod select;
pub(crate) mod sort;
pub(crate) mod tally;
mod tile;

pub(crate) use array::Array;
pub(crate) use clear::clear;
