//! Files to pixels and back. The tests make their own files, by hand or with the `image` crate.

mod data;
mod jpeg;
pub mod made;
mod metadata;
pub mod pages;
mod refusals;
mod round_trips;
mod tiff;
