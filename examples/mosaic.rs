//! Hides one rectangle under a mosaic.
//!
//! `cargo run --example mosaic -- assets/scene.jpg hidden.jpg`

use texelflow::ops::Mosaic;
use texelflow::{Gpu, Pipeline, Rect};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output] = &arguments[..] else { return Err("usage: mosaic INPUT OUTPUT".into()) };

    let hide = Pipeline::new().then(Mosaic::new(32).region(&[Rect::new(160, 64, 320, 416)]));
    let gpu = Gpu::headless()?;
    gpu.run(&hide, &gpu.open(input)?)?.save(output)?;
    Ok(())
}
