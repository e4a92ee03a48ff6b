//! `texelflow shapes`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use texelflow::io::{self, FileFormat, WriteOptions};
use texelflow::shapes::{Search, Template};
use texelflow::{ErrorKind, Gpu, Options};

use crate::arguments::{PipelineArgs, ReadArgs};
use crate::failure::{Failure, Outcome};

#[derive(Args)]
pub struct Shapes {
    /// A photo or an edge picture, or - for standard input
    input: PathBuf,

    #[command(flatten)]
    pipeline: PipelineArgs,

    /// Find the outline of this silhouette or edge picture instead, from half to twice its size
    #[arg(long, value_name = "TEMPLATE")]
    like: Option<PathBuf>,

    /// Leave out shapes that are less than N pixels both wide and high [default: 16]
    #[arg(long, value_name = "N")]
    min_size: Option<u32>,

    /// Leave out shapes that score less, from 0 to 1 [default: 0.78; with --like, 0.33 to 0.6]
    #[arg(long, value_name = "X")]
    min_score: Option<f32>,

    /// Write the picture with the shapes marked on it
    #[arg(long, value_name = "OUTPUT")]
    draw: Option<PathBuf>,

    #[command(flatten)]
    read: ReadArgs,
}

impl Shapes {
    pub fn execute(&self, options: &Options) -> Outcome {
        let pipeline = self.pipeline.pipeline()?;
        if let Some(output) = &self.draw {
            FileFormat::from_path(output)?;
            self.pipeline.refuse_replacing(
                &pipeline,
                output,
                self.like.iter().chain([&self.input]),
            )?;
            io::check_writable(output)?;
        }
        let (pixels, metadata) = self.read.read(&self.input)?;
        let named = self.pipeline.read_inputs(&self.read.for_every_file())?;

        let gpu = options.headless()?;
        let search = self.search(&gpu)?;
        let job = gpu.job(&pipeline).input("in", &pixels);
        let job = named.iter().fold(job, |job, (name, pixels)| job.input(name, pixels));
        let within_file = |cause| Failure::from(cause).within(&self.input);
        let picture = job.run().and_then(|result| gpu.upload(&result)).map_err(within_file)?;
        let shapes = picture.shapes(&search).map_err(|cause| match cause.kind() {
            ErrorKind::Argument => cause.into(),
            _ => within_file(cause),
        })?;
        if let Some(output) = &self.draw {
            io::write(
                output,
                &picture.draw_shapes(&shapes)?.download()?,
                &metadata,
                &WriteOptions::default(),
            )?;
        }

        let lines: Vec<String> = shapes.iter().map(|shape| format!("\n  {shape}")).collect();
        let end = if lines.is_empty() { "" } else { "\n" };
        Ok(writeln!(std::io::stdout(), "[{}{end}]", lines.join(","))?)
    }

    fn search(&self, gpu: &Gpu) -> Outcome<Search> {
        let mut search = Search::default();
        if let Some(path) = &self.like {
            search = search.like(template(gpu, path)?);
        }
        if let Some(pixels) = self.min_size {
            search = search.min_size(pixels);
        }
        if let Some(score) = self.min_score {
            search = search.min_score(score);
        }
        Ok(search)
    }
}

fn template(gpu: &Gpu, path: &Path) -> Outcome<Template> {
    let (pixels, _) = io::read(path, &Default::default())?;
    gpu.upload(&pixels)
        .and_then(|image| Template::new(&image))
        .map_err(|cause| Failure::Work(format!("{}: {cause}", path.display())))
}
