//! A parsed pipeline, and its runs from memory to memory.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::device::Device;
use super::memory::Rows;
use super::messages::exception;
use super::output::OutputSpec;
use super::results::{Array, Destination, Out, borrow_all};
use crate::{Pipeline, Value};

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

    fn reads_files(&self) -> bool {
        !self.0.files().is_empty()
    }

    fn with_value(&self, parameter: &str, value: PyValue) -> PyResult<Self> {
        let mut changed = self.0.clone();
        changed.set(parameter, value).map(|()| Self(changed)).map_err(exception)
    }

    fn check_outputs(&self, inputs: Vec<String>, outputs: Vec<String>) -> PyResult<()> {
        self.0.check_outputs(borrowed(&inputs), borrowed(&outputs)).map_err(exception)
    }

    /// Rows, then columns, of the main result or a named one.
    fn halo(&self, inputs: Vec<String>, name: Option<&str>) -> PyResult<(u32, u32)> {
        let halo =
            name.into_iter().fold(self.0.clone(), Pipeline::start_from).halo(&borrowed(&inputs));
        halo.map(|halo| (halo.height, halo.width)).map_err(exception)
    }

    /// `outs` has a place for each spec.
    fn run(
        &self,
        py: Python,
        device: &Device,
        inputs: Vec<(String, Rows)>,
        specs: Vec<OutputSpec>,
        mut outs: Vec<Option<Out>>,
    ) -> PyResult<Vec<Option<Array>>> {
        let inputs = inputs.iter().map(|(name, rows)| Ok((name, rows.pixels()?)));
        let inputs = inputs.collect::<PyResult<Vec<_>>>()?;
        let mut outs = borrow_all(&mut outs)?.into_iter();
        device.call(py, |engine| {
            let job = specs.iter().fold(engine.gpu.job(&self.0), OutputSpec::add_to);
            let job = inputs.iter().fold(job, |job, (name, pixels)| job.input(name, pixels));
            let results =
                job.run_in(|frame| Destination::for_frame(frame, outs.next().flatten()), None)?;
            Ok(results.into_iter().map(Array::of).collect())
        })
    }
}

#[derive(FromPyObject)]
pub enum PyValue {
    Text(String),
    Numbers(Vec<f64>),
}

impl From<PyValue> for Value {
    fn from(value: PyValue) -> Self {
        match value {
            PyValue::Text(text) => text.into(),
            PyValue::Numbers(numbers) => numbers.into(),
        }
    }
}

#[pyfunction]
pub fn quote(text: &str) -> String {
    Value::from(text).to_string()
}

fn borrowed(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}
