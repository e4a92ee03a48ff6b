//! A chain of passes, and how they were planned.
//!
//! `cargo run --example chain -- assets/scene.jpg edges.png`

use texelflow::ops::{Blur, Invert, Sobel};
use texelflow::{Bindings, Gpu, Output, Pipeline};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output] = &arguments[..] else { return Err("usage: chain INPUT OUTPUT".into()) };

    let gpu = Gpu::headless()?;
    let photo = gpu.open(input)?;
    let edges = Pipeline::new().then(Blur::new(1.4)).then(Sobel::default()).then(Invert);

    let mut plan = gpu.plan(&edges, &[("in", photo.desc())], Output::default())?;
    println!("{}", plan.report());
    let result = gpu.image(plan.output())?;
    plan.run(&Bindings::new(&photo, &result))?;
    result.save(output)?;
    Ok(())
}
