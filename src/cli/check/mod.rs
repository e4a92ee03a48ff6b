//! `texelflow check`: every op and algorithm on this driver, against stored answers.

mod algorithms;
mod answers;
mod inputs;

use std::env::consts::{ARCH, OS};
use std::error::Error;
use std::io::{self, Write};
use std::time::Instant;

use clap::Args;
use texelflow::{Depth, Gpu, Options, Output, Pipeline};

use self::answers::{Answer, Work};
use crate::failure::{Failure, Outcome};

#[derive(Args)]
pub struct Check {
    /// Only the checks that have this text in their names
    #[arg(value_name = "NAME")]
    only: Option<String>,
}

type Numbers = Result<Vec<f64>, Box<dyn Error>>;

impl Check {
    pub fn execute(&self, options: &Options) -> Outcome {
        let only = self.only.as_deref().unwrap_or_default();
        let answers: Vec<_> = answers::all().filter(|it| it.name.contains(only)).collect();
        if answers.is_empty() {
            return Err(Failure::Usage(format!("no check has `{only}` in its name")));
        }
        let (gpu, mut out) = (options.headless()?, io::stdout().lock());
        writeln!(out, "texelflow {} on {OS}, {ARCH}\n{}\n", env!("CARGO_PKG_VERSION"), gpu.info())?;
        writeln!(out, "result  first ms  again ms  RMS error  check")?;
        let mut failed = 0;
        for answer in &answers {
            let (is_right, figures) = match try_twice(&gpu, answer) {
                Ok(([first, again], error)) => {
                    (error <= answer.tolerance, format!("{first:9.1} {again:9.1} {error:10.1e}"))
                }
                Err(failure) => (false, format!(" ({failure})")),
            };
            failed += usize::from(!is_right);
            writeln!(
                out,
                "{:6} {figures}  {}",
                if is_right { "ok" } else { "WRONG" },
                answer.name
            )?;
        }
        match failed {
            0 => Ok(writeln!(out, "\nAll {} checks pass.", answers.len())?),
            _ => Err(Failure::Work(format!("{failed} of {} checks fail", answers.len()))),
        }
    }
}

/// The milliseconds of each run, of which the first compiles, and the greater error.
fn try_twice(gpu: &Gpu, answer: &Answer) -> Result<([f64; 2], f64), Box<dyn Error>> {
    let (mut times, mut error) = ([0.0; 2], 0.0_f64);
    for time in &mut times {
        let start = Instant::now();
        let result = match &answer.work {
            Work::Pipeline { text, grey, file } => filter(gpu, text, *grey, file.as_deref())?,
            Work::Algorithm => algorithms::run(gpu, &answer.name)?,
        };
        *time = start.elapsed().as_secs_f64() * 1e3;
        error = error.max(answer.error_of(&result));
    }
    Ok((times, error))
}

/// `FILE` in the text stands for a file that holds `file`.
fn filter(gpu: &Gpu, text: &str, grey: bool, file: Option<&str>) -> Numbers {
    let mut saved = tempfile::NamedTempFile::new()?;
    saved.write_all(file.unwrap_or_default().as_bytes())?;
    let quoted = format!("'{}'", saved.path().display().to_string().replace('\'', "''"));
    let (pipeline, picture) =
        (text.replace("FILE", &quoted).parse::<Pipeline>()?, inputs::picture(grey)?);
    let job = gpu.job(&pipeline).input("in", &picture).output(Output::default().depth(Depth::F32));
    Ok(job.run()?.to_samples::<f32>()?.into_iter().map(f64::from).collect())
}
