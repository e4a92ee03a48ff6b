//! `texelflow plan`.

use std::io::{self, Write};

use clap::Args;
use texelflow::io::ReadOptions;
use texelflow::{Depth, ImageDesc, Layout, Options, Output, Size};

use crate::arguments::{self, PipelineArgs};
use crate::failure::Outcome;

#[derive(Args)]
pub struct Plan {
    #[command(flatten)]
    pipeline: PipelineArgs,

    /// The size of the input, which is taken to be RGB
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    size: Size,

    /// The bits in a sample of the input and the output
    #[arg(long, value_name = "8|16|32", value_parser = arguments::depth, default_value = "8")]
    depth: Depth,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Plan {
    pub fn execute(&self, options: &Options) -> Outcome {
        let pipeline = self.pipeline.pipeline()?;
        let named = self.pipeline.read_inputs(&ReadOptions::default())?;
        let mut inputs = vec![("in", ImageDesc::new(self.size, Layout::Rgb, self.depth))];
        inputs.extend(named.iter().map(|(name, pixels)| (*name, pixels.desc())));
        let report = options.headless()?.explain(&pipeline, &inputs, Output::default())?;
        let text = if self.json { report.to_json() } else { report.to_string() };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}
