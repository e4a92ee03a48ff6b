//! From files to files.

use std::fs;
use std::path::PathBuf;

use pyo3::prelude::*;

use super::device::Device;
use super::messages::{exception, released};
use super::output::OutputSpec;
use super::pipeline::PyPipeline;
use crate::Result;
use crate::batch::Files;
use crate::io::{self, FileFormat, ReadOptions, WriteOptions};

/// The codecs run on the caller's thread, so that other callers can use the device meanwhile.
#[pyfunction]
pub fn run_file(
    py: Python,
    pipeline: &PyPipeline,
    device: &Device,
    source: PathBuf,
    targets: Vec<(OutputSpec, PathBuf)>,
    data: bool,
    quality: Option<u8>,
) -> PyResult<()> {
    let (mut specs, paths): (Vec<_>, Vec<_>) = targets.into_iter().unzip();
    let names = specs.iter().filter_map(|spec| spec.name.as_deref());
    pipeline.0.check_outputs([], names).map_err(exception)?;
    let formats = paths.iter().map(FileFormat::from_path).collect::<Result<Vec<_>>>();
    let formats = formats.map_err(exception)?;
    let reading = ReadOptions::default().data(data).planar(specs.iter().any(|spec| spec.planar));
    let (pixels, metadata) = released(py, || io::read(&source, &reading).map_err(exception))?;
    let results = device.call(py, |engine| {
        let job = || engine.gpu.job(&pipeline.0).input("in", &pixels);
        let frames = specs.iter().fold(job(), OutputSpec::add_to).outputs()?;
        for ((spec, frame), &format) in specs.iter_mut().zip(frames).zip(&formats) {
            spec.depth = Some(format.depth_for(frame.image(), Some(pixels.desc()), spec.depth)?);
            spec.planar &= format == FileFormat::Npy;
        }
        specs.iter().fold(job(), OutputSpec::add_to).run_all()
    })?;
    released(py, || {
        for ((path, result), spec) in paths.iter().zip(results).zip(&specs) {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let options = WriteOptions::default().after(&pipeline.0, spec.name.as_deref());
            let options = quality.into_iter().fold(options, WriteOptions::quality);
            io::write(path, &result, &metadata, &options).map_err(exception)?;
        }
        Ok(())
    })
}

/// Each image of a folder tree with its output, and what could not be listed.
type Listing = (Vec<(PathBuf, PathBuf)>, Vec<String>);

#[pyfunction]
pub fn list_files(
    py: Python,
    source: PathBuf,
    target: PathBuf,
    further: Vec<PathBuf>,
    extension: Option<&str>,
    skip_existing: bool,
) -> PyResult<Listing> {
    released(py, || {
        let format = extension.map(FileFormat::from_extension).transpose().map_err(exception)?;
        let mut files = Files::new(&[source], target, format).map_err(exception)?;
        for folder in further {
            files = files.also(folder, WriteOptions::default()).map_err(exception)?;
        }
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
