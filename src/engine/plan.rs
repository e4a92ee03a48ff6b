//! A pipeline made ready to run many times.

use std::cell::OnceCell;
use std::fmt;

use super::ports::Recorded;
use super::{Bindings, Controls, Gpu, Image, Output, PixelBuffer, Port, PortDesc, Ports, warnings};
use crate::error::{ErrorKind, Result, ensure, error};
use crate::exec::{Executable, Externals, PassTime, Run, Upgrade};
use crate::gl::{Buffer, Texture};
use crate::ops::declare::Value;
use crate::pipeline::{INPUT, Pipeline};
use crate::pixels::{ImageDesc, Size};
use crate::schedule::Report;

/// A pipeline with its kernels compiled and its working memory allocated.
/// A change that fails leaves it as it was.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// # let image = gpu.open("assets/scene.jpg")?;
/// let mut plan = gpu.plan(&"blur 1".parse()?, &[("in", image.desc())], Output::default())?;
/// let soft = gpu.image(plan.output())?;
/// for sigma in [0.8, 0.9] {
///     plan.set("blur.sigma", sigma)?;
///     plan.run(&Bindings::new(&image, &soft))?;
/// }
/// # Ok::<(), Error>(())
/// ```
pub struct Plan {
    pipeline: Pipeline,
    ports: Ports,
    outputs: Vec<PortDesc>,
    executable: Executable,
    /// While general kernels stand in for those of a new radius.
    upgrade: Option<Upgrade>,
    controls: OnceCell<Controls>,
    /// Last, so that the context outlives the executable.
    pub(super) gpu: Gpu,
}

impl Gpu {
    /// Plans a pipeline for images of these names and descriptions. The main one is `in`.
    pub fn plan(
        &self,
        pipeline: &Pipeline,
        inputs: &[(&str, ImageDesc)],
        output: impl Into<Output>,
    ) -> Result<Plan> {
        self.plan_ports(pipeline, &Ports::of_images(inputs, output.into()))
    }

    /// Plans a pipeline for any inputs and outputs: images, frames in buffers and lists.
    pub fn plan_ports(&self, pipeline: &Pipeline, ports: &Ports) -> Result<Plan> {
        let (plan, gl) = (self.plan_once(pipeline, ports)?, self.enter()?);
        if let Some(general) = ports.record_general(&plan.pipeline, &self.runtime.device) {
            self.runtime.warm_up(&gl, &general.graph)?;
        }
        Ok(plan)
    }

    /// A plan that is not yet ready for a new radius.
    pub(super) fn plan_once(&self, pipeline: &Pipeline, ports: &Ports) -> Result<Plan> {
        let (pipeline, ports, mut executable) =
            (pipeline.checked()?, ports.clone(), Executable::default());
        let Recorded { graph, outputs, .. } = ports.record(&pipeline, &self.runtime.device)?;
        warnings::log_once(&graph.warnings);
        executable.prepare(&self.runtime, &self.enter()?, &graph)?;
        let (upgrade, controls) = Default::default();
        Ok(Plan { pipeline, ports, outputs, executable, upgrade, controls, gpu: self.clone() })
    }

    /// Runs a pipeline once. The result has the input's depth, so one with 8 bits is clamped.
    /// For another depth, further inputs or many runs, make a [`plan`](Self::plan).
    pub fn run(&self, pipeline: &Pipeline, input: &Image) -> Result<Image> {
        let ports = Ports::of_images(&[(INPUT, input.desc())], Output::default());
        let mut plan = self.plan_once(pipeline, &ports)?;
        let output = self.undefined_image(plan.output())?.with_metadata_of(input);
        plan.run(&Bindings::new(input, &output))?;
        Ok(output)
    }
}

impl Plan {
    /// What the pixels of the first output must be.
    pub fn output(&self) -> ImageDesc {
        self.outputs[0].image()
    }

    /// What each output must be: the main one first, and then the others as they were asked for.
    pub fn outputs(&self) -> &[PortDesc] {
        &self.outputs
    }

