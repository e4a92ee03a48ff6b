//! A shader of your own: the 5x5 Laplacian in five samples.
//!
//! `cargo run --example laplacian -- assets/scene.jpg laplacian.png`

use texelflow::ops::{Brightness, Shader};
use texelflow::{Gpu, Pipeline};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output] = &arguments[..] else {
        return Err("usage: laplacian INPUT OUTPUT".into());
    };

    // The result is signed, so zero is moved to mid-grey.
    let laplacian = Shader::new("examples/shaders/laplacian.glsl").halo(2);
    let pipeline = Pipeline::new().then(laplacian).then(Brightness::new(0.5));
    let gpu = Gpu::headless()?;
    gpu.run(&pipeline, &gpu.open(input)?)?.save(output)?;
    Ok(())
}
