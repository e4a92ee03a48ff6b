//! Raw frames, as between two ffmpeg processes.

use std::fs::File;
use std::io::Read;

use texelflow::{Error, Options, Pipeline, Size, io};

use super::filter::FrameFilter;
use super::pipe;
use super::pixel_format::{PixelFormat, Samples};
use crate::arguments::is_pipe;
use crate::failure::Outcome;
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
    let input: Box<dyn Read + Send> = match &run.inputs[0] {
        path if is_pipe(path) => Box::new(pipe::widened(std::io::stdin())),
        path => {
            let unreadable = |cause| Error::file(path, format_args!("cannot read: {cause}"));
            Box::new(pipe::widened(File::open(path).map_err(unreadable)?))
        }
    };
    let is_yuv = format.samples.is_yuv();
    let usual = if is_yuv { Samples::RGBA.into() } else { format };
    let wanted = run.raw_out.map_or(usual, |asked| asked.or_like(format));
    let values = super::read_values(run, pipeline)?;
    let gpu = options.headless()?;
    let mut filter =
        FrameFilter::new(&gpu, run, pipeline, &values, format.frame(size), wanted.frame(size))?;
    let result = filter.result().image().size();
    let is_unexpected = is_yuv && run.raw_out.is_none();
    if is_unexpected || result != size {
        log::warn!("the frames come out as {result}{}", if is_unexpected { " rgba" } else { "" });
    }
    let rate = run.fps.unwrap_or(DEFAULT_RATE);
    let stream = |output: &mut File| {
        filter.run(input, pipe::widened(output), |number| Ok(number as f64 / rate))
    };
    let count = match is_pipe(&run.output) {
        true => stream(&mut pipe::standard_output()?),
        false => io::write_atomically(&run.output, stream),
    }?;
    if count == 0 {
        log::warn!("the input has no frames");
    }
    Ok(())
}
