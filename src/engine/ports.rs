//! The named inputs and outputs of a pipeline, and its graph between them.

use super::{Output, PortDesc, warnings};
use crate::compute::{Array, list};
use crate::error::{Result, ensure, error, suggest};
use crate::exec::General;
use crate::ir::{Border, Code, Device, Graph, ImageId, MOST_SIDE, Reach, glsl};
use crate::ops::declare::{Names, is_name};
use crate::pipeline::{INPUT, Pipeline};
use crate::pixels::{Depth, ImageDesc, Layout, Size};
use crate::schedule::halo;

/// What a [`Plan`](super::Plan) reads and writes.
///
/// ```no_run
/// use texelflow::{Bindings, Gpu, Output, Ports};
///
/// let gpu = Gpu::headless()?;
/// let photo = gpu.open("photo.jpg")?;
/// let ports = Ports::default()
///     .input("in", photo.desc())
///     .output(Output::default())
///     .also("small", Output::default());
/// let mut plan = gpu.plan_ports(&"small = resize 200; in | resize 1600".parse()?, &ports)?;
/// let [large, small] = [0, 1].map(|index| gpu.image(plan.outputs()[index].image()));
/// let (large, small) = (large?, small?);
/// plan.run(&Bindings::new(&photo, &large).also(&[("small", (&small).into())]))?;
/// # Ok::<(), texelflow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Ports {
    pub(super) inputs: Vec<(String, PortDesc)>,
    /// The main one has no name, and comes first.
    pub(super) outputs: Vec<(Option<String>, Output)>,
}

/// A pipeline as a graph, whose externals are numbered by [`Ports::external`].
pub(super) struct Recorded {
    pub graph: Graph,
    pub outputs: Vec<PortDesc>,
    /// For each output, the images that hold its bands.
    pub output_images: Vec<Vec<ImageId>>,
}

impl Ports {
    /// Adds an input. The main one is `in`.
    #[must_use]
    pub fn input(mut self, name: &str, desc: impl Into<PortDesc>) -> Self {
        self.inputs.push((name.to_owned(), desc.into()));
        self
    }

    /// Asks for the main output, which is the result of the pipeline's last statement.
    #[must_use]
    pub fn output(mut self, output: impl Into<Output>) -> Self {
        self.outputs.retain(|(name, _)| name.is_some());
        self.outputs.insert(0, (None, output.into()));
        self
    }

    /// Asks for a named result of the pipeline as an output.
    #[must_use]
    pub fn also(mut self, name: &str, output: impl Into<Output>) -> Self {
        self.outputs.push((Some(name.to_owned()), output.into()));
        self
    }

    pub(super) fn of_images(inputs: &[(&str, ImageDesc)], output: Output) -> Self {
        inputs.iter().fold(Self::default().output(output), |ports, it| ports.input(it.0, it.1))
    }

    /// The index of one texture or buffer of a port, where the outputs follow the inputs.
    fn external(&self, port: usize, part: usize) -> usize {
        port + part * (self.inputs.len() + self.outputs.len())
    }

    /// The reverse.
    pub(super) fn port_and_part(&self, external: usize) -> (usize, usize) {
        let count = self.inputs.len() + self.outputs.len();
        (external % count, external / count)
    }

    /// The size of `in`, whether it is given or made up.
    pub(super) fn main_size(&self) -> Option<Size> {
        let size_of = |input: &(String, PortDesc)| input.1.image().size();
        let main = self.inputs.iter().find(|input| input.0 == INPUT);
        let asked = self.outputs.iter().find_map(|output| output.1.size);
        main.map(size_of).or(asked).or(self.inputs.first().map(size_of))
    }

    /// The same with `in`, and each input that is as large, at another size.
    pub(super) fn resized(&self, size: Size) -> Self {
        let mut ports = self.with_sizes_open();
        for (_, desc) in &mut ports.inputs {
            if Some(desc.image().size()) == self.main_size() {
                *desc = desc.with_size(size);
            }
        }
        ports.outputs[0].1.size = Some(size);
        ports
    }

    pub(super) fn with_input_resized(&self, name: &str, size: Size) -> Result<Self> {
        let mut ports = self.with_sizes_open();
        let Some((_, desc)) = ports.inputs.iter_mut().find(|input| input.0 == name) else {
            let hint = suggest(name, self.inputs.iter().map(|input| input.0.as_str()));
            return Err(error!(Argument, "no input is named `{}`{hint}", name.escape_debug()));
        };
        *desc = desc.with_size(size);
        Ok(ports)
    }

    fn with_sizes_open(&self) -> Self {
        let mut ports = self.clone();
        ports.outputs.iter_mut().for_each(|(_, output)| output.is_exact = false);
        ports
    }

    /// Records a [`checked`](Pipeline::checked) pipeline.
    pub(super) fn record(&self, pipeline: &Pipeline, device: &Device) -> Result<Recorded> {
        let size = self.check(pipeline)?;
        let mut graph = Graph::new(device.clone(), "");
        let mut names = Names::new();
        for (port, (name, desc)) in self.inputs.iter().enumerate() {
            let images = match *desc {
                PortDesc::List { capacity, .. } => {
                    let points = self.list(&mut graph, port, capacity);
                    vec![list::scatter(&mut graph, points, desc.image())]
                }
                _ => self.images(&mut graph, port, *desc),
            };
            names.insert(name.clone(), images);
        }
        names.entry(INPUT.to_owned()).or_insert_with(|| vec![black(&mut graph, size)]);
        let inputs = names.clone();
        let last = pipeline.emit(&mut graph, &mut names)?;

        graph.label = "";
        let (mut outputs, mut output_images) = (Vec::new(), Vec::new());
        for (port, (name, output)) in (self.inputs.len()..).zip(&self.outputs) {
            let result = name.as_ref().map_or(&last, |name| &names[name]);
            let desc = output.resolve(graph.desc_of_all(result));
            let desc = match name {
                Some(name) => desc.map_err(|failure| failure.within(name))?,
                None => desc?,
            };
            graph.warnings.extend(warnings::of_output(&graph, result[0], desc.image()));
            output_images.push(self.write(&mut graph, result, port, desc)?);
            outputs.push(desc);
        }
        graph.warnings.extend(unread(&graph, &inputs));
        Ok(Recorded { graph, outputs, output_images })
    }

