//! What is bound to the ports of a plan for one run.

use super::{Image, Port};
use crate::error::{Result, error};
use crate::pipeline::INPUT;

/// What a [`Plan`](super::Plan) reads and writes in one run, and the time. It only borrows.
///
/// ```
/// # use texelflow::*;
/// # fn frame(plan: &mut Plan, [scene, mask, screen]: [&Image; 3]) -> Result<()> {
/// plan.run(&Bindings::new(scene, screen).inputs(&[("mask", mask)]).time(1.5))
/// # }
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Bindings<'a> {
    input: Option<Port<'a>>,
    output: Option<Port<'a>>,
    images: &'a [(&'a str, &'a Image)],
    inputs: &'a [(&'a str, Port<'a>)],
    outputs: &'a [(&'a str, Port<'a>)],
    pub(super) time: f32,
}

impl<'a> Bindings<'a> {
    /// From `input`, as `in`, to `output`.
    pub fn new(input: &'a Image, output: &'a Image) -> Self {
        Self::between(input, output)
    }

    /// The same for ports of any kind.
    pub fn between(input: impl Into<Port<'a>>, output: impl Into<Port<'a>>) -> Self {
        Self { input: Some(input.into()), output: Some(output.into()), ..Self::default() }
    }

    /// To `output`, with no input so far.
    pub fn to(output: &'a Image) -> Self {
        Self { output: Some(output.into()), ..Self::default() }
    }

    /// Inputs and outputs of any kind by their names. That of the main output is empty.
    pub fn ports(inputs: &'a [(&'a str, Port<'a>)], outputs: &'a [(&'a str, Port<'a>)]) -> Self {
        Self { inputs, outputs, ..Self::default() }
    }

    /// Inputs by their names.
    #[must_use]
    pub fn inputs(self, named: &'a [(&'a str, &'a Image)]) -> Self {
        Self { images: named, ..self }
    }

    /// Further outputs, by the names of their results.
    #[must_use]
    pub fn also(self, outputs: &'a [(&'a str, Port<'a>)]) -> Self {
        Self { outputs, ..self }
    }

    /// The time in seconds, which shaders read as `tf_time`.
    #[must_use]
    pub fn time(self, seconds: f32) -> Self {
        Self { time: seconds, ..self }
    }

    pub(super) fn input(&self, name: &str) -> Result<Port<'a>> {
        self.find_input(name).ok_or_else(|| error!(Argument, "`{name}` is not bound"))
    }

    /// The main output has no name.
    pub(super) fn output(&self, name: Option<&str>) -> Result<Port<'a>> {
        self.find_output(name).ok_or_else(|| match name {
            Some(name) => error!(Argument, "the output `{name}` is not bound"),
            None => error!(Argument, "the output is not bound"),
        })
    }

    #[inline]
    pub(super) fn find_input(&self, name: &str) -> Option<Port<'a>> {
        let image = find(self.images, name).map(Port::from);
        image.or(find(self.inputs, name)).or(self.input.filter(|_| name == INPUT))
    }

    #[inline]
    pub(super) fn find_output(&self, name: Option<&str>) -> Option<Port<'a>> {
        find(self.outputs, name.unwrap_or("")).or(self.output.filter(|_| name.is_none()))
    }
}

fn find<T: Copy>(named: &[(&str, T)], name: &str) -> Option<T> {
    named.iter().find(|(given, _)| *given == name).map(|(_, port)| *port)
}
