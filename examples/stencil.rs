//! A stencil of your own, compiled into the program. It prints the plan, in which the stencil
//! shares a kernel with the built-in ops around it.
//!
//! `cargo run --example stencil -- assets/scene.jpg outlines.png`

use texelflow::ops::{Convolve, Invert, Shader};
use texelflow::{Gpu, Output, Pipeline};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let (input, output) =
        arguments.next().zip(arguments.next()).ok_or("usage: stencil INPUT OUTPUT")?;

    let range = Shader::from_glsl(include_str!("shaders/range.glsl")).halo(1).set("gain", 3.0);
    let outlines = Pipeline::new().then(Convolve::new(&[1.0 / 9.0; 9])).then(range).then(Invert);
    let gpu = Gpu::headless()?;
    let photo = gpu.open(input)?;
    println!("{}", gpu.explain(&outlines, &[("in", photo.desc())], Output::default())?);
    Ok(gpu.run(&outlines, &photo)?.save(output)?)
}
