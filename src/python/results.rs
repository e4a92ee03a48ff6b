//! Results in memory: the caller's own array, or ours, which NumPy takes over.

use std::collections::VecDeque;
use std::mem;
use std::sync::Mutex;

use pyo3::buffer::PyBuffer;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::memory::{items_mut, shape, type_code};
use crate::{Error, FrameDesc, Pixels, Result};

/// The memory of results that NumPy has freed, oldest first. The system clears fresh pages one by
/// one as they are first written, which takes longer than the GPU's work.
///
/// Nobody waits for it: in a forked child, it may be locked for ever.
static SPARE: Mutex<VecDeque<Vec<u8>>> = Mutex::new(VecDeque::new());
const MOST_SPARE_BLOCKS: usize = 16;
const MOST_SPARE_BYTES: usize = 512 << 20;

/// Memory that becomes spare when it is dropped.
pub struct Block(Vec<u8>);

impl Block {
    /// It may hold an earlier result.
    fn for_frame(frame: FrameDesc) -> Result<Self> {
        let spare = SPARE.try_lock().ok().and_then(|mut spare| {
            let newest = spare.iter().rposition(|block| block.len() == frame.bytes())?;
            spare.remove(newest)
        });
        spare.map_or_else(|| Pixels::zeroed_frame(frame).map(Pixels::into_bytes), Ok).map(Self)
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        if self.0.len() <= MOST_SPARE_BYTES
            && let Ok(mut spare) = SPARE.try_lock()
        {
            spare.push_back(mem::take(&mut self.0));
            while spare.len() > MOST_SPARE_BLOCKS
                || spare.iter().map(Vec::len).sum::<usize>() > MOST_SPARE_BYTES
            {
                spare.pop_front();
            }
        }
    }
}

/// A contiguous array to write into: its bytes, and its shape.
#[derive(FromPyObject)]
pub struct Out(PyBuffer<u8>, Vec<usize>);

/// An [`Out`], borrowed for a run.
pub struct BorrowedOut<'a>(&'a mut [u8], &'a [usize]);

pub fn borrow_all(outs: &mut [Option<Out>]) -> PyResult<Vec<Option<BorrowedOut<'_>>>> {
    fn borrow(Out(bytes, shape): &mut Out) -> PyResult<BorrowedOut<'_>> {
        Ok(BorrowedOut(items_mut(bytes)?, shape))
    }
    outs.iter_mut().map(|out| out.as_mut().map(borrow).transpose()).collect()
}

/// Where a result is written.
pub enum Destination<'a> {
    Ours(Block),
    Theirs(&'a mut [u8]),
}

impl<'a> Destination<'a> {
    pub fn for_frame(frame: FrameDesc, out: Option<BorrowedOut<'a>>) -> Result<Pixels<Self>> {
        let Some(BorrowedOut(bytes, given)) = out else {
            return Pixels::of_frame(Self::Ours(Block::for_frame(frame)?), frame);
        };
        let needed = shape(frame);
        if given != needed && given.strip_suffix(&[1]) != Some(&needed) {
            let cause = format!("`out` has the shape {given:?}, but the result {needed:?}");
            return Err(Error::argument(cause));
        }
        Pixels::of_frame(Self::Theirs(bytes), frame)
    }
}

impl AsRef<[u8]> for Destination<'_> {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Ours(block) => &block.0,
            Self::Theirs(bytes) => bytes,
        }
    }
}

impl AsMut<[u8]> for Destination<'_> {
    fn as_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Ours(block) => &mut block.0,
            Self::Theirs(bytes) => bytes,
        }
    }
}

/// A result in our memory. `numpy.asarray` takes it over.
#[pyclass(module = "texelflow._native")]
pub struct Array {
    block: Block,
    frame: FrameDesc,
}

impl Array {
    /// None if the result lies in the caller's array.
    pub fn of(pixels: Pixels<Destination>) -> Option<Self> {
        match (pixels.frame(), pixels.into_bytes()) {
            (frame, Destination::Ours(block)) => Some(Self { block, frame }),
            (_, Destination::Theirs(_)) => None,
        }
    }
}

#[pymethods]
impl Array {
    #[getter]
    fn __array_interface__<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (interface, start) = (PyDict::new(py), self.block.0.as_mut_ptr().expose_provenance());
        interface.set_item(intern!(py, "version"), 3)?;
        interface.set_item(intern!(py, "shape"), PyTuple::new(py, shape(self.frame))?)?;
        interface.set_item(intern!(py, "typestr"), type_code(self.frame.image().depth()))?;
        interface.set_item(intern!(py, "data"), (start, false))?;
        Ok(interface)
    }
}
