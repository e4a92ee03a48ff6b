//! Files to pixels and back. The tests make their own files, by hand or with the `image` crate.

mod damage;
mod data;
pub mod descriptions;
mod heif;
mod jpeg;
pub mod made;
mod metadata;
pub mod pages;
mod refusals;
mod round_trips;
mod sizes;
mod tiff;
