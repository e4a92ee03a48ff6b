//! `texelflow run`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use texelflow::io::{self, FileFormat, ReadOptions, WriteOptions};
use texelflow::{Depth, Options, Output, PassTime, Size};

use crate::arguments::{self, PipelineArgs};
use crate::failure::{Failure, Outcome};

#[derive(Args)]
pub struct Run {
    /// The image to filter
    #[arg(required_unless_present_any = ["size", "named_inputs"])]
    input: Option<PathBuf>,

    /// The file to write, in the format that its extension names
    #[arg(short, long)]
    output: PathBuf,

    #[command(flatten)]
    pipeline: PipelineArgs,

    /// The size to work at, when there is no input
    #[arg(long, value_name = "WxH", conflicts_with = "input")]
    size: Option<Size>,

    /// The bits in a sample of the output [default: as in the input]
    #[arg(long, value_name = "8|16|32", value_parser = arguments::depth)]
    depth: Option<Depth>,

    /// Print the GPU's time for each pass, on standard error
    #[arg(long)]
    profile: bool,
}

impl Run {
    pub fn execute(&self, options: &Options) -> Outcome {
        let pipeline = self.pipeline.pipeline()?;
        let format = FileFormat::from_path(&self.output)?;
        self.refuse_replacing_an_input()?;
        io::check_writable(&self.output)?;

        let read_options = ReadOptions::default();
        let main = self.input.as_ref().map(|path| io::read(path, &read_options)).transpose()?;
        let (main, metadata) = main.unzip();
        let mut inputs: Vec<_> = main.into_iter().map(|pixels| ("in", pixels)).collect();
        inputs.extend(self.pipeline.read_inputs(&read_options)?);

        let depth = self.depth.or(inputs.first().map(|(_, pixels)| pixels.desc().depth()));
        let output = Output::default().depth(format.nearest_depth(depth.unwrap_or(Depth::U8)));
        let gpu = options.headless()?;
        let job = gpu.job(&pipeline).output(self.size.map_or(output, |size| output.size(size)));
        let job = inputs.iter().fold(job, |job, (name, pixels)| job.input(name, pixels));
        let result = if self.profile {
            let (result, times) = job.profile()?;
            print_times(&times)?;
            result
        } else {
            job.run()?
        };
        Ok(io::write(
            &self.output,
            &result,
            &metadata.unwrap_or_default(),
            &WriteOptions::default(),
        )?)
    }

    fn refuse_replacing_an_input(&self) -> Outcome {
        let Ok(output) = fs::canonicalize(&self.output) else { return Ok(()) };
        let mut inputs = self.input.iter().chain(self.pipeline.named_inputs.iter().map(|it| &it.1));
        match inputs.find(|input| fs::canonicalize(input).is_ok_and(|input| input == output)) {
            Some(input) => Err(Failure::Usage(format!(
                "{}: the output would replace this input",
                input.display()
            ))),
            None => Ok(()),
        }
    }
}

fn print_times(times: &[PassTime]) -> Outcome {
    for pass in times {
        writeln!(
            std::io::stderr(),
            "{:10.3} ms  {}",
            pass.duration().as_secs_f64() * 1e3,
            pass.label()
        )?;
    }
    Ok(())
}