    /// The same work in kernels that take any radius, if it has one and the device wants them.
    pub(super) fn record_general(&self, pipeline: &Pipeline, device: &Device) -> Option<General> {
        let device = device.tuning.has_general_kernels.then(|| device.clone().for_any_radius())?;
        let mut graph = self.record(pipeline, &device).ok()?.graph;
        let patterns = graph.generalise();
        (!patterns.is_empty()).then_some(General { graph, patterns })
    }

    /// Returns the [`main_size`](Self::main_size).
    fn check(&self, pipeline: &Pipeline) -> Result<Size> {
        for (index, (name, _)) in self.inputs.iter().enumerate() {
            ensure!(is_name(name), Argument, "`{}` cannot name an input", name.escape_debug());
            let is_new = self.inputs[..index].iter().all(|earlier| earlier.0 != *name);
            ensure!(is_new, Argument, "two inputs are named `{name}`");
        }
        ensure!(!self.outputs.is_empty(), Argument, "ask for an output");
        let inputs = self.inputs.iter().map(|input| input.0.as_str());
        pipeline.check_outputs(inputs, self.outputs.iter().filter_map(|it| it.0.as_deref()))?;
        let size = self.main_size().ok_or_else(|| error!(Argument, "give an input, or a size"))?;
        let made_up = PortDesc::List { size, capacity: 0 };
        for desc in self.inputs.iter().map(|input| input.1).chain([made_up]) {
            let size = desc.image().checked()?.size();
            let fits = size.width.max(size.height) <= MOST_SIDE;
            ensure!(fits, Limit, "{size} is more than {MOST_SIDE} pixels a side");
            if let PortDesc::Frame(frame) = desc {
                frame.checked()?;
            }
        }
        Ok(size)
    }

    /// The images of a port that is not a list: one for every four bands.
    fn images(&self, graph: &mut Graph, port: usize, desc: PortDesc) -> Vec<ImageId> {
        if let PortDesc::Frame(frame) = desc {
            let buffer = graph.external_buffer(self.external(port, 0), frame.least_bytes());
            return graph.frame(buffer.id, frame);
        }
        let groups = desc.image().band_groups().enumerate();
        groups.map(|(part, desc)| graph.external_image(self.external(port, part), desc)).collect()
    }

    fn list(&self, graph: &mut Graph, port: usize, capacity: u32) -> Array {
        let bytes = u64::from(capacity.max(1)) * size_of::<list::Point>() as u64;
        let range = graph.external_buffer(self.external(port, 0), bytes);
        let count = Some(graph.external_buffer(self.external(port, 1), 4));
        Array { range, capacity, words: 3, count }
    }

    fn write(
        &self,
        graph: &mut Graph,
        result: &[ImageId],
        port: usize,
        desc: PortDesc,
    ) -> Result<Vec<ImageId>> {
        if let PortDesc::List { capacity, .. } = desc {
            let layout = graph.desc_of_all(result).layout();
            ensure!(layout.is_grey(), Pipeline, "a list is made from grey, not from {layout}");
            let points = self.list(graph, port, capacity);
            list::gather(graph, result[0], points);
            return Ok(Vec::new());
        }
        let images = self.images(graph, port, desc);
        result.iter().zip(&images).for_each(|(&from, &to)| graph.convert_into(from, to));
        Ok(images)
    }
}

fn black(graph: &mut Graph, size: Size) -> ImageId {
    let desc = ImageDesc::new(size, Layout::Rgb, Depth::U8);
    graph.gather(None, desc, Reach::halo(0), Border::Clamp, Code::new(glsl!("engine/black.glsl")))
}

/// A warning for each further input that `graph` does not read, which is usually misspelt.
fn unread(graph: &Graph, inputs: &Names) -> Vec<String> {
    let is_read = |images: &[ImageId]| {
        let mut read = graph.nodes.iter().flat_map(|(_, node)| node.footprints());
        read.any(|footprint| images.contains(&footprint.image))
    };
    let unread = inputs.iter().filter(|(name, images)| *name != INPUT && !is_read(images));
    unread.map(|(name, _)| format!("nothing in the pipeline reads the input `{name}`")).collect()
}

impl Pipeline {
    /// How far, across and down, a pixel of the result reads. Pieces of an image that overlap by
    /// this much can be filtered apart. `inputs` are the names of the inputs besides `in`.
    ///
    /// An op for which no overlap will do, such as `mosaic` or `resize`, is an error.
    pub fn halo(&self, inputs: &[&str]) -> Result<Size> {
        // Any size does, since work that depends on it says so. A quarter turn must show.
        let desc = ImageDesc::new(Size::new(12_000, 10_000), Layout::Rgba, Depth::U8);
        let inputs: Vec<_> = [INPUT].iter().chain(inputs).map(|&name| (name, desc)).collect();
        // As stencils, folds of any radius show how far they read.
        let device = Device::GUARANTEED.for_any_radius();
        halo(Ports::of_images(&inputs, Output::default()).record(&self.checked()?, &device)?.graph)
    }
}
