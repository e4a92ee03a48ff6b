//! What Python asks of one output.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::memory::{depth, named};
use crate::{Depth, Job, Layout, Output, Size};

const LAYOUTS: [(&str, Layout); 4] =
    [("grey", Layout::Grey), ("gray", Layout::Grey), ("rgb", Layout::Rgb), ("rgba", Layout::Rgba)];

#[pyclass(frozen, from_py_object, module = "texelflow._native")]
#[derive(Clone, PartialEq)]
pub struct OutputSpec {
    /// The main result has none.
    pub name: Option<String>,
    pub depth: Option<Depth>,
    size: Option<Size>,
    layout: Option<Layout>,
    pub planar: bool,
    bgr: bool,
}

#[pymethods]
impl OutputSpec {
    #[new]
    fn new(
        name: Option<String>,
        dtype: Option<&str>,
        size: Option<(u32, u32)>,
        layout: Option<&str>,
        planar: bool,
        bgr: bool,
    ) -> PyResult<Self> {
        let layout = layout.map(|layout| named(&LAYOUTS, "the layout", layout)).transpose();
        let layout = layout.map_err(PyValueError::new_err)?;
        let size = size.map(|(width, height)| Size::new(width, height));
        Ok(Self { name, depth: dtype.map(depth).transpose()?, size, layout, planar, bgr })
    }
}

impl OutputSpec {
    pub fn image(&self) -> Output {
        let output =
            self.size.into_iter().fold(Output::default().blue_first(self.bgr), Output::size);
        self.depth
            .into_iter()
            .fold(self.layout.into_iter().fold(output, Output::layout), Output::depth)
    }

    pub fn frame(&self) -> Output {
        if self.planar { self.image().planar() } else { self.image().frame() }
    }

    pub fn add_to<'a>(job: Job<'a>, spec: &Self) -> Job<'a> {
        match &spec.name {
            Some(name) => job.also(name, spec.frame()),
            None => job.output(spec.frame()),
        }
    }
}
