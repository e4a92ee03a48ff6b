//! The pipeline on one image, which single files and batches share.

use std::sync::Once;

use texelflow::io::FileFormat;
use texelflow::{Depth, Gpu, ImageDesc, Job, Output, Pipeline, Pixels, Result};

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

    /// A result for each of `outputs`, as its format stores it. The main one has no name, and is
    /// the first if it is there.
    pub fn apply(
        &self,
        gpu: &Gpu,
        main: Option<&Pixels>,
        outputs: &[(Option<&str>, FileFormat)],
    ) -> Result<Vec<Pixels>> {
        let Run { size, layout, tile, .. } = *self.run;
        let named = self.named.iter().map(|(name, pixels)| (*name, pixels));
        let inputs: Vec<_> = main.map(|pixels| ("in", pixels)).into_iter().chain(named).collect();
        let job_for = |wishes: &[Output]| {
            let job = tile.into_iter().fold(gpu.job(self.pipeline), Job::tile);
            let job = inputs.iter().fold(job, |job, &(name, pixels)| job.input(name, pixels));
            outputs.iter().zip(wishes).fold(job, |job, ((name, _), &wish)| match name {
                Some(name) => job.also(name, wish),
                None => job.output(wish),
            })
        };
        let wish = size.into_iter().fold(Output::default(), Output::size);
        let mut wishes = vec![layout.into_iter().fold(wish, Output::layout); outputs.len()];
        let (results, input) = (job_for(&wishes).outputs()?, inputs.first().map(|it| it.1.desc()));
        for ((wish, result), &(_, format)) in wishes.iter_mut().zip(results).zip(outputs) {
            *wish = wish.depth(self.depth(format, result.image(), input)?);
            if self.run.reading.planar && format == FileFormat::Npy {
                *wish = wish.planar();
            }
        }
        self.execute(&job_for(&wishes))
    }

    fn depth(
        &self,
        format: FileFormat,
        result: ImageDesc,
        input: Option<ImageDesc>,
    ) -> Result<Depth> {
        let depth = format.depth_for(result, input, self.run.depth)?;
        if self.run.depth.is_some_and(|asked| asked != depth) {
            self.depth_warning.call_once(|| {
                log::warn!(
                    "{format} cannot hold that depth, so it gets {} bits",
                    8 * depth.bytes()
                );
            });
        }
        Ok(depth)
    }

    fn execute(&self, job: &Job) -> Result<Vec<Pixels>> {
        if !self.run.profile {
            return job.run_all();
        }
        let (results, times) = job.profile_all()?;
        for pass in times {
            let milliseconds = pass.duration().as_secs_f64() * 1e3;
            messages::print(format_args!("{milliseconds:10.3} ms  {}", pass.label()));
        }
        Ok(results)
    }
}
