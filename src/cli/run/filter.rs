//! The pipeline on one image, which single files and batches share.

use std::sync::Once;

use texelflow::io::FileFormat;
use texelflow::{Depth, Gpu, Job, Output, Pipeline, Pixels, Result};

use super::Run;
use crate::messages;

pub struct Filter<'a> {
    run: &'a Run,
    pipeline: &'a Pipeline,
    named: Vec<(&'a str, Pixels)>,
    depth_warning: Once,
}

impl<'a> Filter<'a> {
    pub fn new(run: &'a Run, pipeline: &'a Pipeline) -> Result<Self> {
        let named = run.pipeline.read_inputs(&run.reading.for_every_file())?;
        Ok(Self { run, pipeline, named, depth_warning: Once::new() })
    }

    /// The result has the depth that `format` stores, so that it is rounded only once.
    pub fn apply(&self, gpu: &Gpu, main: Option<&Pixels>, format: FileFormat) -> Result<Pixels> {
        let named = self.named.iter().map(|(name, pixels)| (*name, pixels));
        let inputs: Vec<_> = main.map(|pixels| ("in", pixels)).into_iter().chain(named).collect();
        let wanted = self.run.depth.or(inputs.first().map(|(_, pixels)| pixels.desc().depth()));
        let depth = format.nearest_depth(wanted.unwrap_or(Depth::U8));
        if self.run.depth.is_some_and(|asked| asked != depth) {
            self.depth_warning.call_once(|| {
                log::warn!(
                    "{format} cannot hold that depth, so it gets {} bits",
                    8 * depth.bytes()
                );
            });
        }
        let output = self.run.size.into_iter().fold(Output::default().depth(depth), Output::size);
        let job = self.run.tile.into_iter().fold(gpu.job(self.pipeline).output(output), Job::tile);
        let job = inputs.into_iter().fold(job, |job, (name, pixels)| job.input(name, pixels));
        if !self.run.profile {
            return job.run();
        }
        let (result, times) = job.profile()?;
        for pass in times {
            let milliseconds = pass.duration().as_secs_f64() * 1e3;
            messages::print(format_args!("{milliseconds:10.3} ms  {}", pass.label()));
        }
        Ok(result)
    }
}
