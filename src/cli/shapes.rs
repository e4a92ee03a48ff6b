//! `texelflow shapes`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;
use serde_json::{Value as Json, json};
use texelflow::io::{self, WriteOptions};
use texelflow::shapes::{Shape, ShapeOptions, Template};
use texelflow::{ErrorKind, Gpu, Options, Rect};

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

    /// List only shapes of these kinds, and give the corners of polygons
    #[arg(long, value_delimiter = ',', conflicts_with = "like")]
    #[arg(value_parser = PossibleValuesParser::new(["circle", "triangle", "rectangle", "octagon"]))]
    kind: Vec<String>,

    /// Leave out shapes that are less than N pixels both wide and high [default: 16]
    #[arg(long, value_name = "N")]
    min_size: Option<u32>,

    /// Leave out shapes that score less, from 0 to 1 [default: 0.78; with --like, 0.33 to 0.6]
    #[arg(long, value_name = "X")]
    min_score: Option<f64>,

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
            self.pipeline.check_picture(
                &pipeline,
                output,
                self.like.iter().chain([&self.input]),
            )?;
        }
        let (pixels, metadata) = self.read.read(&self.input)?;
        let named = self.pipeline.read_inputs(&self.read.for_every_file())?;

        let gpu = options.headless()?;
        let search = self.search(&gpu)?;
        let job = gpu.job(&pipeline).input("in", &pixels);
        let job = named.iter().fold(job, |job, (name, pixels)| job.input(name, pixels));
        let within_file = |cause| Failure::from(cause).within(&self.input);
        let picture = job.run().and_then(|result| gpu.upload(&result)).map_err(within_file)?;
        let mut shapes = picture.shapes(&search).map_err(|cause| match cause.kind() {
            ErrorKind::Argument => cause.into(),
            _ => within_file(cause),
        })?;
        shapes
            .retain(|shape| self.kind.is_empty() || self.kind.contains(&shape.kind().to_string()));
        if let Some(output) = &self.draw {
            io::write(
                output,
                &picture.draw_shapes(&shapes)?.download()?,
                &metadata,
                &WriteOptions::default(),
            )?;
        }

        let lines: Vec<String> = shapes
            .iter()
            .map(|shape| format!("\n  {}", to_json(shape, !self.kind.is_empty())))
            .collect();
        let end = if lines.is_empty() { "" } else { "\n" };
        Ok(writeln!(std::io::stdout(), "[{}{end}]", lines.join(","))?)
    }

    fn search(&self, gpu: &Gpu) -> Outcome<ShapeOptions> {
        let mut search = ShapeOptions::default();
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

fn to_json(shape: &Shape, with_corners: bool) -> Json {
    let rounded = |value: f64, parts: f64| (value * parts).round() / parts;
    let Rect { x, y, width, height } = shape.bounds();
    let mut object = json!({
        "kind": shape.kind().to_string(),
        "box": [x, y, width, height],
        "center": shape.center().map(|place| rounded(place, 10.0)),
        "score": rounded(shape.score(), 1000.0),
    });
    let corners = shape.corners().concat();
    if with_corners && !corners.is_empty() {
        object["corners"] = corners.into_iter().map(|place| rounded(place, 100.0)).collect();
    }
    if let Some((scale, angle)) = shape.scale().zip(shape.angle()) {
        object["scale"] = rounded(scale, 1000.0).into();
        object["angle"] = angle.into();
    }
    object
}
