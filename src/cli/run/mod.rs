//! `texelflow run`: one image, many files, or raw video.

mod batch;
mod filter;
mod single;
mod target;
mod video;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use texelflow::io::{FileFormat, WriteOptions};
use texelflow::{Depth, FrameDesc, Layout, Options, Size};

use self::target::Target;
use crate::arguments::{self, PipelineArgs, ReadArgs, is_pipe};
use crate::failure::{Failure, Outcome};

#[derive(Args)]
pub struct Run {
    /// Image files, folders, or - for standard input
    #[arg(value_name = "INPUT", required_unless_present_any = ["size", "named_inputs"])]
    inputs: Vec<PathBuf>,

    /// A file, a folder for several inputs, or - for standard output
    #[arg(short, long)]
    output: PathBuf,

    /// A further output: the result that the pipeline calls NAME. For several inputs, a folder
    #[arg(long, value_name = "NAME=FILE", value_parser = arguments::named_path)]
    #[arg(conflicts_with = "raw")]
    also: Vec<(String, PathBuf)>,

    #[command(flatten)]
    pipeline: PipelineArgs,

    /// The size to work at, when there is no input
    #[arg(long, value_name = "WxH", conflicts_with = "inputs")]
    size: Option<Size>,

    /// The bits in a sample of the output; 32 and half are floats [default: as in the result]
    #[arg(long, value_name = "8|16|32|half", value_parser = arguments::depth)]
    depth: Option<Depth>,

    /// The channels of the output [default: as in the result]
    #[arg(long, value_name = "grey|rgb|rgba", value_parser = arguments::layout)]
    #[arg(conflicts_with = "raw")]
    layout: Option<Layout>,

    /// The format to write, such as png or jpg [default: by the extension]
    #[arg(long, value_name = "EXT", value_parser = FileFormat::from_extension)]
    format: Option<FileFormat>,

    /// For JPEG and WebP, from 1 to 100 [default: 90 for JPEG, lossless for WebP]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=100))]
    quality: Option<u8>,

    /// Drop the EXIF data, location included
    #[arg(long)]
    strip: bool,

    #[command(flatten)]
    reading: ReadArgs,

    /// Leave alone the outputs that exist, to resume a batch
    #[arg(long)]
    skip_existing: bool,

    /// Filter raw video frames, laid out as ffmpeg's -pix_fmt names it [default layout: rgba]
    #[arg(long, value_name = "WxH[:LAYOUT]", value_parser = video::frame, requires = "inputs")]
    #[arg(conflicts_with_all = ["format", "quality", "depth", "profile", "tile", "data", "planar"])]
    raw: Option<FrameDesc>,

    /// Raw frames in a second, which is how fast a shader's time goes [default: 30]
    #[arg(long, value_name = "N", value_parser = video::rate, requires = "raw")]
    fps: Option<f64>,

    /// Work in tiles of at most N pixels a side [default: only where the image does not fit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    tile: Option<u32>,

    /// Print the GPU's time for each pass, on standard error
    #[arg(long)]
    profile: bool,
}

impl Run {
    pub fn execute(&self, options: &Options) -> Outcome {
        let pipeline = self.pipeline.pipeline()?;
        self.check_result_names(&pipeline)?;
        if self.is_batch() {
            return batch::run(self, &pipeline, options);
        }
        for Target { path, .. } in self.targets() {
            if !is_pipe(path) {
                self.pipeline.refuse_replacing(&pipeline, path, &self.inputs)?;
            } else if std::io::stdout().is_terminal() {
                return Err(Failure::Usage("the output is a terminal; redirect it".into()));
            }
        }
        self.refuse_sharing()?;
        if self.targets().all(|target| self.keeps(target.path)) {
            return Ok(());
        }
        match self.raw {
            Some(frame) => video::run(self, frame, &pipeline, options),
            None => single::run(self, &pipeline, options),
        }
    }

    fn is_batch(&self) -> bool {
        match &self.inputs[..] {
            [] => false,
            [input] => !is_pipe(input) && (input.is_dir() || names_a_folder(&self.output)),
            _ => true,
        }
    }

    fn write_options(&self) -> WriteOptions {
        self.quality
            .into_iter()
            .fold(WriteOptions::default().strip(self.strip), WriteOptions::quality)
    }
}

fn names_a_folder(path: &Path) -> bool {
    !is_pipe(path) && (path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator))
}
