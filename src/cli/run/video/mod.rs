//! Video: files, which the `ffmpeg` program decodes and encodes, and raw frames.

mod array;
mod codec;
mod container;
mod decoder;
mod encoder;
mod ffmpeg;
mod filter;
mod light_levels;
mod matroska;
mod pipe;
mod pixel_format;
mod probe;
pub mod raw;
mod transcode;
mod values;

use std::fs;
use std::path::{Path, PathBuf};

pub use container::{Container, is_video};
pub use pixel_format::PixelFormat;
use texelflow::batch::{Files, through_resets};
use texelflow::{Error, ErrorKind, Gpu, Options, Pipeline, io};
use transcode::Transcoder;
use values::Values;
use walkdir::{DirEntry, WalkDir};

use super::{Run, beside};
use crate::arguments::is_pipe;
use crate::failure::{Failure, Outcome};
use crate::messages;

/// The steps of the progress bar for each clip.
const STEPS: f64 = 1000.0;

/// One input to one output.
pub fn single(run: &Run, container: Container, pipeline: &Pipeline, options: &Options) -> Outcome {
    let Some(input) = run.inputs.first().filter(|input| !is_pipe(input)) else {
        return Err(Failure::Usage("a video is made from a file; for a stream, see --raw".into()));
    };
    let transcoder = transcoder(run, pipeline)?;
    if !is_pipe(&run.output) {
        io::check_writable(&run.output)?;
    }
    let (gpu, source) =
        beside(|| options.headless(), || transcoder.open(input, &run.output, container));
    let (source, gpu) = (source?, gpu?);
    let progress = messages::progress_in_percent(STEPS as u64);
    let report = |done: f64| progress.set_position((done * STEPS) as u64);
    let outcome = transcoder.write(&gpu, source, &run.output, container, report);
    progress.finish_and_clear();
    Ok(outcome?)
}

/// Whether a batch is one of videos although no format says so: it has some, and no images.
pub fn holds_only_videos(inputs: &[PathBuf]) -> bool {
    let holds = |input: &Path, is_wanted: fn(&Path) -> bool| {
        let is_shown =
            |it: &DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
        let mut tree =
            WalkDir::new(input).follow_links(true).into_iter().filter_entry(is_shown).flatten();
        tree.any(|it| it.file_type().is_file() && is_wanted(it.path()))
    };
    let is_image = |path: &Path| {
        path.extension().is_none_or(|it| it != "npy") && io::is_image(path).unwrap_or(true)
    };
    inputs.iter().all(|input| match input.is_dir() {
        true => holds(input, is_video) && !holds(input, is_image),
        false => is_video(input),
    })
}

/// Clips take turns, since an encoder fills every core.
pub fn batch(
    run: &Run,
    wanted: Option<Container>,
    pipeline: &Pipeline,
    options: &Options,
) -> Outcome {
    let container_of =
        |path: &Path| wanted.or(Container::from_path(path)).unwrap_or(Container::USUAL);
    let mut files =
        Files::of_videos(&run.inputs, &run.output, is_video, &|path| container_of(path).extension)?;
    files.refuse_replacing(run.sources(pipeline))?;
    if run.skip_existing {
        files = files.skip_existing();
    }
    let (transcoder, pairs) = (transcoder(run, pipeline)?, files.paths()?);
    let mut gpu = options.headless()?;
    let progress = messages::progress_in_percent(files.count() as u64 * STEPS as u64);
    let mut failures = 0;
    for (index, pair) in pairs.enumerate() {
        let convert = |gpu: &Gpu, input: &Path, output: &Path| {
            let source = transcoder.open(input, output, container_of(input))?;
            let folder = output.parent().unwrap_or(output);
            fs::create_dir_all(folder).map_err(|cause| Error::file(folder, cause))?;
            let report = |done: f64| progress.set_position(((index as f64 + done) * STEPS) as u64);
            transcoder.write(gpu, source, output, container_of(input), report)
        };
        let outcome = match pair {
            Ok((input, output)) => {
                let name = input.display();
                let outcome =
                    through_resets(&mut gpu, options, &name, |gpu| convert(gpu, input, output))?;
                outcome.map_err(|error| match error.kind() {
                    ErrorKind::File => error,
                    _ => error.within(name),
                })
            }
            Err(unlisted) => Err(unlisted),
        };
        match outcome {
            Err(error) if error.kind() == ErrorKind::Shader => return Err(error.into()),
            Err(error) => {
                log::error!("{error}");
                failures += 1;
            }
            Ok(()) => {}
        }
    }
    progress.finish_and_clear();
    Failure::of_batch(failures, files.count())
}

fn transcoder<'a>(run: &'a Run, pipeline: &'a Pipeline) -> Outcome<Transcoder<'a>> {
    let for_images = [
        ("--also", !run.also.is_empty()),
        ("--compression", run.compression.is_some()),
        ("--data", run.reading.data),
        ("--layout", run.layout.is_some()),
        ("--page", run.reading.picks_one_page()),
        ("--planar", run.reading.planar),
        ("--profile", run.profile),
        ("--tile", run.tile.is_some()),
    ];
    if let Some((flag, _)) = for_images.iter().find(|(_, is_given)| *is_given) {
        return Err(Failure::Usage(format!("{flag} is for images, not for video")));
    }
    Ok(Transcoder { run, pipeline, values: read_values(run, pipeline)? })
}

fn read_values(run: &Run, pipeline: &Pipeline) -> Outcome<Values> {
    let read = |path| Values::read(path, pipeline).map_err(Failure::Usage);
    run.values.as_deref().map_or(Ok(Values::default()), read)
}
