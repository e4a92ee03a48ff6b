//! Times a pipeline on an image that is already on the GPU.

use std::fs;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::json;
use texelflow::{Bindings, Output};

use crate::bench::{Array, Bench, Outcome, time};

#[derive(Deserialize)]
pub struct Task {
    text: String,
    input: Array,
    /// Where to write the result, for it to be checked.
    output: Option<PathBuf>,
}

impl Task {
    pub fn run(&self, bench: &mut Bench) -> Outcome {
        let (gpu, input) = (bench.gpu()?, bench.image(&self.input)?);
        let mut plan = gpu.plan(&self.text.parse()?, &[("in", input.desc())], Output::default())?;
        let output = gpu.image(plan.output())?;
        let milliseconds = time(&gpu, || plan.run(&Bindings::new(&input, &output)))?;
        if let Some(path) = &self.output {
            fs::write(path, output.download()?.bytes())?;
        }
        Ok(json!({ "ms": milliseconds, "dispatches": plan.report().dispatches() }))
    }
}
