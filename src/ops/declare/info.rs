//! An op's entry in the catalogue.

use std::fmt;
use std::path::PathBuf;
use std::sync::LazyLock;

use super::{Emitter, OnData, Param, Step, TextFile};
use crate::error::Result;
use crate::ir::ImageId;

/// What is known of an op: its name, what it does and its parameters.
/// It displays as its section of the reference page, in Markdown.
///
/// ```
/// # use texelflow::*;
/// let blur = ops::find("blur")?;
/// assert!(blur.keeps_size());
/// println!("{}", blur.doc());
/// # Ok::<(), Error>(())
/// ```
pub struct OpInfo {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) keeps_size: bool,
    pub(crate) data: OnData,
    pub(crate) params: LazyLock<Vec<Param>>,
    pub(crate) file_params: fn(&TextFile) -> Result<Vec<Param>>,
    pub(crate) companions: fn(&TextFile) -> Vec<PathBuf>,
    pub(crate) emit: fn(&Step, &mut Emitter, &[ImageId]) -> Result<Vec<ImageId>>,
}

impl OpInfo {
    /// Its name in pipeline text.
    pub fn name(&self) -> &str {
        self.name
    }

    /// What it computes, in Markdown. The first line is a summary.
    pub fn doc(&self) -> String {
        self.doc.lines().map(str::trim).collect::<Vec<_>>().join("\n")
    }

    /// Its own parameters. The first may drop its name in pipeline text.
    pub fn params(&self) -> &[Param] {
        &self.params
    }

    /// Whether its result is as large as its input, so that it takes `region`.
    pub fn keeps_size(&self) -> bool {
        self.keeps_size
    }
}

impl fmt::Debug for OpInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl fmt::Display for OpInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "## {}\n\n{}", self.name, self.doc())?;
        match self.data {
            OnData::Refused => {}
            OnData::Grey => writeln!(f, "\nIt takes data of one band too.")?,
            OnData::UpToFour => writeln!(f, "\nIt takes data of up to four bands too.")?,
            OnData::Bands => writeln!(f, "\nIt takes data too.")?,
        }
        if !self.params.is_empty() {
            writeln!(f)?;
        }
        self.params.iter().try_for_each(|param| {
            let default = match param.default() {
                Some(value) => format!("={value}`"),
                None if param.required => "` (required)".to_owned(),
                None => "`".to_owned(),
            };
            writeln!(f, "- `{}{default}: {}. {}", param.name, param.accepts(), param.doc)
        })
    }
}
