//! NumPy's memory as ours, and ours as NumPy's, without a copy.
#![allow(unsafe_code)]

use std::slice;

use bytemuck::Pod;
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::messages::exception;
use crate::{Alpha, Depth, ImageDesc, Layout, Pixels, Size};

const DEPTHS: [(&str, Depth); 4] = [
    ("uint8", Depth::U8),
    ("uint16", Depth::U16),
    ("float16", Depth::F16),
    ("float32", Depth::F32),
];
const ALPHAS: [(&str, Alpha); 3] = [
    ("straight", Alpha::Straight),
    ("premultiplied", Alpha::Premultiplied),
    ("ignored", Alpha::Ignored),
];

fn named<T: Copy>(table: &[(&str, T)], what: &str, name: &str) -> Result<T, String> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1).ok_or_else(|| {
        let names: Vec<_> = table.iter().map(|entry| entry.0).collect();
        format!("{what} is `{name}`, but must be one of: {}", names.join(", "))
    })
}

pub fn depth(dtype: &str) -> PyResult<Depth> {
    named(&DEPTHS, "the dtype", dtype).map_err(PyTypeError::new_err)
}

/// The shape and the dtype of an image in NumPy. Grey has two axes.
pub fn shape_and_dtype(desc: ImageDesc) -> (Vec<usize>, &'static str) {
    let mut shape = vec![desc.size().height as usize, desc.size().width as usize];
    shape.extend(Some(desc.layout().channels()).filter(|&channels| channels > 1));
    let dtype = DEPTHS.iter().find(|entry| entry.1 == desc.depth());
    (shape, dtype.expect("every depth has a dtype").0)
}

/// An image as `_arrays.Rows` gives it.
#[derive(FromPyObject)]
pub struct Rows {
    /// One row of bytes for each row of pixels.
    data: PyBuffer<u8>,
    width: u32,
    height: u32,
    channels: usize,
    dtype: String,
    alpha: String,
    bgr: bool,
}

impl Rows {
    pub fn pixels(&self) -> PyResult<Pixels<&[u8]>> {
        let layout = match (self.channels, self.bgr) {
            (1, _) => Layout::Grey,
            (2, _) => Layout::GreyAlpha,
            (3, false) => Layout::Rgb,
            (3, true) => Layout::Bgr,
            (4, false) => Layout::Rgba,
            (4, true) => Layout::Bgra,
            (count, _) => {
                let cause = format!("an image has 1 to 4 channels on its last axis, not {count}");
                return Err(PyValueError::new_err(cause));
            }
        };
        let alpha = named(&ALPHAS, "alpha", &self.alpha).map_err(PyValueError::new_err)?;
        let desc = ImageDesc::new(Size::new(self.width, self.height), layout, depth(&self.dtype)?);
        let (bytes, stride) = span(&self.data)?;
        Pixels::with_stride(bytes, desc.with_alpha(alpha), stride).map_err(exception)
    }
}

/// The memory from the first row to the end of the last, and the distance between rows.
fn span(buffer: &PyBuffer<u8>) -> PyResult<(&[u8], usize)> {
    let (length, stride) = match (buffer.shape(), buffer.strides()) {
        (&[0, _] | &[_, 0], _) => return Ok((&[], 0)),
        (&[rows, row], _) if buffer.is_c_contiguous() => (rows * row, row),
        (&[rows, row], &[stride @ (0..), step]) if step == 1 || row == 1 => {
            ((rows - 1) * stride as usize + row, stride as usize)
        }
        _ => return Err(PyValueError::new_err("the rows of an array must be contiguous")),
    };
    // SAFETY: the buffer keeps this memory alive. As in NumPy's own functions, the caller's other
    // threads must not write to it meanwhile.
    Ok((unsafe { slice::from_raw_parts(buffer.buf_ptr().cast(), length) }, stride))
}

/// A result in memory. `numpy.asarray` takes it over.
#[pyclass(module = "texelflow._native")]
pub struct Array {
    bytes: Vec<u8>,
    shape: Vec<usize>,
    dtype: &'static str,
}

impl From<Pixels> for Array {
    fn from(pixels: Pixels) -> Self {
        let (shape, dtype) = shape_and_dtype(pixels.desc());
        Self { bytes: pixels.into_bytes(), shape, dtype }
    }
}

#[pymethods]
impl Array {
    #[getter]
    fn __array_interface__<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dtype = py.import("numpy")?.call_method1("dtype", (self.dtype,))?;
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", PyTuple::new(py, &self.shape)?)?;
        interface.set_item("typestr", dtype.getattr("str")?)?;
        interface.set_item("data", (self.bytes.as_mut_ptr().expose_provenance(), false))?;
        Ok(interface)
    }
}

/// The items in a flat array of bytes.
pub fn items<T: Pod>(buffer: &PyBuffer<u8>) -> PyResult<&[T]> {
    let bytes = buffer.as_slice_ptr().ok_or_else(unsuitable)?;
    // SAFETY: as in `span`.
    bytemuck::try_cast_slice(unsafe { bytes.as_ref() }).map_err(|_| unsuitable())
}

pub fn items_mut<T: Pod>(buffer: &mut PyBuffer<u8>) -> PyResult<&mut [T]> {
    let mut bytes = buffer.as_slice_ptr().filter(|_| !buffer.readonly()).ok_or_else(unsuitable)?;
    // SAFETY: the package passes only arrays that it has just made, so nothing else has them.
    bytemuck::try_cast_slice_mut(unsafe { bytes.as_mut() }).map_err(|_| unsuitable())
}

fn unsuitable() -> PyErr {
    PyValueError::new_err("the array must be contiguous and aligned")
}
