//! Algorithms on buffers. Like ops they only emit passes, so ops can use them.

mod array;
pub(crate) mod each;
pub(crate) mod key;
pub(crate) mod packing;
pub(crate) mod reduce;
pub(crate) mod scan;
mod tile;

pub(crate) use array::Array;
