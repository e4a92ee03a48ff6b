//! A pipeline with descriptions of its two ends: all that a graph is recorded from.

use std::collections::BTreeMap;

use super::{Gpu, Output};
use crate::error::{Result, ensure, error};
use crate::ops::declare::is_name;
use crate::pass::{Border, Code, Graph, ImageId, Reach, glsl};
use crate::pipeline::{INPUT, Pipeline};
use crate::pixels::{Depth, ImageDesc, Layout, Size};
use crate::plan::{Report, Schedule};

/// Among a graph's external images the output is this one, and the inputs follow in order.
pub(super) const OUTPUT_INDEX: usize = 0;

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

    /// The graph, and what it writes.
    pub fn record(&self, gpu: &Gpu) -> Result<(Graph, ImageDesc)> {
        let size = self.main_size().ok_or_else(|| error!(Argument, "give an input, or a size"))?;
        for size in self.inputs.iter().map(|input| input.1.size()).chain([size]) {
            ensure!(size.area() > 0, Argument, "an image of {size} has no pixels");
            let fits = size.width.max(size.height) <= MOST_SIDE;
            ensure!(fits, Limit, "{size} is more than {MOST_SIDE} pixels a side");
        }
        let mut graph = gpu.runtime.graph("");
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
        Ok((graph, desc))
    }
}

/// Keeps coordinates, with any halo, exact as floats and far from overflow.
const MOST_SIDE: u32 = 1 << 23;

fn black(graph: &mut Graph, size: Size) -> ImageId {
    let desc = ImageDesc::new(size, Layout::Rgb, Depth::U8);
    graph.gather(None, desc, Reach::halo(0), Border::Clamp, Code::new(glsl!("engine/black.glsl")))
}

impl Gpu {
    /// What [`plan`](Self::plan) would do, without compiling or allocating anything.
    pub fn explain(
        &self,
        pipeline: &Pipeline,
        inputs: &[(&str, ImageDesc)],
        output: impl Into<Output>,
    ) -> Result<Report> {
        let (graph, _) = Blueprint::new(pipeline, inputs, output.into())?.record(self)?;
        Ok(Report::new(&Schedule::new(graph)))
    }
}