    /// What the output of this name must be. The main one's name is empty.
    pub fn output_named(&self, name: &str) -> Result<PortDesc> {
        let mut names = self.ports.outputs.iter().map(|it| it.0.as_deref().unwrap_or(""));
        let index = names.position(|it| it == name);
        let unknown = || error!(Argument, "no output is named `{}`", name.escape_debug());
        Ok(self.outputs[index.ok_or_else(unknown)?])
    }

    /// The pipeline, with the values that have been set.
    pub fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    /// Whether it reads the time or its own last frame. If not, a host need run it only when an
    /// input or a value changes.
    pub fn is_animated(&self) -> bool {
        self.executable.is_animated()
    }

    /// Its dispatches, barriers and memory.
    pub fn report(&self) -> Report {
        let runtime = &self.gpu.runtime;
        let coming = self.upgrade.as_ref().map(|it| runtime.scheduled(it.graph()));
        Report::new(
            coming.as_ref().map_or(self.executable.schedule(), |it| &it.schedule),
            &runtime.device,
        )
    }

    /// Changes a value, as [`Pipeline::set`] does. Numbers and regions are uniforms and compile
    /// nothing; a mode that is new to the engine compiles once. On a GPU a new radius does not
    /// wait for that: a slower general kernel runs until the value has settled and compiled.
    pub fn set(&mut self, parameter: &str, value: impl Into<Value>) -> Result<()> {
        self.follow_controls()?;
        self.change([(parameter, value.into())])?;
        self.controls.get().inspect(|controls| controls.settle(&[], &self.pipeline));
        Ok(())
    }

    /// A handle through which other threads set its values.
    pub fn controls(&self) -> Controls {
        self.controls.get_or_init(|| Controls::new(&self.pipeline)).clone()
    }

    /// Gives `in`, and each input that was as large, a new size. Values stay; feedback restarts.
    /// A frame then has no padding.
    pub fn resize(&mut self, size: Size) -> Result<()> {
        self.switch_to(self.pipeline.clone(), self.ports.resized(size))
    }

    /// Likewise for one input alone.
    pub fn resize_input(&mut self, name: &str, size: Size) -> Result<()> {
        self.switch_to(self.pipeline.clone(), self.ports.with_input_resized(name, size)?)
    }

