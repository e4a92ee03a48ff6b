//! A grid method: `cargo run --release --example poisson`. Each grid is twice as fine as the last,
//! and so has a quarter of its error.

mod solver;

use solver::{Solution, largest_error, solve, source};
use texelflow::{Gpu, Result};

fn main() -> Result<()> {
    let gpu = Gpu::headless()?;
    for side in [15, 31, 63, 127, 255] {
        let Solution { values, steps, residual } = solve(&gpu, side, source)?;
        let error = largest_error(side, &values);
        println!("{side}x{side}: {steps} steps, residual {residual:.1e}, error {error:.2e}");
    }
    Ok(())
}
