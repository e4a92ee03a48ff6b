//! From files to files.

use std::fs;
use std::path::PathBuf;

use pyo3::prelude::*;

use super::device::Device;
use super::messages::{exception, released};
use super::pipeline::PyPipeline;
use crate::Output;
use crate::batch::Files;
use crate::io::{self, FileFormat, ReadOptions, WriteOptions};

/// The codecs run on the caller's thread, so that other callers can use the device meanwhile.
#[pyfunction]
pub fn run_file(
    py: Python,
    pipeline: &PyPipeline,
    device: &Device,
    source: PathBuf,
    target: PathBuf,
    quality: Option<u8>,
) -> PyResult<()> {
    let format = FileFormat::from_path(&target).map_err(exception)?;
    let read = || io::read(&source, &ReadOptions::default()).map_err(exception);
    let (pixels, metadata) = released(py, read)?;
    let output = Output::default().depth(format.nearest_depth(pixels.desc().depth()));
    let result =
        device.call(py, |it| it.gpu.job(&pipeline.0).input("in", &pixels).output(output).run())?;
    released(py, || {
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        let options = quality
            .into_iter()
            .fold(WriteOptions::default().after(&pipeline.0, None), WriteOptions::quality);
        io::write(&target, &result, &metadata, &options).map_err(exception)
    })
}

/// Each image of a folder tree with its output, and what could not be listed.
type Listing = (Vec<(PathBuf, PathBuf)>, Vec<String>);

#[pyfunction]
pub fn list_files(
    py: Python,
    source: PathBuf,
    target: PathBuf,
    extension: Option<&str>,
    skip_existing: bool,
) -> PyResult<Listing> {
    released(py, || {
        let format = extension.map(FileFormat::from_extension).transpose().map_err(exception)?;
        let mut files = Files::new(&[source], target, format).map_err(exception)?;
        if skip_existing {
            files = files.skip_existing();
        }
        let (mut pairs, mut failures) = Listing::default();
        for entry in files.paths().map_err(exception)? {
            match entry {
                Ok((input, output)) => pairs.push((input.into(), output.into())),
                Err(failure) => failures.push(failure.to_string()),
            }
        }
        Ok((pairs, failures))
    })
}
