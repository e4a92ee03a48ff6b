//! Poisson's equation `-∇²u = f` on the unit square, with `u = 0` at its edge, by conjugate
//! gradients. The sums that steer each step stay on the GPU.

use std::f64::consts::PI;

use texelflow::{Gpu, Reduction, Result};

/// Reading the residual waits for the GPU, so it is done only every so many steps.
const STEPS_A_CHECK: u32 = 16;
const TOLERANCE: f32 = 1e-6;

pub struct Solution {
    /// At the grid's inner points, in rows.
    pub values: Vec<f32>,
    pub steps: u32,
    /// Its norm, as a part of what it was at the start.
    pub residual: f32,
}

/// A problem whose solution is known.
pub fn source(x: f64, y: f64) -> f64 {
    (x * x + 3.0 * x + PI * PI * x * (1.0 - x)) * x.exp() * (PI * y).sin()
}

pub fn exact(x: f64, y: f64) -> f64 {
    x * (1.0 - x) * x.exp() * (PI * y).sin()
}

/// A function at the `side` by `side` inner points of a grid.
pub fn sampled(side: u32, function: impl Fn(f64, f64) -> f64) -> Vec<f64> {
    let place = |index: u32| f64::from(index + 1) / f64::from(side + 1);
    (0..side * side).map(|i| function(place(i % side), place(i / side))).collect()
}

pub fn solve(gpu: &Gpu, side: u32, source: impl Fn(f64, f64) -> f64) -> Result<Solution> {
    let cell_area = f64::from(side + 1).powi(-2);
    let load: Vec<_> = sampled(side, source).iter().map(|f| (f * cell_area) as f32).collect();
    let (residual, direction) = (gpu.buffer_from(&load)?, gpu.buffer_from(&load)?);
    let products = gpu.buffer_from(&load.iter().map(|f| f * f).collect::<Vec<_>>())?;
    let (solution, applied) = (gpu.buffer::<f32>(load.len())?, gpu.buffer::<f32>(load.len())?);
    let apply = gpu.kernel("apply.glsl", include_str!("apply.glsl"))?;
    let descend = gpu.kernel("descend.glsl", include_str!("descend.glsl"))?;
    let turn = gpu.kernel("turn.glsl", include_str!("turn.glsl"))?;

    let mut squares = products.reduce(Reduction::Sum)?;
    let first = squares.download()?[0];
    let (mut steps, mut left) = (0, 1.0);
    while left > TOLERANCE && steps < side * side {
        for _ in 0..STEPS_A_CHECK {
            (apply.call().set("side", side).buffer("Direction", &direction))
                .buffer("Applied", &applied)
                .buffer("Products", &products)
                .for_each(&solution)?;
            let curvature = products.reduce(Reduction::Sum)?;
            (descend.call().buffer("Direction", &direction).buffer("Applied", &applied))
                .buffer("Squares", &squares)
                .buffer("Curvature", &curvature)
                .buffer("Solution", &solution)
                .buffer("Residual", &residual)
                .buffer("Products", &products)
                .for_each(&solution)?;
            let after = products.reduce(Reduction::Sum)?;
            (turn.call().buffer("Before", &squares).buffer("After", &after))
                .buffer("Residual", &residual)
                .buffer("Direction", &direction)
                .for_each(&solution)?;
            squares = after;
        }
        steps += STEPS_A_CHECK;
        left = (squares.download()?[0] / first).sqrt();
    }
    Ok(Solution { values: solution.download()?, steps, residual: left })
}

/// How far the values are from [`exact`], at worst.
pub fn largest_error(side: u32, values: &[f32]) -> f64 {
    let errors = sampled(side, exact).into_iter().zip(values);
    errors
        .map(|(exact, &value)| (exact - f64::from(value)).abs())
        .max_by(f64::total_cmp)
        .unwrap_or(0.0)
}
