//! A pipeline made ready to run many times.

use std::fmt;

use super::blueprint::Blueprint;
use super::{Bindings, Gpu, Image, Output};
use crate::error::{Result, ensure};
use crate::exec::{Executable, Externals, OUTPUT_INDEX, PassTime, Pooled};
use crate::gl::{Buffer, Current, Texture};
use crate::ir::TexelFormat;
use crate::ops::declare::Value;
use crate::pipeline::Pipeline;
use crate::pixels::{ImageDesc, Size};
use crate::schedule::{Report, Schedule};

/// A pipeline with its kernels compiled and its working memory allocated.
/// A change that fails leaves it as it was.
pub struct Plan {
    blueprint: Blueprint,
    output: ImageDesc,
    executable: Executable,
    /// Holds the input while a run overwrites it.
    input_copy: Option<Pooled<Texture>>,
    /// Last, so that the context outlives the executable.
    pub(super) gpu: Gpu,
}

impl Gpu {
    /// Plans a pipeline for inputs of these names and descriptions. The main one is `in`.
    pub fn plan(
        &self,
        pipeline: &Pipeline,
        inputs: &[(&str, ImageDesc)],
        output: impl Into<Output>,
    ) -> Result<Plan> {
        let blueprint = Blueprint::new(pipeline, inputs, output.into())?;
        let mut executable = Executable::default();
        let output = self.prepare(&blueprint, &mut executable)?;
        Ok(Plan { blueprint, output, executable, input_copy: None, gpu: self.clone() })
    }

    fn prepare(&self, blueprint: &Blueprint, executable: &mut Executable) -> Result<ImageDesc> {
        let (graph, output) = blueprint.record(&self.runtime.device)?;
        blueprint.warn_of_unread_inputs(&graph);
        let output = graph.slot(output).desc;
        executable.prepare(&self.runtime, &self.enter()?, Schedule::new(graph))?;
        Ok(output)
    }
}

impl Plan {
    /// What the output image must be.
    pub fn output(&self) -> ImageDesc {
        self.output
    }

    /// The pipeline, with the values that have been set.
    pub fn pipeline(&self) -> &Pipeline {
        &self.blueprint.pipeline
    }

    /// Whether it reads the time or its own last frame. If not, a host need run it only when an
    /// input or a value changes.
    pub fn is_animated(&self) -> bool {
        self.executable.is_animated()
    }

    /// Its dispatches, barriers and memory.
    pub fn report(&self) -> Report {
        Report::new(&self.executable.schedule)
    }

    /// Changes a value, as [`Pipeline::set`] does. Numbers and regions are uniforms and compile
    /// nothing; a radius or a mode that is new to the engine compiles once.
    pub fn set(&mut self, parameter: &str, value: impl Into<Value>) -> Result<()> {
        let mut blueprint = self.blueprint.clone();
        blueprint.pipeline.set(parameter, value)?;
        self.switch_to(blueprint)
    }

    /// Gives `in`, and each input that was as large, a new size. Values stay; feedback restarts.
    pub fn resize(&mut self, size: Size) -> Result<()> {
        let mut blueprint = self.blueprint.clone();
        for (_, desc) in &mut blueprint.inputs {
            if Some(desc.size()) == self.blueprint.main_size() {
                *desc = desc.with_size(size);
            }
        }
        blueprint.output.size = Some(size);
        self.switch_to(blueprint)
    }

    fn switch_to(&mut self, blueprint: Blueprint) -> Result<()> {
        self.output = self.gpu.prepare(&blueprint, &mut self.executable)?;
        self.blueprint = blueprint;
        Ok(())
    }

    /// Sends the work to the GPU. It allocates no memory, reads nothing back and does not wait.
    ///
    /// An input may be the output too. It is then copied, to a texture that the first such run
    /// allocates.
    pub fn run(&mut self, bindings: &Bindings) -> Result<()> {
        self.run_with(bindings, |executable, gl, bound| executable.run(gl, bound, bindings.time))
    }

    /// Runs, waits, and gives the GPU's time for each pass.
    pub fn profile(&mut self, bindings: &Bindings) -> Result<Vec<PassTime>> {
        let gpu = self.gpu.clone();
        self.run_with(bindings, |executable, gl, bound| {
            executable.profile(&gpu.runtime, gl, bound, bindings.time)
        })
    }

    pub(super) fn run_with<T>(
        &mut self,
        bindings: &Bindings,
        run: impl FnOnce(&mut Executable, &Current, &Bound) -> Result<T>,
    ) -> Result<T> {
        self.check(bindings)?;
        let (gl, output) = (self.gpu.enter()?, &*bindings.output.texture);
        let mut inputs = self.blueprint.inputs.iter().filter_map(|(name, _)| bindings.input(name));
        if inputs.any(|input| input.texture.is(output)) {
            let (size, format) = (output.size, output.format);
            let kept = self.input_copy.take().filter(|it| (it.size, it.format) == (size, format));
            let copy = kept.map_or_else(|| self.gpu.runtime.texture(&gl, size, format), Ok)?;
            gl.acquire_texture(output)?;
            gl.copy_texture(output, self.input_copy.insert(copy));
        }
        let input_copy = self.input_copy.as_deref();
        run(&mut self.executable, &gl, &Bound { blueprint: &self.blueprint, bindings, input_copy })
    }

    fn check(&self, bindings: &Bindings) -> Result<()> {
        self.check_image("the output", bindings.output, self.output)?;
        self.blueprint.inputs.iter().try_for_each(|(name, desc)| {
            self.check_image(name, bindings.required_input(name)?, *desc)
        })
    }

    fn check_image(&self, role: &str, image: &Image, planned: ImageDesc) -> Result<()> {
        image.of(&self.gpu).map_err(|failure| failure.within(role))?;
        // The order of colours concerns only memory; textures are all red first.
        let meaning = |desc: ImageDesc| {
            let channels = (TexelFormat::holding(desc), desc.layout().has_alpha());
            (desc.size(), channels, desc.alpha(), desc.origin())
        };
        let given = image.desc();
        ensure!(
            meaning(given) == meaning(planned),
            Argument,
            "{role}: planned as {planned}, but is {given}"
        );
        Ok(())
    }
}

/// Bindings that have been checked.
pub(super) struct Bound<'a> {
    blueprint: &'a Blueprint,
    bindings: &'a Bindings<'a>,
    input_copy: Option<&'a Texture>,
}

impl Externals for Bound<'_> {
    fn texture(&self, index: usize) -> &Texture {
        if index == OUTPUT_INDEX {
            return &self.bindings.output.texture;
        }
        let (name, _) = &self.blueprint.inputs[index - OUTPUT_INDEX - 1];
        let input = &self.bindings.input(name).expect("every input is bound").texture;
        self.input_copy.filter(|_| input.is(&self.bindings.output.texture)).unwrap_or(input)
    }

    fn buffer(&self, _index: usize) -> &Buffer {
        unreachable!("a pipeline has no external buffers")
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plan({} to {})", self.pipeline(), self.output)
    }
}
