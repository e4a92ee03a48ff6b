//! What an op works with while it records its stages.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use super::{Param, Step, TextFile, Value};
use crate::error::{Result, ensure, error, suggest};
use crate::ir::{Code, Graph, ImageId};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout, Size};

/// A pipeline's inputs and named results, each as the images that hold four of its bands.
pub(crate) type Names = BTreeMap<String, Vec<ImageId>>;

/// A level counts to one part in this many of white, both in advice and in comparisons.
const LEVEL_PARTS: f64 = 1e6;

/// With integer samples, a level such as 51/255 must not be decided by rounding.
pub(crate) fn level_slack(image: ImageDesc) -> f64 {
    if image.full_scale().is_some() { 1.0 / LEVEL_PARTS } else { 0.0 }
}

/// Which data an op takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnData {
    /// None: it needs colour, or a white.
    Refused,
    /// One band, as grey.
    Grey,
    /// Up to four bands, which it sees together.
    UpToFour,
    /// Any number of bands, all alike.
    Bands,
}

impl OnData {
    /// Fails unless the op takes an image of this layout.
    pub fn check(self, layout: Layout) -> Result<()> {
        let need = match (self, layout) {
            (Self::Refused, Layout::Bands(_)) => {
                "needs colour, and data has no white; `levels` can give it one"
            }
            (Self::Grey, Layout::Bands(2..)) => "needs grey, or data of one band",
            (Self::UpToFour, Layout::Bands(5..)) => "takes at most four bands",
            _ => return Ok(()),
        };
        let mut refusal = error!(Pipeline, "it was given {layout}, but it {need}");
        refusal.refuses_data = matches!(self, Self::Refused);
        Err(refusal)
    }
}

/// An op's behaviour. Its parameters have been checked one by one before this is called.
pub(crate) trait Emit {
    const DATA: OnData = OnData::Refused;

    /// Records the op's work on up to four channels, and returns its result.
    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId>;

    /// The same for the images that hold all the bands. By default each is done alone.
    fn emit_all(&self, graph: &mut Emitter, input: &[ImageId]) -> Result<Vec<ImageId>> {
        let emit = |(group, &image)| {
            graph.group = group;
            self.emit(graph, image)
        };
        input.iter().enumerate().map(emit).collect()
    }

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
    pub names: &'a Names,
    /// The step's input, with all its bands.
    pub input: ImageDesc,
    /// Which four of them are being recorded.
    pub group: usize,
    pub step: &'a Step,
}

impl<'a> Emitter<'a> {
    /// Of an image with more than four bands, those that are being recorded.
    pub fn named(&self, name: &str) -> Result<ImageId> {
        let groups = find_image(self.names, name)?;
        let (layout, own) = (self.desc_of_all(groups).layout(), self.input.layout());
        let matches = groups.len() == 1 || layout == own;
        ensure!(matches, Pipeline, "`{name}` has {layout}, which does not go with {own}");
        Ok(groups[self.group.min(groups.len() - 1)])
    }

    /// The file that the op's path parameter names.
    pub fn file(&self) -> Result<&'a TextFile> {
        self.step.file.as_deref().ok_or_else(|| error!(Pipeline, "a path is required"))
    }

    /// Tells the user of a value that cannot be meant, once the work is to be run.
    pub fn warn(&mut self, advice: impl Display) {
        self.graph.warnings.push(format!("{}: {advice}", self.step.op().name()));
    }

    /// Warns if the parameter `name` counts in an integer's levels, on colour whose white is 1.
    pub fn warn_of_levels(&mut self, image: ImageDesc, name: &str, numbers: &[f64]) {
        let most = numbers.iter().copied().fold(0.0, f64::max);
        if image.full_scale().is_some() && most > 1.0 && numbers.iter().all(|it| it.fract() == 0.0)
        {
            let white = if most > 255.0 { 65_535.0 } else { 255.0 };
            let scaled = numbers.iter().map(|it| (it / white * LEVEL_PARTS).round() / LEVEL_PARTS);
            let [given, meant] = [numbers.to_vec(), scaled.collect()].map(Value::from);
            self.warn(format_args!("white is 1, not {white}: for {given} write `{name}={meant}`"));
        }
    }

    /// For colour that is made from data: the depth and the order of the pipeline's input, if that
    /// is colour.
    pub fn colour_of(&self, size: Size) -> ImageDesc {
        let input = self.names.get("in").map(|images| self.desc(images[0]));
        let (layout, depth) = (input.filter(|desc| !desc.is_data()))
            .map_or((Layout::Rgb, Depth::F32), |desc| (desc.layout(), desc.depth()));
        ImageDesc::new(size, layout.with_channels(false, false), depth)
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

pub(crate) fn find_image<'a>(names: &'a Names, name: &str) -> Result<&'a [ImageId]> {
    names.get(name).map(Vec::as_slice).ok_or_else(|| {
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
