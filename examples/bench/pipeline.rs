//! Times a pipeline on pixels that are already on the GPU.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde::Deserialize;
use serde_json::json;
use texelflow::{Bindings, Depth, Gpu, Output, PassTime, Pixels, Plan, Port, PortDesc, Ports};

use crate::bench::{Array, Bench, Outcome, time};

#[derive(Deserialize)]
pub struct Task {
    text: String,
    input: Array,
    /// Further inputs, by their names.
    #[serde(default)]
    inputs: BTreeMap<String, Array>,
    /// Whether a result in a buffer is planes of floats, as a network takes it.
    #[serde(default)]
    to_tensor: bool,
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
        let (gpu, mut ports, mut buffers) = (bench.gpu()?, Ports::default(), Vec::new());
        for (name, array) in self.named_inputs() {
            let pixels = bench.pixels(array)?;
            let buffer = gpu.pixel_buffer(pixels.frame())?;
            buffer.upload(&*pixels)?;
            ports = ports.input(name, pixels.frame());
            buffers.push((name, buffer));
        }
        let tensor = Output::default().planar().depth(Depth::F32);
        let output = if self.to_tensor { tensor } else { Output::default().frame() };
        let mut plan = gpu.plan_ports(&self.text.parse()?, &ports.output(output))?;
        let PortDesc::Frame(frame) = plan.outputs()[0] else { return Err("not a frame".into()) };
        let output = gpu.pixel_buffer(frame)?;
        let inputs: Vec<_> = buffers.iter().map(|(name, it)| (*name, Port::from(it))).collect();
        let outputs = [("", Port::from(&output))];
        let bindings = Bindings::ports(&inputs, &outputs);
        let milliseconds = time(&gpu, || plan.run(&bindings))?;
        self.reply(&plan.profile(&bindings)?, milliseconds, || {
            let mut pixels = Pixels::of_frame(vec![0; frame.bytes()], frame)?;
            output.download_into(&mut pixels).map(|()| pixels)
        })
    }

    fn named_inputs(&self) -> impl Iterator<Item = (&str, &Array)> {
        let others = self.inputs.iter().map(|(name, array)| (name.as_str(), array));
        [("in", &self.input)].into_iter().chain(others)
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
        let descs: Vec<_> = named.iter().map(|&(name, image)| (name, image.desc())).collect();
        let mut plan = gpu.plan(&self.text.parse()?, &descs, Output::default())?;
        let output = gpu.image(plan.output())?;
        let bindings = Bindings::to(&output).inputs(&named);
        let milliseconds = measure(&gpu, &mut plan, &bindings)?;
        self.reply(&plan.profile(&bindings)?, milliseconds, || output.download())
    }

    fn reply(
        &self,
        passes: &[PassTime],
        ms: f64,
        result: impl FnOnce() -> texelflow::Result<Pixels>,
    ) -> Outcome {
        if let Some(path) = &self.output {
            fs::write(path, result()?.bytes())?;
        }
        let passes: Vec<_> = passes.iter().map(|it| it.duration().as_secs_f64() * 1e3).collect();
        Ok(json!({ "ms": ms, "passes_ms": passes }))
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
