//! Raw frames, as between two ffmpeg processes.

use std::fs::File;
use std::io::{Read, Write};

use texelflow::batch::Frames;
use texelflow::{Alpha, Depth, ImageDesc, Layout, Options, Output, Pipeline, io};
use texelflow::{FrameDesc, Size, YuvLayout, YuvMatrix};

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

const YUV_LAYOUTS: [(&[&str], YuvLayout); 3] = [
    (&["nv12"], YuvLayout::Nv12),
    (&["yuv420p", "i420"], YuvLayout::I420),
    (&["yuyv422", "yuyv"], YuvLayout::Yuyv),
];

/// `WxH[:LAYOUT]`, where YUV may go on with `:bt709` and `:full`.
pub fn frame(text: &str) -> Result<FrameDesc, String> {
    let text = text.to_lowercase();
    let mut words = text.split(':');
    let size = words.next().unwrap_or("").parse::<Size>().map_err(|error| error.to_string())?;
    let (name, traits) = (words.next().unwrap_or("rgba"), Vec::from_iter(words));
    if let Some(&(_, layout)) = YUV_LAYOUTS.iter().find(|(names, _)| names.contains(&name)) {
        if !traits.iter().all(|word| ["bt601", "bt709", "full"].contains(word)) {
            return Err("expected bt601, bt709 or full after a YUV layout".into());
        }
        let matrix = if traits.contains(&"bt709") { YuvMatrix::Bt709 } else { YuvMatrix::Bt601 };
        let frame = FrameDesc::yuv(size, layout, matrix);
        return Ok(if traits.contains(&"full") { frame.with_full_range() } else { frame });
    }
    match LAYOUTS.iter().find(|(names, ..)| names.contains(&name) && traits.is_empty()) {
        Some(&(_, layout, depth, alpha)) => {
            Ok(ImageDesc::new(size, layout, depth).with_alpha(alpha).into())
        }
        None => {
            let names = [&LAYOUTS.map(|it| it.0[0])[..], &YUV_LAYOUTS.map(|it| it.0[0])].concat();
            Err(format!("expected a layout among {}", names.join(", ")))
        }
    }
}

/// A number, or a fraction such as ffprobe's `30000/1001`.
pub fn rate(text: &str) -> Result<f64, &'static str> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    let rate = frames.parse::<f64>().and_then(|frames| Ok(frames / seconds.parse::<f64>()?));
    rate.ok()
        .filter(|rate| rate.is_normal() && *rate > 0.0)
        .ok_or("expected a rate such as 25 or 30000/1001")
}

pub fn run(run: &Run, frame: FrameDesc, pipeline: &Pipeline, options: &Options) -> Outcome {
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
    let image = frame.image();
    let mut descs = vec![("in", image)];
    descs.extend(named.iter().map(|(name, image)| (*name, image.desc())));
    let is_yuv = frame != image.into();
    let like = if is_yuv { image.with_layout(Layout::Rgba) } else { image };
    let output = Output::default().layout(like.layout()).depth(like.depth()).alpha(like.alpha());
    let mut plan = gpu.plan(pipeline, &descs, output)?;
    let result = plan.output();
    if is_yuv || result.size() != image.size() {
        log::warn!("the frames come out as {}{}", result.size(), if is_yuv { " rgba" } else { "" });
    }
    let rate = run.fps.unwrap_or(DEFAULT_RATE);
    let stream = |output: &mut dyn Write| {
        Frames::new(frame, result).run(&gpu, input, output, |number, bindings| {
            let time = (number as f64 / rate) as f32;
            plan.run(&bindings.inputs(&named).time(time))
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
