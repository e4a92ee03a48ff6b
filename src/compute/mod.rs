//! Algorithms on buffers. Like ops they only emit passes, so ops can use them.

pub(crate) mod packing;
