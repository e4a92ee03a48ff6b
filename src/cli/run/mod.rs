//! `texelflow run`: one image, many files, or video.

mod batch;
mod filter;
mod single;
mod target;
mod video;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::{panic, thread};

use clap::{Args, value_parser};
use texelflow::io::{FileFormat, WriteOptions};
use texelflow::{Depth, Layout, Options, Pipeline, Size};

use self::target::Target;
use self::video::{Container, PixelFormat};
use crate::arguments::{PipelineArgs, ReadArgs, is_pipe};
use crate::failure::{Failure, Outcome};
use crate::parse;

#[derive(Args)]
pub struct Run {
    /// Image or video files, folders, or - for standard input
    #[arg(value_name = "INPUT", required_unless_present_any = ["size", "named_inputs"])]
    inputs: Vec<PathBuf>,

    /// A file, a folder for several inputs, or - for standard output
    #[arg(short, long)]
    output: PathBuf,

    /// A further output: the result that the pipeline calls NAME. For several inputs, a folder
    #[arg(long, value_name = "NAME=FILE", value_parser = parse::named_path)]
    #[arg(conflicts_with = "raw")]
    also: Vec<(String, PathBuf)>,

    #[command(flatten)]
    pipeline: PipelineArgs,

    /// The size to work at, when there is no input
    #[arg(long, value_name = "WxH", conflicts_with = "inputs")]
    size: Option<Size>,

    /// The bits in a sample of the output; 32 and half are floats [default: as in the result]
    #[arg(long, value_name = "8|16|32|half", value_parser = parse::depth)]
    depth: Option<Depth>,

    /// The channels of the output [default: as in the result]
    #[arg(long, value_name = "grey|rgb|rgba", value_parser = parse::layout)]
    layout: Option<Layout>,

    /// The format to write, such as png, jpg or mp4 [default: by the extension]
    #[arg(long, value_name = "EXT", value_parser = Format::parse)]
    format: Option<Format>,

    /// For JPEG, AVIF, WebP and video, from 1 to 100 [default: 90 for JPEG, 75 for AVIF, lossless for WebP, 85 for video]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=100))]
    quality: Option<u8>,

    /// For PNG and TIFF, from 0 for none to 9 [default: none for TIFF, by content for PNG]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=9))]
    #[arg(conflicts_with = "raw")]
    compression: Option<u8>,

    /// The encoder for video, by ffmpeg's name [default: libx264, or what suits the format]
    #[arg(long, value_name = "NAME", conflicts_with = "raw")]
    codec: Option<String>,

    /// For video, parameters frame by frame: a column `frame`, then such as `mosaic.region`
    #[arg(long, value_name = "FILE.csv")]
    values: Option<PathBuf>,

    /// Drop EXIF, XMP and IPTC data, text and any location
    #[arg(long)]
    strip: bool,

    #[command(flatten)]
    reading: ReadArgs,

    /// Leave alone the outputs that exist, to resume a batch
    #[arg(long)]
    skip_existing: bool,

    /// Filter raw video frames, laid out as ffmpeg's -pix_fmt names it [default layout: rgba]
    #[arg(long, value_name = "WxH[:LAYOUT]", value_parser = video::raw::frames, requires = "inputs")]
    #[arg(conflicts_with_all = ["quality", "profile", "tile", "data"])]
    raw: Option<(Size, PixelFormat)>,

    /// The layout of the raw frames that come out [default: as they went in, but rgba for YUV]
    #[arg(long, value_name = "LAYOUT", value_parser = PixelFormat::parse, requires = "raw")]
    #[arg(conflicts_with = "format")]
    raw_out: Option<PixelFormat>,

    /// Raw frames in a second, which is how fast a shader's time goes [default: 30]
    #[arg(long, value_name = "N", value_parser = parse::rate, requires = "raw")]
    fps: Option<f64>,

    /// Work in tiles of at most N pixels a side [default: only where the image does not fit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    tile: Option<u32>,

    /// Print the GPU's time for each pass, on standard error
    #[arg(long)]
    profile: bool,
}

#[derive(Clone, Copy)]
enum Format {
    Image(FileFormat),
    Video(Container),
}

impl Format {
    fn parse(extension: &str) -> Result<Self, String> {
        let image = || FileFormat::from_extension(extension).map(Self::Image);
        let format = Container::from_extension(extension).map(Self::Video).map_or_else(image, Ok);
        format.map_err(|unknown| format!("{unknown}; for video, {}", Container::extensions()))
    }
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
                self.pipeline.refuse_replacing(
                    &pipeline,
                    path,
                    self.inputs.iter().chain(&self.values),
                )?;
            } else if std::io::stdout().is_terminal() {
                return Err(Failure::Usage("the output is a terminal; redirect it".into()));
            }
        }
        self.refuse_sharing()?;
        if self.targets().all(|target| self.keeps(target.path)) {
            return Ok(());
        }
        match (self.raw, self.container()?) {
            (Some(frames), _) => video::raw::run(self, frames, &pipeline, options),
            (None, Some(container)) => video::single(self, container, &pipeline, options),
            (None, None) => {
                self.check_for_images().and_then(|()| single::run(self, &pipeline, options))
            }
        }
    }

    /// The format of a single output, if that is a video file.
    fn container(&self) -> Outcome<Option<Container>> {
        let container = match self.format {
            Some(Format::Video(container)) => Some(container),
            Some(Format::Image(_)) => None,
            None => Container::from_path(&self.output),
        };
        match self.inputs.first().filter(|input| video::is_video(input)) {
            Some(input) if container.is_none() && self.raw.is_none() => {
                let formats = Container::extensions();
                Err(Failure::Usage(format!("a video is written as one of {formats}")).within(input))
            }
            _ => Ok(container),
        }
    }

    fn image_format(&self) -> Option<FileFormat> {
        if let Some(Format::Image(format)) = self.format { Some(format) } else { None }
    }

    fn check_for_images(&self) -> Outcome {
        if self.codec.is_some() || self.values.is_some() {
            return Err(Failure::Usage(
                "--codec and --values are for video, not for images".into(),
            ));
        }
        Ok(())
    }

    /// All that is read besides the inputs.
    fn sources(&self, pipeline: &Pipeline) -> Vec<PathBuf> {
        self.pipeline.sources(pipeline).into_iter().chain(self.values.clone()).collect()
    }

    fn is_batch(&self) -> bool {
        match &self.inputs[..] {
            [] => false,
            [input] => !is_pipe(input) && (input.is_dir() || names_a_folder(&self.output)),
            _ => true,
        }
    }

    fn write_options(&self, pipeline: &Pipeline, result: Option<&str>) -> WriteOptions {
        let options = WriteOptions::default().strip(self.strip).after(pipeline, result);
        let options = self.compression.into_iter().fold(options, WriteOptions::compression);
        self.quality.into_iter().fold(options, WriteOptions::quality)
    }
}

fn names_a_folder(path: &Path) -> bool {
    !is_pipe(path) && (path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator))
}

/// Does the first on this thread, and the second beside it.
fn beside<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
