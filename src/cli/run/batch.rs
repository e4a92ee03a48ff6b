//! Many files, or folder trees, into a folder.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use texelflow::batch::Files;
use texelflow::io::FileFormat;
use texelflow::{Options, Pipeline};

use super::filter::Filter;
use super::{Format, Run, names_a_folder, video};
use crate::arguments::is_pipe;
use crate::failure::{Failure, Outcome};
use crate::messages;

pub fn run(run: &Run, pipeline: &Pipeline, options: &Options) -> Outcome {
    run.targets().try_for_each(|target| check_usage(run, target.path)).map_err(Failure::Usage)?;
    match run.format {
        Some(Format::Video(container)) => {
            return video::batch(run, Some(container), pipeline, options);
        }
        None if video::holds_only_videos(&run.inputs) => {
            return video::batch(run, None, pipeline, options);
        }
        _ => run.check_for_images()?,
    }
    run.check_planar(run.image_format())?;
    let mut files = Files::new(&run.inputs, &run.output, run.image_format())?
        .gpu_options(options.clone())
        .read_options(run.reading.options())
        .write_options(run.write_options(pipeline, None));
    for (name, folder) in &run.also {
        files = files.also(folder, run.write_options(pipeline, Some(name)))?;
    }
    files.refuse_replacing(run.sources(pipeline))?;
    if run.skip_existing {
        files = files.skip_existing();
    }
    let filter = Filter::new(run, pipeline)?;
    let (progress, failures) = (messages::progress(files.count() as u64), AtomicUsize::new(0));
    let outcome = files.run_all(
        |gpu, pixels, format| {
            let outputs: Vec<_> = run.targets().map(|target| (target.name, format)).collect();
            filter.apply(gpu, Some(pixels), &outputs)
        },
        |outcome| {
            if let Err(error) = outcome {
                log::error!("{error}");
                failures.fetch_add(1, Ordering::Relaxed);
            }
            progress.inc(1);
        },
    );
    progress.finish_and_clear();
    outcome?;
    Failure::of_batch(failures.into_inner(), files.count())
}

fn check_usage(run: &Run, output: &Path) -> Result<(), String> {
    let names_a_file = output.is_file()
        || FileFormat::from_path(output).is_ok()
        || video::is_video(output) && run.inputs.iter().any(|input| video::is_video(input));
    if run.raw.is_some() {
        Err("--raw takes one input and one output, and neither may be a folder".into())
    } else if run.inputs.iter().any(|input| is_pipe(input)) {
        Err("- cannot be one of several inputs".into())
    } else if is_pipe(output) || (names_a_file && !names_a_folder(output)) {
        Err(format!("{}: several images would share this output; name a folder", output.display()))
    } else {
        Ok(())
    }
}
