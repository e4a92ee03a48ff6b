//! Times the forward FFT of complex numbers that are already on the GPU.

use std::fs;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::json;
use texelflow::Size;

use crate::bench::{Bench, Outcome, time};

#[derive(Deserialize)]
pub struct Task {
    input: PathBuf,
    /// Signals, rows, columns.
    shape: [u32; 3],
    output: PathBuf,
}

impl Task {
    pub fn run(&self, bench: &Bench) -> Outcome {
        let (gpu, [count, height, width]) = (bench.gpu()?, self.shape);
        let numbers: Vec<[f32; 2]> = bytemuck::pod_collect_to_vec(&fs::read(&self.input)?);
        let (signal, spectrum) = (gpu.buffer_from(&numbers)?, gpu.buffer(numbers.len())?);
        let mut fft = gpu.fft2(Size::new(width, height), count)?;
        let milliseconds = time(&gpu, || fft.forward(&signal, &spectrum))?;
        fs::write(&self.output, bytemuck::cast_slice(&spectrum.download()?))?;
        Ok(json!({ "ms": milliseconds }))
    }
}
