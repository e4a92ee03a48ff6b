//! `texelflow plan`.

use std::io::{self, Write};

use clap::Args;
use texelflow::io::ReadOptions;
use texelflow::{Depth, ImageDesc, Layout, Options, Output, Size};

use crate::arguments::PipelineArgs;
use crate::failure::Outcome;
use crate::parse;

#[derive(Args)]
pub struct Plan {
    #[command(flatten)]
    pipeline: PipelineArgs,

    /// The size of the input
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    size: Size,

    /// The channels of the input
    #[arg(long, value_name = "grey|rgb|rgba", value_parser = parse::layout, default_value = "rgb")]
    layout: Layout,

    /// Take the inputs as data, with a band for each channel
    #[arg(long)]
    data: bool,

    /// The bits in a sample of the input and the output
    #[arg(long, value_name = "8|16|32|half", value_parser = parse::depth, default_value = "8")]
    depth: Depth,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Plan {
    pub fn execute(&self, options: &Options) -> Outcome {
        let pipeline = self.pipeline.pipeline()?;
        let named = self.pipeline.read_inputs(&ReadOptions::default().data(self.data))?;
        let bands = Layout::Bands(self.layout.channels() as u16);
        let layout = if self.data { bands } else { self.layout };
        let mut inputs = vec![("in", ImageDesc::new(self.size, layout, self.depth))];
        inputs.extend(named.iter().map(|(name, pixels)| (*name, pixels.desc())));
        let report = options.headless()?.explain(&pipeline, &inputs, Output::default())?;
        let text = if self.json { report.to_json() } else { report.to_string() };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}
