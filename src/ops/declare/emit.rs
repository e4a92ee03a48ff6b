//! What an op works with while it records its stages.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use super::{Param, Step, TextFile};
use crate::error::{Result, error, suggest};
use crate::ir::{Code, Graph, ImageId};
use crate::pixels::Alpha;

/// An op's behaviour. Its parameters have been checked one by one before this is called.
pub(crate) trait Emit {
    /// Records the op's work, and returns its result.
    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId>;

    /// Further parameters that the op's file declares.
    fn file_params(_file: &TextFile) -> Result<Vec<Param>> {
        Ok(Vec::new())
    }

    /// Further files that the op's file brings in.
    fn companions(_file: &TextFile) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// A [`Graph`], with the pipeline's named images and the step that is being recorded.
pub(crate) struct Emitter<'a> {
    pub graph: &'a mut Graph,
    pub names: &'a BTreeMap<String, ImageId>,
    pub step: &'a Step,
}

impl<'a> Emitter<'a> {
    pub fn named(&self, name: &str) -> Result<ImageId> {
        find_image(self.names, name)
    }

    /// The file that the op's path parameter names.
    pub fn file(&self) -> Result<&'a TextFile> {
        self.step.file.as_deref().ok_or_else(|| error!(Pipeline, "a path is required"))
    }

    /// Runs `work` on straight or premultiplied colour, and converts its result back.
    pub fn under_alpha(
        &mut self,
        alpha: Alpha,
        input: ImageId,
        work: impl FnOnce(&mut Self, ImageId) -> ImageId,
    ) -> ImageId {
        let before = self.desc(input);
        let converted = self.with_alpha(input, alpha);
        let result = work(self, converted);
        if before.has_coverage() { self.with_alpha(result, before.alpha()) } else { result }
    }

    /// Records a per-pixel change of straight colour.
    pub fn color(&mut self, input: ImageId, code: Code) -> ImageId {
        self.under_alpha(Alpha::Straight, input, |graph, straight| graph.point(straight, code))
    }
}

pub(crate) fn find_image(names: &BTreeMap<String, ImageId>, name: &str) -> Result<ImageId> {
    names.get(name).copied().ok_or_else(|| {
        let hint = suggest(name, names.keys().map(String::as_str));
        error!(Pipeline, "no input or earlier result is named `{name}`{hint}")
    })
}

impl Deref for Emitter<'_> {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        self.graph
    }
}

impl DerefMut for Emitter<'_> {
    fn deref_mut(&mut self) -> &mut Graph {
        self.graph
    }
}
