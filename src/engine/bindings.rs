//! The images of one run.

use super::Image;
use crate::error::{Result, error};
use crate::pipeline::INPUT;

/// What a [`Plan`](super::Plan) reads and writes in one run, and the time. It only borrows.
#[derive(Clone, Copy, Debug)]
pub struct Bindings<'a> {
    input: Option<&'a Image>,
    named: &'a [(&'a str, &'a Image)],
    pub(super) output: &'a Image,
    pub(super) time: f32,
}

impl<'a> Bindings<'a> {
    /// From `input`, as `in`, to `output`.
    pub fn new(input: &'a Image, output: &'a Image) -> Self {
        Self { input: Some(input), ..Self::to(output) }
    }

    /// To `output`, with no input so far.
    pub fn to(output: &'a Image) -> Self {
        Self { input: None, named: &[], output, time: 0.0 }
    }

    /// Inputs by their names.
    #[must_use]
    pub fn inputs(self, named: &'a [(&'a str, &'a Image)]) -> Self {
        Self { named, ..self }
    }

    /// The time in seconds, which shaders read as `tf_time`.
    #[must_use]
    pub fn time(self, seconds: f32) -> Self {
        Self { time: seconds, ..self }
    }

    pub(super) fn required_input(&self, name: &str) -> Result<&'a Image> {
        self.input(name).ok_or_else(|| error!(Argument, "`{name}` is not bound"))
    }

    pub(super) fn input(&self, name: &str) -> Option<&'a Image> {
        let named = self.named.iter().find(|(given, _)| *given == name).map(|(_, image)| *image);
        named.or(self.input.filter(|_| name == INPUT))
    }
}