    fn change<'a>(&mut self, values: impl IntoIterator<Item = (&'a str, Value)>) -> Result<()> {
        let mut pipeline = self.pipeline.clone();
        values.into_iter().try_for_each(|(parameter, value)| pipeline.set(parameter, value))?;
        self.switch_to(pipeline, self.ports.clone())
    }

    /// Takes up what other threads have set. One change that is refused costs no other, and no frame.
    fn follow_controls(&mut self) -> Result<()> {
        let changes = self.controls.get().map(Controls::changes).unwrap_or_default();
        let values = changes.iter().map(|it| (it.parameter.as_str(), it.value.clone()));
        if changes.is_empty() {
            return Ok(());
        } else if self.change(values.clone()).is_err() {
            for (parameter, value) in values {
                match self.change([(parameter, value)]) {
                    Err(failure) if failure.kind() == ErrorKind::Context => return Err(failure),
                    Err(failure) => log::warn!("`{parameter}` keeps its value: {failure}"),
                    Ok(()) => {}
                }
            }
        }
        self.controls().settle(&changes, &self.pipeline);
        Ok(())
    }

    pub(crate) fn switch_to(&mut self, pipeline: Pipeline, ports: Ports) -> Result<()> {
        let engine @ (runtime, _) = (&*self.gpu.runtime, &self.gpu.enter()?);
        let Recorded { graph, outputs, .. } = ports.record(&pipeline, &runtime.device)?;
        warnings::log_once(&graph.warnings);
        let general = || ports.record_general(&pipeline, &runtime.device);
        self.upgrade =
            Upgrade::prepare(engine, &mut self.executable, self.upgrade.as_ref(), graph, general)?;
        (self.pipeline, self.ports, self.outputs) = (pipeline, ports, outputs);
        Ok(())
    }

    fn finish_upgrade(&mut self) -> Result<()> {
        let Some(upgrade) = self.upgrade.take() else { return Ok(()) };
        self.executable.prepare(&self.gpu.runtime, &self.gpu.enter()?, upgrade.graph())
    }

    /// Sends the work to the GPU. It allocates no memory, reads nothing back and does not wait.
    ///
    /// An input may be an output too, and a frame may start at any byte of its buffer. Then it is
    /// copied, to memory that the first such run allocates.
    pub fn run(&mut self, bindings: &Bindings) -> Result<()> {
        self.run_with(bindings, Executable::run)
    }

    /// Runs, waits, and gives the GPU's time for each pass.
    pub fn profile(&mut self, bindings: &Bindings) -> Result<Vec<PassTime>> {
        self.follow_controls()?;
        self.finish_upgrade()?;
        self.run_with(bindings, Executable::profile)
    }

    pub(super) fn run_with<T>(
        &mut self,
        bindings: &Bindings,
        run: impl FnOnce(&mut Executable, Run) -> Result<T>,
    ) -> Result<T> {
        self.follow_controls()?;
        self.check(bindings)?;
        let gpu = self.gpu.clone();
        let (runtime, gl) = (&*gpu.runtime, &gpu.enter()?);
        if self.upgrade.as_ref().map_or(Ok(false), |upgrade| upgrade.is_ready(runtime, gl))? {
            self.finish_upgrade()?;
        }
        let inputs = self.ports.inputs.iter().filter_map(|it| bindings.find_input(&it.0));
        inputs.filter_map(Port::frame).try_for_each(PixelBuffer::acquire)?;
        let externals = &Bound { ports: &self.ports, bindings };
        let outcome =
            run(&mut self.executable, Run { runtime, gl, externals, time: bindings.time })?;
        let outputs =
            self.ports.outputs.iter().filter_map(|it| bindings.find_output(it.0.as_deref()));
        outputs.filter_map(Port::frame).try_for_each(PixelBuffer::release)?;
        Ok(outcome)
    }

    fn check(&self, bindings: &Bindings) -> Result<()> {
        for (index, (name, _)) in self.ports.outputs.iter().enumerate() {
            let (port, role) = (bindings.output(name.as_deref())?, name.as_deref());
            let role = role.unwrap_or("the output");
            port.check(&self.gpu, self.outputs[index]).map_err(|failure| failure.within(role))?;
            for (earlier, _) in &self.ports.outputs[..index] {
                let is_apart = !bindings.output(earlier.as_deref())?.shares_memory(port);
                ensure!(is_apart, Argument, "{role}: another output is bound to the same memory");
            }
        }
        self.ports.inputs.iter().try_for_each(|(name, desc)| {
            bindings.input(name)?.check(&self.gpu, *desc).map_err(|failure| failure.within(name))
        })
    }
}

/// Bindings that have been checked.
struct Bound<'a> {
    ports: &'a Ports,
    bindings: &'a Bindings<'a>,
}

impl Bound<'_> {
    fn part(&self, external: usize) -> (Port<'_>, usize) {
        let (Ports { inputs, outputs }, (port, part)) =
            (self.ports, self.ports.port_and_part(external));
        let bound = match inputs.get(port) {
            Some((name, _)) => self.bindings.find_input(name),
            None => self.bindings.find_output(outputs[port - inputs.len()].0.as_deref()),
        };
        (bound.expect("every port is bound"), part)
    }
}

impl Externals for Bound<'_> {
    fn texture(&self, index: usize) -> &Texture {
        let (port, part) = self.part(index);
        port.image("").expect("it was checked against an image").texture_of(part)
    }

    fn buffer(&self, index: usize) -> (&Buffer, u64) {
        let (port, part) = self.part(index);
        port.buffer(part)
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plan({} to {})", self.pipeline(), self.output())
    }
}
