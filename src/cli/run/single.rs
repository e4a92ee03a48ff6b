//! One image, from a file, a pipe or a generator.

use std::io::Write;
use std::{panic, thread};

use texelflow::io::{self, FileFormat};
use texelflow::{Options, Pipeline};

use super::filter::Filter;
use super::{Run, names_a_folder};
use crate::arguments::is_pipe;
use crate::failure::{Failure, Outcome};

pub fn run(run: &Run, pipeline: &Pipeline, options: &Options) -> Outcome {
    let input = run.inputs.first();
    if let Some(missing) = input.filter(|input| !is_pipe(input) && !input.exists()) {
        // It may be a mistyped folder, so say this before any complaint about the output.
        run.reading.read(missing)?;
    }
    if names_a_folder(&run.output) {
        let folder = run.output.display();
        return Err(Failure::Usage(format!("{folder}: this image has no name; give the file one")));
    }
    let format = match run.format {
        Some(format) => format,
        None if is_pipe(&run.output) => {
            input.and_then(|input| FileFormat::from_path(input).ok()).unwrap_or(FileFormat::Png)
        }
        None if run.output.extension().is_none() => {
            return Err(Failure::Usage(format!(
                "{}: give a file an extension such as .png, or end a folder with /",
                run.output.display()
            )));
        }
        None => FileFormat::from_path(&run.output)?,
    };
    if !is_pipe(&run.output) {
        io::check_writable(&run.output)?;
    }
    let filter = Filter::new(run, pipeline)?;

    // Opening a GPU takes longer than decoding a photo, so do both at once.
    let (gpu, decoded) = thread::scope(|scope| {
        let decoding = scope.spawn(|| input.map(|input| run.reading.read(input)).transpose());
        (options.headless(), decoding.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    });
    let (main, metadata) = decoded?.unzip();
    let gpu = gpu?;
    let result = filter.apply(&gpu, main.as_ref(), format)?;
    drop(main);

    let (metadata, options) = (metadata.unwrap_or_default(), run.write_options().format(format));
    if is_pipe(&run.output) {
        let mut stdout = std::io::stdout();
        stdout.write_all(&io::encode(&result, &metadata, &options)?)?;
        return Ok(stdout.flush()?);
    }
    Ok(io::write(&run.output, &result, &metadata, &options)?)
}
