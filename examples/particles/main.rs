//! A million particles, with no window: `cargo run --release --example particles [galaxy.png]`.

mod galaxy;

use galaxy::Galaxy;
use texelflow::{Gpu, Result};

fn main() -> Result<()> {
    let path = std::env::args().nth(1).unwrap_or("galaxy.png".into());
    let galaxy = Galaxy::new(&Gpu::headless()?, 1_000_000, 800)?;
    for _ in 0..100 {
        galaxy.advance(0.02)?;
    }
    galaxy.draw()?.save(&path)?;
    println!("Wrote {path}");
    Ok(())
}
