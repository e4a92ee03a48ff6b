//! Times a pipeline on pixels that are already on the GPU.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde::Deserialize;
use serde_json::json;
use texelflow::{Bindings, Gpu, Image, Output, PixelBuffer, Pixels, Plan};

use crate::bench::{Array, Bench, Outcome, time};

#[derive(Deserialize)]
pub struct Task {
    text: String,
    input: Array,
    /// Further inputs, by their names.
    #[serde(default)]
    inputs: BTreeMap<String, Array>,
    /// Where to write the result, for it to be checked.
    output: Option<PathBuf>,
}

/// A host that sets a new value in each of its frames.
#[derive(Deserialize)]
pub struct Slider {
    parameter: String,
    values: Vec<f64>,
    #[serde(flatten)]
    task: Task,
}

impl Task {
    pub fn between_textures(&self, bench: &mut Bench) -> Outcome {
        self.with_textures(bench, |gpu, plan, bindings| time(gpu, || plan.run(bindings)))
    }

    pub fn between_buffers(&self, bench: &mut Bench) -> Outcome {
        let gpu = bench.gpu()?;
        let mut inputs = Vec::new();
        for (name, array) in self.named_inputs() {
            let pixels = bench.pixels(array)?;
            inputs.push((name, in_buffer(&gpu, &pixels)?, gpu.image(pixels.desc())?));
        }
        let named: Vec<_> = inputs.iter().map(|(name, _, image)| (*name, image)).collect();
        let mut plan = self.plan(&gpu, &named)?;
        let (output, frame) = (gpu.image(plan.output())?, gpu.pixel_buffer(plan.output())?);
        let milliseconds = time(&gpu, || {
            inputs.iter().try_for_each(|(_, frame, image)| frame.copy_to(image))?;
            plan.run(&Bindings::to(&output).inputs(&named))?;
            frame.copy_from(&output)
        })?;
        let result = gpu.image(plan.output())?;
        frame.copy_to(&result)?;
        self.reply(&plan, &result, milliseconds)
    }

    fn named_inputs(&self) -> impl Iterator<Item = (&str, &Array)> {
        let others = self.inputs.iter().map(|(name, array)| (name.as_str(), array));
        [("in", &self.input)].into_iter().chain(others)
    }

    fn plan(&self, gpu: &Gpu, inputs: &[(&str, &Image)]) -> Outcome<Plan> {
        let descs: Vec<_> = inputs.iter().map(|&(name, image)| (name, image.desc())).collect();
        Ok(gpu.plan(&self.text.parse()?, &descs, Output::default())?)
    }

    fn with_textures(
        &self,
        bench: &mut Bench,
        measure: impl FnOnce(&Gpu, &mut Plan, &Bindings) -> Outcome<f64>,
    ) -> Outcome {
        let gpu = bench.gpu()?;
        let images = self.named_inputs().map(|(name, array)| Ok((name, bench.image(array)?)));
        let images = images.collect::<Outcome<Vec<_>>>()?;
        let named: Vec<_> = images.iter().map(|(name, image)| (*name, &**image)).collect();
        let mut plan = self.plan(&gpu, &named)?;
        let output = gpu.image(plan.output())?;
        let milliseconds = measure(&gpu, &mut plan, &Bindings::to(&output).inputs(&named))?;
        self.reply(&plan, &output, milliseconds)
    }

    fn reply(&self, plan: &Plan, result: &Image, milliseconds: f64) -> Outcome {
        if let Some(path) = &self.output {
            fs::write(path, result.download()?.bytes())?;
        }
        Ok(json!({ "ms": milliseconds, "dispatches": plan.report().dispatches() }))
    }
}

impl Slider {
    /// Replies with the time of the slowest frame, from setting its value until the GPU is done.
    pub fn run(&self, bench: &mut Bench) -> Outcome {
        const FRAME: Duration = Duration::from_micros(16_667);
        self.task.with_textures(bench, |gpu, plan, bindings| {
            time(gpu, || plan.run(bindings))?;
            let mut slowest = Duration::ZERO;
            for &value in &self.values {
                let start = Instant::now();
                plan.set(&self.parameter, value)?;
                plan.run(bindings)?;
                gpu.finish()?;
                slowest = slowest.max(start.elapsed());
                thread::sleep(FRAME.saturating_sub(start.elapsed()));
            }
            Ok(slowest.as_secs_f64() * 1e3)
        })
    }
}

fn in_buffer(gpu: &Gpu, pixels: &Pixels) -> Outcome<PixelBuffer> {
    let words: Vec<u32> = bytemuck::pod_collect_to_vec(pixels.bytes());
    Ok(gpu.buffer_from(&words)?.as_pixels(pixels.desc())?)
}
