//! Shape recognition, on pictures whose shapes are known.

mod canvas;
mod command;
mod signs;
mod templates;
