//! The algorithms on buffers, from one flat array into another.

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::device::Device;
use super::memory::{items, items_mut};
use crate::{Key, Signal, Size};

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

/// Sorts in place, and moves the 32-bit items of `payload` with the keys.
#[pyfunction]
pub fn sort(
    py: Python,
    device: &Device,
    dtype: &str,
    mut keys: PyBuffer<u8>,
    mut payload: Option<PyBuffer<u8>>,
) -> PyResult<()> {
    let run = match dtype {
        "uint32" => sort_as::<u32>,
        "int32" => sort_as::<i32>,
        "float32" => sort_as::<f32>,
        "uint64" => sort_as::<u64>,
        "int64" => sort_as::<i64>,
        "float64" => sort_as::<f64>,
        _ => {
            let cause = format!("the keys are `{dtype}`, but must be numbers of 4 or 8 bytes");
            return Err(PyTypeError::new_err(cause));
        }
    };
    run(py, device, &mut keys, payload.as_mut().map(items_mut).transpose()?)
}

fn sort_as<T: Key>(
    py: Python,
    device: &Device,
    keys: &mut PyBuffer<u8>,
    payload: Option<&mut [u32]>,
) -> PyResult<()> {
    let keys = items_mut::<T>(keys)?;
    device.call(py, |engine| {
        let sorted = engine.gpu.buffer_from(keys)?;
        if let Some(payload) = payload {
            let moved = engine.gpu.buffer_from(payload)?;
            sorted.sort_with(&moved)?;
            moved.download_into(payload)?;
        } else {
            sorted.sort()?;
        }
        sorted.download_into(keys).map(drop)
    })
}
