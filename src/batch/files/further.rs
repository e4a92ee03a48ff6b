//! Further outputs: each file of a batch once more, in another folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Files, Pair, real_path};
use crate::error::{Result, ensure};
use crate::io::WriteOptions;

/// A folder that mirrors the main one.
#[derive(Debug)]
pub(super) struct Further {
    main: PathBuf,
    pub(super) folder: PathBuf,
    pub(super) is_among_inputs: bool,
    pub(super) write: WriteOptions,
}

impl Further {
    pub(super) fn output_of(&self, pair: &Pair) -> PathBuf {
        self.folder.join(pair.output.strip_prefix(&self.main).unwrap_or(&pair.output))
    }
}

impl Files {
    /// Adds a folder for one more result of each file, which has the same name and format there.
    /// The rules of [`new`](Self::new) hold for it too. Then run with [`run_all`](Self::run_all).
    pub fn also(mut self, folder: impl AsRef<Path>, write: WriteOptions) -> Result<Self> {
        let real = real_path(folder.as_ref());
        let is_among_inputs = self.trees.iter().any(|tree| real.starts_with(tree));
        if is_among_inputs && !self.trees.contains(&real) {
            // What an earlier run wrote there is no input.
            self.pairs.retain(|pair| !real_path(&pair.input).starts_with(&real));
        }
        let (main, folder) = (self.folder.clone(), folder.as_ref().to_owned());
        self.further.push(Further { main, folder, is_among_inputs, write });
        self.refuse_replacing(self.pairs.iter().map(|pair| &pair.input))?;
        let mut taken = HashSet::new();
        for (output, _) in self.outputs() {
            let is_free = taken.insert(real_path(&output));
            ensure!(is_free, Argument, "{}: two outputs would share this file", output.display());
        }
        Ok(self)
    }

    /// Every file to write, and whether its folder lies in an input folder.
    pub(super) fn outputs(&self) -> impl Iterator<Item = (PathBuf, bool)> {
        self.pairs.iter().flat_map(move |pair| {
            let further = self.further.iter().map(|it| (it.output_of(pair), it.is_among_inputs));
            [(pair.output.clone(), self.is_among_inputs)].into_iter().chain(further)
        })
    }
}
