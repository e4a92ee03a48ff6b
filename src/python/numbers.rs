//! The algorithms on buffers, from one flat array into another.

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;

use super::device::Device;
use super::memory::{items, items_mut};
use crate::{Signal, Size};

/// Transforms signals of the `shape` (count, height, width), or turns their spectra back.
#[pyfunction]
pub fn fft(
    py: Python,
    device: &Device,
    source: PyBuffer<u8>,
    mut target: PyBuffer<u8>,
    shape: (u32, u32, u32),
    is_real: bool,
    is_inverse: bool,
) -> PyResult<()> {
    let run = if is_real { transform::<f32> } else { transform::<[f32; 2]> };
    run(py, device, &source, &mut target, shape, is_inverse)
}

fn transform<T: Signal>(
    py: Python,
    device: &Device,
    source: &PyBuffer<u8>,
    target: &mut PyBuffer<u8>,
    (count, height, width): (u32, u32, u32),
    is_inverse: bool,
) -> PyResult<()> {
    let size = Size::new(width, height);
    if is_inverse {
        let (spectrum, result) = (items(source)?, items_mut::<T>(target)?);
        device.call(py, |engine| {
            let (gpu, signal) = (&engine.gpu, engine.gpu.buffer(result.len())?);
            gpu.fft2(size, count)?.inverse(&gpu.buffer_from(spectrum)?, &signal)?;
            signal.download_into(result).map(drop)
        })
    } else {
        let (signal, result) = (items::<T>(source)?, items_mut(target)?);
        device.call(py, |engine| {
            let (gpu, spectrum) = (&engine.gpu, engine.gpu.buffer(result.len())?);
            gpu.fft2(size, count)?.forward(&gpu.buffer_from(signal)?, &spectrum)?;
            spectrum.download_into(result).map(drop)
        })
    }
}
