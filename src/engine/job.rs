//! One run from pixels in memory to pixels in memory.

use super::{Bindings, Gpu, Image, Output, Plan};
use crate::error::Result;
use crate::exec::PassTime;
use crate::pipeline::Pipeline;
use crate::pixels::Pixels;

/// A pipeline with its inputs in memory. Pixels go up once and come down once.
#[derive(Debug)]
#[must_use = "a job does nothing until it is run"]
pub struct Job<'a> {
    gpu: &'a Gpu,
    pipeline: &'a Pipeline,
    inputs: Vec<(&'a str, Pixels<&'a [u8]>)>,
    output: Output,
}

impl Gpu {
    /// Starts a job, which has no inputs yet.
    pub fn job<'a>(&'a self, pipeline: &'a Pipeline) -> Job<'a> {
        Job { gpu: self, pipeline, inputs: Vec::new(), output: Output::default() }
    }
}

impl<'a> Job<'a> {
    /// Adds an input. The main one is `in`.
    pub fn input(mut self, name: &'a str, pixels: &'a Pixels<impl AsRef<[u8]>>) -> Self {
        self.inputs.push((name, pixels.view()));
        self
    }

    /// Says what the result is to be.
    pub fn output(self, output: impl Into<Output>) -> Self {
        Self { output: output.into(), ..self }
    }

    /// Runs it, and waits for the result.
    pub fn run(&self) -> Result<Pixels> {
        Ok(self.run_with(Plan::run)?.0)
    }

    /// Runs it, and also gives the GPU's time for each pass.
    pub fn profile(&self) -> Result<(Pixels, Vec<PassTime>)> {
        self.run_with(Plan::profile)
    }

    fn run_with<T>(&self, run: fn(&mut Plan, &Bindings) -> Result<T>) -> Result<(Pixels, T)> {
        let descs: Vec<_> =
            self.inputs.iter().map(|(name, pixels)| (*name, pixels.desc())).collect();
        let mut plan = self.gpu.plan(self.pipeline, &descs, self.output)?;
        let output = self.gpu.undefined_image(plan.output())?;
        let images = self.inputs.iter().map(|(_, pixels)| self.gpu.upload(pixels));
        let images = images.collect::<Result<Vec<Image>>>()?;
        let named: Vec<_> = descs.iter().map(|(name, _)| *name).zip(&images).collect();
        let outcome = run(&mut plan, &Bindings::to(&output).inputs(&named))?;
        let mut pixels = Pixels::zeroed(plan.output())?;
        output.download_into(&mut pixels)?;
        Ok((pixels, outcome))
    }
}
