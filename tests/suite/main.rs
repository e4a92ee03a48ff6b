//! The test suite, as one program. A test that finds no OpenGL context fails.

mod catalogue;
mod check;
mod commands;
mod compute;
mod core_ops;
mod embedding;
mod faulty_driver;
mod fft;
mod files;
mod filters;
mod fragment_shaders;
mod layers;
mod not_finite;
mod pipeline_text;
mod pixel_rules;
mod plans;
mod run_command;
mod shader_limits;
mod shapes;
mod simulations;
mod support;
mod tiling;
mod transfers;
mod user_shaders;
mod vision;
mod windowed;
