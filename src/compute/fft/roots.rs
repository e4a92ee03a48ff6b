//! Roots of unity, worked out in `f64`.

use std::f64::consts::TAU;

use crate::ir::{Access, BufferRange, Code, Graph, glsl};

/// A longer table would miss the cache, and take longer to make than the transform does.
const FINE_ROOTS: u32 = 4096;

/// `exp(-2πi * power / order)`.
pub(super) fn root(power: u64, order: u64) -> [f32; 2] {
    let (sin, cos) = (-TAU * (power % order) as f64 / order as f64).sin_cos();
    // So that the spectrum of `[1, 1]` is `[2, 0]`. No other root is nearly this close to an axis.
    [cos, sin].map(|part| if part.abs() < 1e-14 { 0.0 } else { part as f32 })
}

/// The table of `roots.glsl`.
#[derive(Clone, Copy)]
pub(super) struct Roots {
    pub order: u32,
    table: BufferRange,
}

impl Roots {
    pub fn new(graph: &mut Graph, order: u32) -> Self {
        let powers = (0..order.min(FINE_ROOTS)).chain((0..order).step_by(FINE_ROOTS as usize));
        let table: Vec<_> = powers.map(|power| root(power.into(), order.into())).collect();
        Self { order, table: graph.constant(&table) }
    }

    pub fn bind(self, code: Code) -> Code {
        code.then(glsl!("fft/roots.glsl"))
            .constant("FINE_ROOTS", format!("{FINE_ROOTS}u"))
            .uniform("coarse_start", self.order.min(FINE_ROOTS))
            .storage("Roots", self.table, Access::Read)
    }
}
