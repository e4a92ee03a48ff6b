//! NumPy's memory and types as ours, without a copy.
#![allow(unsafe_code)]

use std::slice;

use bytemuck::Pod;
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::messages::exception;
use crate::{Alpha, Depth, FrameDesc, ImageDesc, Layout, Pixels, Size};

/// With NumPy's name and its letter for the kind.
const DEPTHS: [(&str, (Depth, char)); 7] = [
    ("uint8", (Depth::U8, 'u')),
    ("uint16", (Depth::U16, 'u')),
    ("int16", (Depth::I16, 'i')),
    ("int32", (Depth::I32, 'i')),
    ("uint32", (Depth::U32, 'u')),
    ("float16", (Depth::F16, 'f')),
    ("float32", (Depth::F32, 'f')),
];
const ALPHAS: [(&str, Alpha); 3] = [
    ("straight", Alpha::Straight),
    ("premultiplied", Alpha::Premultiplied),
    ("ignored", Alpha::Ignored),
];

pub fn named<T: Copy>(table: &[(&str, T)], what: &str, name: &str) -> Result<T, String> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1).ok_or_else(|| {
        let names: Vec<_> = table.iter().map(|entry| entry.0).collect();
        format!("{what} is `{name}`, but must be one of: {}", names.join(", "))
    })
}

pub fn depth(dtype: &str) -> PyResult<Depth> {
    let refuse = |cause| PyTypeError::new_err(format!("{cause}, float64"));
    named(&DEPTHS, "the dtype", dtype).map(|(depth, _)| depth).map_err(refuse)
}

/// A dtype as the array interface spells it.
pub fn type_code(depth: Depth) -> String {
    let order = if cfg!(target_endian = "big") { '>' } else { '<' };
    let (_, (_, kind)) = DEPTHS.iter().find(|it| it.1.0 == depth).expect("every depth has a dtype");
    format!("{order}{kind}{}", depth.bytes())
}

/// The shape of a frame in NumPy. One channel has no axis, unless it is planar.
pub fn shape(frame: FrameDesc) -> Vec<usize> {
    let Size { width, height } = frame.image().size();
    match (frame.image().layout().channels(), height as usize, width as usize) {
        (channels, height, width) if frame.is_planar() => vec![channels, height, width],
        (1, height, width) => vec![height, width],
        (channels, height, width) => vec![height, width, channels],
    }
}

/// An image as `_arrays.Rows` gives it.
#[derive(FromPyObject)]
pub struct Rows {
    /// One row of bytes for each row of pixels, or if it is planar, for each row of each plane.
    bytes: PyBuffer<u8>,
    width: u32,
    height: u32,
    channels: usize,
    dtype: String,
    alpha: String,
    bgr: bool,
    data: bool,
    planar: bool,
}

impl Rows {
    pub fn pixels(&self) -> PyResult<Pixels<&[u8]>> {
        let depth = depth(&self.dtype)?;
        let layout = match (self.channels, self.bgr) {
            (count, _) if self.data || !depth.holds_colour() => {
                let refuse = |_| PyValueError::new_err(format!("{count} bands are too many"));
                Layout::Bands(count.try_into().map_err(refuse)?)
            }
            (1, _) => Layout::Grey,
            (2, _) => Layout::GreyAlpha,
            (3, false) => Layout::Rgb,
            (3, true) => Layout::Bgr,
            (4, false) => Layout::Rgba,
            (4, true) => Layout::Bgra,
            (count, _) => {
                return Err(PyValueError::new_err(format!(
                    "an image has 1 to 4 channels on its last axis, not {count}; pass data=True \
                     for more bands, or numpy.moveaxis(array, 0, -1) if the channels come first"
                )));
            }
        };
        let alpha = named(&ALPHAS, "alpha", &self.alpha).map_err(PyValueError::new_err)?;
        let desc =
            ImageDesc::new(Size::new(self.width, self.height), layout, depth).with_alpha(alpha);
        let frame = if self.planar { FrameDesc::planar(desc) } else { desc.into() };
        let (bytes, stride) = span(&self.bytes)?;
        Pixels::of_frame(bytes, frame.with_stride(stride)).map_err(exception)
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

/// The items in a flat array of bytes.
pub fn items<T: Pod>(buffer: &PyBuffer<u8>) -> PyResult<&[T]> {
    let bytes = buffer.as_slice_ptr().ok_or_else(unsuitable)?;
    // SAFETY: as in `span`.
    bytemuck::try_cast_slice(unsafe { bytes.as_ref() }).map_err(|_| unsuitable())
}

pub fn items_mut<T: Pod>(buffer: &mut PyBuffer<u8>) -> PyResult<&mut [T]> {
    let mut bytes = buffer.as_slice_ptr().filter(|_| !buffer.readonly()).ok_or_else(unsuitable)?;
    // SAFETY: the package passes only arrays that share no memory with others of the call. As in
    // `span`, the caller's other threads must keep away meanwhile.
    bytemuck::try_cast_slice_mut(unsafe { bytes.as_mut() }).map_err(|_| unsuitable())
}

fn unsuitable() -> PyErr {
    PyValueError::new_err("the array must be contiguous and aligned")
}
