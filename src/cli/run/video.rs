//! Raw frames, as between two ffmpeg processes.

use std::fs::File;
use std::io::{Read, Write};

use texelflow::batch::filter_frames;
use texelflow::{Alpha, Bindings, Depth, ImageDesc, Layout, Options, Output, Pipeline, io};

use super::Run;
use crate::arguments::is_pipe;
use crate::failure::{Failure, Outcome};

const DEFAULT_RATE: f64 = 30.0;

/// By ffmpeg's names, with the shorter ones that people try.
const LAYOUTS: [(&[&str], Layout, Depth, Alpha); 13] = [
    (&["rgba"], Layout::Rgba, Depth::U8, Alpha::Straight),
    (&["bgra"], Layout::Bgra, Depth::U8, Alpha::Straight),
    (&["rgb0", "rgbx"], Layout::Rgba, Depth::U8, Alpha::Ignored),
    (&["bgr0", "bgrx"], Layout::Bgra, Depth::U8, Alpha::Ignored),
    (&["rgb24", "rgb"], Layout::Rgb, Depth::U8, Alpha::Ignored),
    (&["bgr24", "bgr"], Layout::Bgr, Depth::U8, Alpha::Ignored),
    (&["gray", "grey"], Layout::Grey, Depth::U8, Alpha::Ignored),
    (&["gray16le", "gray16"], Layout::Grey, Depth::U16, Alpha::Ignored),
    (&["rgb48le", "rgb48"], Layout::Rgb, Depth::U16, Alpha::Ignored),
    (&["rgba64le", "rgba64"], Layout::Rgba, Depth::U16, Alpha::Straight),
    (&["grayf32le", "grayf32"], Layout::Grey, Depth::F32, Alpha::Ignored),
    (&["rgbf32le", "rgbf32"], Layout::Rgb, Depth::F32, Alpha::Ignored),
    (&["rgbaf32le", "rgbaf32"], Layout::Rgba, Depth::F32, Alpha::Straight),
];

pub fn frame(text: &str) -> Result<ImageDesc, String> {
    let (size, name) = text.split_once(':').unwrap_or((text, "rgba"));
    let size = size.parse().map_err(|error: texelflow::Error| error.to_string())?;
    let found = LAYOUTS.iter().find(|(names, ..)| names.contains(&name.to_lowercase().as_str()));
    let &(_, layout, depth, alpha) = found.ok_or_else(|| {
        format!("expected a layout among {}", LAYOUTS.map(|(names, ..)| names[0]).join(", "))
    })?;
    Ok(ImageDesc::new(size, layout, depth).with_alpha(alpha))
}

/// A number, or a fraction such as ffprobe's `30000/1001`.
pub fn rate(text: &str) -> Result<f64, &'static str> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    let rate = frames.parse::<f64>().and_then(|frames| Ok(frames / seconds.parse::<f64>()?));
    rate.ok()
        .filter(|rate| rate.is_normal() && *rate > 0.0)
        .ok_or("expected a rate such as 25 or 30000/1001")
}

pub fn run(run: &Run, frame: ImageDesc, pipeline: &Pipeline, options: &Options) -> Outcome {
    let input: Box<dyn Read + Send> =
        match &run.inputs[0] {
            path if is_pipe(path) => Box::new(std::io::stdin()),
            path => Box::new(File::open(path).map_err(|cause| {
                Failure::Work(format!("{}: cannot read: {cause}", path.display()))
            })?),
        };
    let stills = run.pipeline.read_inputs(&run.reading.for_every_file())?;
    let gpu = options.headless()?;
    let images = stills.iter().map(|(_, pixels)| gpu.upload(pixels));
    let images = images.collect::<texelflow::Result<Vec<_>>>()?;
    let named: Vec<_> = stills.iter().map(|(name, _)| *name).zip(&images).collect();
    let mut descs = vec![("in", frame)];
    descs.extend(named.iter().map(|(name, image)| (*name, image.desc())));
    let like_input =
        Output::default().layout(frame.layout()).depth(frame.depth()).alpha(frame.alpha());
    let mut plan = gpu.plan(pipeline, &descs, like_input)?;
    let result = plan.output();
    if result.size() != frame.size() {
        log::warn!("the frames come out as {}", result.size());
    }
    let (before, after) = (gpu.image(frame)?, gpu.image(result)?);
    let rate = run.fps.unwrap_or(DEFAULT_RATE);
    let stream = |output: &mut (dyn Write + Send)| {
        filter_frames((input, frame), (output, result), |number, pixels, filtered| {
            before.upload(pixels)?;
            let time = (number as f64 / rate) as f32;
            plan.run(&Bindings::new(&before, &after).inputs(&named).time(time))?;
            after.download_into(filtered)
        })
    };
    let count = match is_pipe(&run.output) {
        true => stream(&mut std::io::stdout()),
        false => io::write_atomically(&run.output, |file| stream(file)),
    }?;
    if count == 0 {
        log::warn!("the input has no frames");
    }
    Ok(())
}
