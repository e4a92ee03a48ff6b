//! What the tests share. None of it uses the engine's own arithmetic.

mod allocator;
mod picture;
mod samples;

use std::process::Command;

use proptest::test_runner::{Config, RngSeed};
use texelflow::{Bindings, Depth, Gpu, Layout, Options, Output, Pipeline, Pixels, Size};

pub use allocator::{allocations, largest_allocation};
pub use picture::{Picture, Random};
pub use samples::{sample_steps, shader_path};

/// Sizes that catch a skipped edge: one pixel, single lines, and odd ones past a workgroup's tile.
pub const SIZES: [Size; 6] = [
    Size::new(1, 1),
    Size::new(17, 1),
    Size::new(1, 33),
    Size::new(3, 2),
    Size::new(31, 47),
    Size::new(133, 70),
];

/// The engine as a user gets it. With no context, the test fails.
pub fn gpu() -> Gpu {
    Gpu::headless().unwrap()
}

pub fn tuned(json: &str) -> Gpu {
    Options::default().tuning(json).headless().unwrap()
}

/// The engine as a user gets it, and with OpenGL 4.3 alone and the other class of device's tiles.
pub fn every_path() -> [Gpu; 2] {
    let usual = gpu();
    let other = if usual.info().is_software() { "hardware" } else { "software" };
    [usual, tuned(&format!(r#"{{"baseline": true, "class": "{other}"}}"#))]
}

/// Runs pipeline text from floats to floats.
#[track_caller]
pub fn filter(gpu: &Gpu, text: &str, input: &Picture) -> Picture {
    let pipeline: Pipeline = text.parse().unwrap();
    let pixels = input.to_pixels();
    let job = gpu.job(&pipeline).input("in", &pixels).output(Output::default().depth(Depth::F32));
    Picture::from_pixels(&job.run().unwrap())
}

/// The same through a plan, into an output that starts out filled with `fill`.
#[track_caller]
pub fn filter_into(gpu: &Gpu, text: &str, input: &Picture, fill: f64) -> Picture {
    let input = gpu.upload(&input.to_pixels()).unwrap();
    let output = Output::default().layout(Layout::Rgba).depth(Depth::F32);
    let mut plan = gpu.plan(&text.parse().unwrap(), &[("in", input.desc())], output).unwrap();
    let filled = Picture::from_fn(plan.output().size(), plan.output().alpha(), |_, _| [fill; 4]);
    let output = gpu.upload(&filled.to_pixels()).unwrap();
    plan.run(&Bindings::new(&input, &output)).unwrap();
    Picture::from_pixels(&output.download().unwrap())
}

/// The samples as they are stored, in the order of memory.
pub fn numbers(pixels: &Pixels) -> Vec<f64> {
    fn all<S: texelflow::Sample + Into<f64>>(pixels: &Pixels) -> Vec<f64> {
        pixels.to_samples::<S>().unwrap().into_iter().map(S::into).collect()
    }
    match pixels.desc().depth() {
        Depth::U8 => all::<u8>(pixels),
        Depth::U16 => all::<u16>(pixels),
        Depth::I16 => all::<i16>(pixels),
        Depth::U32 => all::<u32>(pixels),
        Depth::I32 => all::<i32>(pixels),
        _ => all::<f32>(pixels),
    }
}

/// A property test that is the same on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(43),
        failure_persistence: None,
        max_shrink_iters: 32,
        ..Config::default()
    }
}

/// The `texelflow` command. `TEXELFLOW_BIN` names it where the tests were built elsewhere.
pub fn texelflow() -> Command {
    Command::new(
        std::env::var_os("TEXELFLOW_BIN").unwrap_or(env!("CARGO_BIN_EXE_texelflow").into()),
    )
}
