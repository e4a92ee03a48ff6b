//! A pipeline with descriptions of its two ends: all that a graph is recorded from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use super::job::tiling;
use super::{Gpu, Output};
use crate::error::{Result, ensure, error};
use crate::exec::OUTPUT_INDEX;
use crate::ir::{
    Border, Code, Device, Graph, ImageId, ImageRole, MOST_SIDE, Reach, Resource, glsl,
};
use crate::ops::declare::is_name;
use crate::pipeline::{INPUT, Pipeline};
use crate::pixels::{Depth, ImageDesc, Layout, Size};
use crate::schedule::{Report, Schedule, halo};

#[derive(Clone, Debug)]
pub(super) struct Blueprint {
    pub pipeline: Pipeline,
    pub inputs: Vec<(String, ImageDesc)>,
    pub output: Output,
}

impl Blueprint {
    pub fn new(pipeline: &Pipeline, inputs: &[(&str, ImageDesc)], output: Output) -> Result<Self> {
        for (index, (name, _)) in inputs.iter().enumerate() {
            ensure!(is_name(name), Argument, "`{}` cannot name an input", name.escape_debug());
            let is_new = inputs[..index].iter().all(|earlier| earlier.0 != *name);
            ensure!(is_new, Argument, "two inputs are named `{name}`");
        }
        let inputs = inputs.iter().map(|&(name, desc)| (name.to_owned(), desc)).collect();
        Ok(Self { pipeline: pipeline.checked()?, inputs, output })
    }

    /// The size of `in`, whether it is given or made up.
    pub fn main_size(&self) -> Option<Size> {
        let size_of = |input: &(String, ImageDesc)| input.1.size();
        let main = self.inputs.iter().find(|input| input.0 == INPUT);
        main.map(size_of).or(self.output.size).or(self.inputs.first().map(size_of))
    }

    /// The graph, and its output.
    pub fn record(&self, device: &Device) -> Result<(Graph, ImageId)> {
        let size = self.main_size().ok_or_else(|| error!(Argument, "give an input, or a size"))?;
        for size in self.inputs.iter().map(|input| input.1.size()).chain([size]) {
            ensure!(size.area() > 0, Argument, "an image of {size} has no pixels");
            let fits = size.width.max(size.height) <= MOST_SIDE;
            ensure!(fits, Limit, "{size} is more than {MOST_SIDE} pixels a side");
        }
        let mut graph = Graph::new(device.clone(), "");
        #[cfg(feature = "codecs")]
        {
            graph.read_image = |path| Ok(crate::io::read(path, &Default::default())?.0);
        }
        let mut names = BTreeMap::new();
        for (index, (name, desc)) in (OUTPUT_INDEX + 1..).zip(&self.inputs) {
            names.insert(name.clone(), graph.external_image(index, *desc));
        }
        names.entry(INPUT.to_owned()).or_insert_with(|| black(&mut graph, size));

        let result = self.pipeline.emit(&mut graph, names)?;
        let desc = self.output.resolve(graph.desc(result));
        let output = graph.external_image(OUTPUT_INDEX, desc);
        graph.label = "";
        graph.convert_into(result, output);
        Ok((graph, output))
    }

    /// Warns of each further input that its `graph` does not read, which is usually misspelt.
    /// A name is warned of once in a process, since batches and plans record again and again.
    pub fn warn_of_unread_inputs(&self, graph: &Graph) {
        static WARNED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        let is_read = |index| {
            let mut accesses = graph.nodes.iter().flat_map(|(_, node)| node.accesses());
            accesses.any(|(resource, _)| match resource {
                Resource::Image(id) => graph.slot(id).role == ImageRole::External(index),
                Resource::Buffer(_) => false,
            })
        };
        for (index, (name, _)) in (OUTPUT_INDEX + 1..).zip(&self.inputs) {
            let is_unread = name != INPUT && !is_read(index);
            if is_unread && WARNED.lock().is_ok_and(|mut names| names.insert(name.clone())) {
                log::warn!("nothing in the pipeline reads the input `{name}`");
            }
        }
    }
}

fn black(graph: &mut Graph, size: Size) -> ImageId {
    let desc = ImageDesc::new(size, Layout::Rgb, Depth::U8);
    graph.gather(None, desc, Reach::halo(0), Border::Clamp, Code::new(glsl!("engine/black.glsl")))
}

impl Gpu {
    /// What [`plan`](Self::plan) would do, without compiling or allocating anything, and whether
    /// a [`job`](Self::job) would do it in tiles.
    pub fn explain(
        &self,
        pipeline: &Pipeline,
        inputs: &[(&str, ImageDesc)],
        output: impl Into<Output>,
    ) -> Result<Report> {
        let (graph, output) =
            Blueprint::new(pipeline, inputs, output.into())?.record(&self.runtime.device)?;
        let whole = Schedule::new(graph.clone());
        let is_tiled = tiling(&graph, &whole, output).map(|tiles| tiles.is_some());
        Ok(Report::new(&whole).with_tiling(is_tiled))
    }
}

impl Pipeline {
    /// How far, across and down, a pixel of the result reads. Pieces of an image that overlap by
    /// this much can be filtered apart. `inputs` are the names of the inputs besides `in`.
    ///
    /// An op for which no overlap will do, such as `mosaic` or `resize`, is an error.
    pub fn halo(&self, inputs: &[&str]) -> Result<Size> {
        // Primes, so that no op keeps the size by chance.
        let desc = ImageDesc::new(Size::new(10_007, 10_009), Layout::Rgba, Depth::U8);
        let inputs: Vec<_> = [INPUT].iter().chain(inputs).map(|&name| (name, desc)).collect();
        // As stencils, folds of any radius show how far they read.
        let mut device = Device::GUARANTEED;
        device.tuning.fold_radius = u32::MAX;
        halo(Blueprint::new(self, &inputs, Output::default())?.record(&device)?.0)
    }
}
