//! Text files that users write: pipelines, shaders and tables.

use std::any::Any;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::error::{Error, Result};
use crate::ir::Source;

/// The text of a file, without its byte-order mark.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(|cause| Error::file(path, cause))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The file of a step. It is read and parsed once, however often the step is planned.
#[derive(Debug)]
pub(crate) struct TextFile {
    /// For text that was given in place of a file, what messages call it.
    path: PathBuf,
    given: Option<String>,
    parsed: OnceLock<Result<Box<dyn Any + Send + Sync>>>,
}

impl TextFile {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), given: None, parsed: OnceLock::new() }
    }

    /// The text that `parameter` was given.
    pub fn given(parameter: &str, text: &str) -> Self {
        let given = Some(text.trim_start_matches('\u{feff}').to_owned());
        Self { given, ..Self::new(format!("<{parameter}>")) }
    }

    pub fn path(&self) -> Option<&Path> {
        self.given.is_none().then_some(&self.path)
    }

    /// What `parse` makes of the file. An op must always ask for the same type.
    pub fn parsed<T: Any + Send + Sync>(&self, parse: fn(Source) -> Result<T>) -> Result<&T> {
        let parsed = self.parsed.get_or_init(|| {
            let name = self.path.display().to_string().into();
            let text = self.given.clone().map_or_else(|| read_text(&self.path), Ok)?;
            Ok(Box::new(parse(Source { name, text: text.into() })?))
        });
        let parsed = parsed.as_ref().map_err(Error::clone)?;
        Ok(parsed.downcast_ref().expect("an op parses its file into one type"))
    }
}
