//! Images that stay on the GPU.

use pyo3::prelude::*;

use super::device::{Device, Engine, Held};
use super::memory::{Array, Rows, shape_and_dtype};
use super::pipeline::{PyPipeline, output};
use crate::{Bindings, Image, ImageDesc};

#[pyclass(frozen, name = "Image", module = "texelflow._native")]
pub struct GpuImage {
    pub held: Held,
    desc: ImageDesc,
}

impl GpuImage {
    fn new(device: &Device, engine: &mut Engine, image: Image) -> Self {
        Self { desc: image.desc(), held: device.hold(engine, image) }
    }
}

#[pymethods]
impl GpuImage {
    #[new]
    fn upload(py: Python, device: &Device, rows: Rows) -> PyResult<Self> {
        let pixels = rows.pixels()?;
        device.call(py, |engine| Ok(Self::new(device, engine, engine.gpu.upload(&pixels)?)))
    }

    /// A pipeline's result, from inputs that are all on `device`.
    #[staticmethod]
    fn result(
        py: Python,
        pipeline: &PyPipeline,
        device: &Device,
        inputs: Vec<(String, Py<Self>)>,
        dtype: Option<&str>,
        size: Option<(u32, u32)>,
    ) -> PyResult<Self> {
        let output = output(dtype, size)?;
        device.call(py, |engine| {
            let named = inputs.iter().map(|(name, it)| (&**name, engine.get(&it.get().held)));
            let named: Vec<(&str, &Image)> = named.collect();
            let descs: Vec<_> = named.iter().map(|(name, image)| (*name, image.desc())).collect();
            let mut plan = engine.gpu.plan(&pipeline.0, &descs, output)?;
            let result = engine.gpu.image(plan.output())?;
            plan.run(&Bindings::to(&result).inputs(&named))?;
            Ok(Self::new(device, engine, result))
        })
    }

    #[getter]
    fn device(&self) -> Option<usize> {
        self.held.device.index
    }

    fn shape_and_dtype(&self) -> (Vec<usize>, &'static str) {
        shape_and_dtype(self.desc)
    }

    fn download(&self, py: Python) -> PyResult<Array> {
        self.held.device.call(py, |it| it.get::<Image>(&self.held).download().map(Array::from))
    }
}
