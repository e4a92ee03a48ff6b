//! Images that stay on the GPU.

use pyo3::prelude::*;

use super::device::{Device, Engine, Held};
use super::memory::{Rows, shape, type_code};
use super::results::{Array, Destination};
use crate::{Image, ImageDesc};

#[pyclass(frozen, name = "Image", module = "texelflow._native")]
pub struct GpuImage {
    pub held: Held,
    pub desc: ImageDesc,
}

impl GpuImage {
    pub fn new(device: &Device, engine: &mut Engine, image: Image) -> Self {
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

    #[getter]
    fn device(&self) -> Option<usize> {
        self.held.device.index
    }

    fn shape_and_dtype(&self) -> (Vec<usize>, String) {
        (shape(self.desc.into()), type_code(self.desc.depth()))
    }

    fn download(&self, py: Python) -> PyResult<Option<Array>> {
        self.held.device.call(py, |engine| {
            let mut pixels = Destination::for_frame(self.desc.into(), None)?;
            engine.get::<Image>(&self.held).download_into(&mut pixels).map(|()| Array::of(pixels))
        })
    }
}
