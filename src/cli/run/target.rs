//! The outputs of a run: the main one, and those of `--also`.

use std::collections::HashSet;
use std::path::Path;

use texelflow::io::{self, FileFormat};
use texelflow::{Pipeline, batch};

use super::{Run, names_a_folder};
use crate::arguments::is_pipe;
use crate::failure::{Failure, Outcome};

/// A result, and where it goes.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// The main result has none.
    pub name: Option<&'a str>,
    pub path: &'a Path,
}

impl Run {
    /// The main one comes first.
    pub(super) fn targets(&self) -> impl Iterator<Item = Target<'_>> {
        let further = self.also.iter().map(|(name, path)| Target { name: Some(name), path });
        [Target { name: None, path: &self.output }].into_iter().chain(further)
    }

    pub(super) fn check_result_names(&self, pipeline: &Pipeline) -> Outcome {
        let inputs = self.pipeline.named_inputs.iter().map(|(name, _)| name.as_str());
        Ok(pipeline.check_outputs(inputs, self.targets().filter_map(|target| target.name))?)
    }

    /// Refuses two outputs that are one file, under whatever names.
    pub(super) fn refuse_sharing(&self) -> Outcome {
        let mut taken = HashSet::new();
        let shared = self.targets().find(|target| !taken.insert(batch::real_path(target.path)));
        shared.map_or(Ok(()), |Target { path, .. }| {
            Err(Failure::Usage(format!("{}: two outputs would share this file", path.display())))
        })
    }

    /// Whether `--skip-existing` leaves this output alone.
    pub(super) fn keeps(&self, output: &Path) -> bool {
        self.skip_existing && !is_pipe(output) && output.is_file()
    }

    /// `formats` are those of the outputs. An input that is not a named file may be an array too.
    pub(super) fn check_planar(&self, formats: impl IntoIterator<Item = FileFormat>) -> Outcome {
        let named = self.pipeline.named_inputs.iter().map(|(_, path)| path);
        let inputs = self.inputs.iter().chain(named).filter(|input| !input.is_dir());
        let read = inputs.map(|input| FileFormat::from_path(input).unwrap_or(FileFormat::Npy));
        if self.reading.planar && !read.chain(formats).any(|format| format == FileFormat::Npy) {
            return Err(Failure::Usage("--planar is for .npy, and no file here is one".into()));
        }
        Ok(())
    }
}

impl Target<'_> {
    /// The format of a single file, which must be writable. `--format` is the main output's, and
    /// that of another whose name says none.
    pub fn format(self, run: &Run) -> Outcome<FileFormat> {
        let shown = self.path.display();
        if names_a_folder(self.path) {
            let advice = match self.name {
                None => "this image has no name; give the file one",
                Some(_) => "the main output is a file, so name a file for --also too",
            };
            return Err(Failure::Usage(format!("{shown}: {advice}")));
        }
        let named = FileFormat::from_path(self.path);
        let format = match run.image_format().filter(|_| self.name.is_none() || named.is_err()) {
            Some(format) => format,
            None if is_pipe(self.path) => {
                let input = run.inputs.first();
                input.and_then(|input| FileFormat::from_path(input).ok()).unwrap_or(FileFormat::Png)
            }
            None if self.path.extension().is_none() => {
                let advice = "give a file an extension such as .png, or end a folder with /";
                return Err(Failure::Usage(format!("{shown}: {advice}")));
            }
            None => named?,
        };
        if !is_pipe(self.path) {
            io::check_writable(self.path)?;
        }
        Ok(format)
    }
}
