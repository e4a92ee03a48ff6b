//! One image, from a file, a pipe or a generator.

use std::io::Write;

use texelflow::io::{self, Warnings};
use texelflow::{Options, Pipeline};

use super::filter::Filter;
use super::{Run, beside};
use crate::arguments::{is_pipe, read_pages};
use crate::failure::{Failure, Outcome};

pub fn run(run: &Run, pipeline: &Pipeline, options: &Options) -> Outcome {
    let input = run.inputs.first();
    if let Some(missing) = input.filter(|input| !is_pipe(input) && !input.exists()) {
        // It may be a mistyped folder, so say this before any complaint about the output.
        io::read(missing, &run.reading.options())?;
    }
    let targets: Vec<_> = run.targets().filter(|target| !run.keeps(target.path)).collect();
    let outputs = targets.iter().map(|target| Ok((target.name, target.format(run)?)));
    let outputs = outputs.collect::<Outcome<Vec<_>>>()?;
    run.check_planar(outputs.iter().map(|output| output.1))?;
    let filter = Filter::new(run, pipeline)?;
    if let Some(input) = input.filter(|_| run.reading.takes_all_pages()) {
        if is_pipe(input) && outputs.len() > 1 {
            let cause =
                "--page all reads the input once for each output, which a pipe does not allow";
            return Err(Failure::Usage(cause.into()));
        }
        let (gpu, reading) =
            (options.headless()?, run.reading.options().warnings(&Warnings::default()));
        for (target, output @ (name, format)) in targets.iter().zip(outputs) {
            let apply = |pixels| Ok(filter.apply(&gpu, Some(&pixels), &[output])?.remove(0));
            let pages = read_pages(input, reading.clone())?.map(|page| page?.map(apply));
            let options = run.write_options(pipeline, name).format(format);
            match is_pipe(target.path) {
                true => io::encode_pages(&mut std::io::stdout(), pages, &options)?,
                false => io::write_pages(target.path, pages, &options)?,
            }
        }
        return Ok(());
    }

    // Opening a GPU takes longer than decoding a photo, so do both at once.
    let decode = || input.map(|input| run.reading.read(input)).transpose();
    let (gpu, decoded) = beside(|| options.headless(), decode);
    let (main, metadata) = decoded?.unzip();
    let gpu = gpu?;
    let results = filter.apply(&gpu, main.as_ref(), &outputs)?;
    drop(main);

    let metadata = metadata.unwrap_or_default();
    for ((target, (_, format)), result) in targets.iter().zip(outputs).zip(results) {
        let options = run.write_options(pipeline, target.name).format(format);
        if is_pipe(target.path) {
            let mut stdout = std::io::stdout();
            stdout.write_all(&io::encode(&result, &metadata, &options)?)?;
            stdout.flush()?;
        } else {
            io::write(target.path, &result, &metadata, &options)?;
        }
    }
    Ok(())
}
