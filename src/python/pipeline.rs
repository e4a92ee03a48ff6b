//! A parsed pipeline, and its runs from memory to memory.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::device::Device;
use super::memory::{Array, Rows, depth};
use super::messages::exception;
use crate::{Output, Pipeline, Size, Value};

#[pyclass(frozen, name = "Pipeline", module = "texelflow._native")]
pub struct PyPipeline(pub Pipeline);

#[pymethods]
impl PyPipeline {
    #[new]
    fn parse(text: &str, inputs: Vec<String>) -> PyResult<Self> {
        Pipeline::parse(text, &borrowed(&inputs)).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn open(path: PathBuf, inputs: Vec<String>) -> PyResult<Self> {
        Pipeline::open(path, &borrowed(&inputs)).map(Self).map_err(exception)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    /// Rows, then columns.
    fn halo(&self, inputs: Vec<String>) -> PyResult<(u32, u32)> {
        self.0.halo(&borrowed(&inputs)).map(|halo| (halo.height, halo.width)).map_err(exception)
    }

    fn run(
        &self,
        py: Python,
        device: &Device,
        inputs: Vec<(String, Rows)>,
        dtype: Option<&str>,
        size: Option<(u32, u32)>,
    ) -> PyResult<Array> {
        let output = output(dtype, size)?;
        let inputs = inputs.iter().map(|(name, rows)| Ok((name, rows.pixels()?)));
        let inputs = inputs.collect::<PyResult<Vec<_>>>()?;
        device.call(py, |engine| {
            let job = engine.gpu.job(&self.0).output(output);
            let job = inputs.iter().fold(job, |job, (name, pixels)| job.input(name, pixels));
            job.run().map(Array::from)
        })
    }
}

#[pyfunction]
pub fn quote(text: &str) -> String {
    Value::from(text).to_string()
}

fn borrowed(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}

pub fn output(dtype: Option<&str>, size: Option<(u32, u32)>) -> PyResult<Output> {
    let output = Output::default();
    let output = size.map_or(output, |(width, height)| output.size(Size::new(width, height)));
    dtype.map_or(Ok(output), |dtype| Ok(output.depth(depth(dtype)?)))
}
