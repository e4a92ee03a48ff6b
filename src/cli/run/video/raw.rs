//! Raw frames, as between two ffmpeg processes.

use std::fs::File;
use std::io::Read;

use texelflow::io::{self, FileFormat};
use texelflow::{Error, Options, Output, Pipeline, Size};

use super::filter::FrameFilter;
use super::pixel_format::{PixelFormat, Samples};
use super::{array, is_video, pipe};
use crate::arguments::is_pipe;
use crate::failure::{Failure, Outcome};
use crate::run::Run;

const DEFAULT_RATE: f64 = 30.0;

/// `WxH[:LAYOUT]`.
pub fn frames(text: &str) -> Result<(Size, PixelFormat), String> {
    let (size, format) = text.split_once(':').unwrap_or((text, "rgba"));
    let size = size.to_lowercase().parse::<Size>().map_err(|error| error.to_string())?;
    Ok((size, PixelFormat::parse(format)?))
}

pub fn run(
    run: &Run,
    (size, format): (Size, PixelFormat),
    pipeline: &Pipeline,
    options: &Options,
) -> Outcome {
    let is_array = wants_array(run)?;
    let input: Box<dyn Read + Send> = match &run.inputs[0] {
        path if is_pipe(path) => Box::new(pipe::widened(std::io::stdin())),
        path => {
            let unreadable = |cause| Error::file(path, format_args!("cannot read: {cause}"));
            Box::new(pipe::widened(File::open(path).map_err(unreadable)?))
        }
    };
    let values = super::read_values(run, pipeline)?;
    let gpu = options.headless()?;
    let filter_to =
        |wanted: Output| FrameFilter::new(&gpu, run, pipeline, &values, format.frame(size), wanted);
    let mut filter;
    if is_array {
        filter = filter_to(array::frames(run))?;
        let result = filter.result().image();
        if run.layout.is_none() && array::layout_for(result) != result.layout() {
            filter = filter_to(array::frames(run).layout(array::layout_for(result)))?;
        }
    } else {
        let is_yuv = format.samples.is_yuv();
        let usual = if is_yuv { Samples::RGBA.into() } else { format };
        let wanted = run.raw_out.map_or(usual, |asked| asked.or_like(format));
        filter = filter_to(wanted.frame(size).into())?;
        let (result, is_rgba) = (filter.result().image().size(), is_yuv && run.raw_out.is_none());
        if is_rgba || result != size {
            log::warn!("the frames come out as {result}{}", if is_rgba { " rgba" } else { "" });
        }
    }
    let result = filter.result();
    let rate = run.fps.unwrap_or(DEFAULT_RATE);
    let stream = |output: &mut File| {
        filter.run(input, pipe::widened(output), |number| Ok(number as f64 / rate))
    };
    let count = match is_pipe(&run.output) {
        true => stream(&mut pipe::standard_output()?),
        false if is_array => array::write(&run.output, result, stream),
        false => io::write_atomically(&run.output, stream),
    }?;
    if count == 0 {
        log::warn!("the input has no frames");
    }
    Ok(())
}

/// Only `--format` says so: frames are bare whatever their file is called.
fn wants_array(run: &Run) -> Outcome<bool> {
    let is_array = run.image_format() == Some(FileFormat::Npy);
    let shapes_array = run.depth.is_some() || run.layout.is_some() || run.reading.planar;
    let mistake = if is_array && is_pipe(&run.output) {
        "an array starts with its count of frames, so it needs a file"
    } else if !is_array && run.format.is_some() {
        "with --raw, --format can only be npy"
    } else if !is_array && shapes_array {
        "with --raw, --depth, --layout and --planar need --format npy; or see --raw-out"
    } else {
        let is_misnamed = FileFormat::from_path(&run.output).is_ok() || is_video(&run.output);
        if is_misnamed && !is_array {
            let (name, advice) = (run.output.display(), "--format npy makes an array");
            log::warn!("{name}: with --raw it holds bare frames, whatever its name; {advice}");
        }
        return Ok(is_array);
    };
    Err(Failure::Usage(mistake.into()))
}
