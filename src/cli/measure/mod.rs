//! `texelflow measure`.

mod rows;
mod table;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, value_parser};
use serde_json::Value;
use texelflow::io::Warnings;
use texelflow::measure::RegionOptions;
use texelflow::ops::Corners;
use texelflow::{Depth, Gpu, Image, ImageDesc, Options, Output, Pipeline, Pixels, Result, batch};

use crate::arguments::{PipelineArgs, ReadArgs, read_pages};
use crate::failure::{Failure, Outcome};
use table::{Column, Format, Table};

#[derive(Args)]
pub struct Measure {
    /// What to measure
    what: Measurement,

    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    pipeline: PipelineArgs,

    /// How to print the rows
    #[arg(long, default_value = "json")]
    format: Format,

    /// Leave out regions of fewer pixels
    #[arg(long, value_name = "N")]
    min_area: Option<u64>,

    /// Take the image as labels, as after `label` or `watershed`: a region for each number
    #[arg(long)]
    labels: bool,

    /// The bins of a histogram [default: 256]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=65_536))]
    bins: Option<u32>,

    /// The most corners [default: 1000]
    #[arg(long, value_name = "N")]
    count: Option<u32>,

    /// The least distance between two corners, in pixels [default: 10]
    #[arg(long, value_name = "N")]
    spacing: Option<f64>,

    /// Leave out corners that score no more, where the strongest pixel has 1 [default: 0.01]
    #[arg(long, value_name = "X")]
    min_score: Option<f64>,

    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Measurement {
    /// The least, the greatest, the mean and the deviation of each file
    Stats,
    /// The counts in equal bins, for each channel of each file
    Histogram,
    /// Each 8-connected region of grey above 0: its area, box, centre, mean and shape
    Regions,
    /// The corners that are best to track, with their scores
    Corners,
}

/// The pipeline, with its further inputs.
struct Filter<'a> {
    pipeline: Pipeline,
    named: Vec<(&'a str, Pixels)>,
    output: Output,
    warnings: Warnings,
}

impl Measure {
    pub fn execute(&self, options: &Options) -> Outcome {
        self.refuse_foreign_flags()?;
        let filter = self.filter()?;
        let mut gpu = options.headless()?;
        let mut table = Table::new(self.format, self.columns(None));
        let files = batch::list_images(&self.inputs);
        let (count, mut failed) = (files.len(), 0);
        for file in files {
            let measure =
                |path: PathBuf| self.measure(&mut gpu, options, &filter, &path, &mut table);
            match file.map_err(Failure::from).and_then(measure) {
                Err(Failure::Work(message) | Failure::Usage(message)) if count > 1 => {
                    log::error!("{message}");
                    failed += 1;
                }
                outcome => outcome?,
            }
        }
        drop(filter);
        table.finish()?;
        Failure::of_batch(failed, count)
    }

    fn refuse_foreign_flags(&self) -> Outcome {
        for (flag, is_given, owner) in [
            ("--min-area", self.min_area.is_some(), "regions"),
            ("--labels", self.labels, "regions"),
            ("--bins", self.bins.is_some(), "histogram"),
            ("--count", self.count.is_some(), "corners"),
            ("--spacing", self.spacing.is_some(), "corners"),
            ("--min-score", self.min_score.is_some(), "corners"),
        ] {
            if is_given && Measurement::from_str(owner, false) != Ok(self.what) {
                return Err(Failure::Usage(format!("{flag} is for `measure {owner}` only")));
            }
        }
        Ok(())
    }

    fn bins(&self) -> usize {
        self.bins.unwrap_or(256) as usize
    }

    /// The columns for data follow the bands of the first image.
    fn columns(&self, first: Option<ImageDesc>) -> Vec<Column> {
        let mut columns = match self.what {
            Measurement::Stats => rows::stats_columns(first),
            Measurement::Histogram => rows::histogram_columns(self.bins()),
            Measurement::Regions => rows::region_columns(),
            Measurement::Corners => rows::corner_columns(),
        };
        if self.read.takes_all_pages() {
            columns.insert(1, Column::new("page", "/page".into()));
        }
        columns
    }

    fn filter(&self) -> Result<Filter<'_>> {
        let pipeline = self.pipeline.pipeline()?;
        let is_data = self.read.data || self.labels;
        let named = self.pipeline.read_inputs(&self.read.for_every_file().data(is_data))?;
        // Levels and masks are those that `run` would write, but statistics lose nothing.
        let output = match self.what {
            Measurement::Stats => Output::default().depth(Depth::F32),
            _ => Output::default(),
        };
        Ok(Filter { pipeline, named, output, warnings: Warnings::default() })
    }

    fn measure(
        &self,
        gpu: &mut Gpu,
        options: &Options,
        filter: &Filter,
        path: &Path,
        table: &mut Table,
    ) -> Outcome {
        let holds_labels =
            self.labels && filter.named.is_empty() && filter.pipeline.steps().next().is_none();
        let reading = self.read.options().data(self.read.data || holds_labels);
        let pages = read_pages(path, reading.warnings(&filter.warnings))?;
        let file = table.file_name(path);
        for (number, page) in (1..).zip(pages) {
            let original = page?.pixels;
            let measured = batch::through_resets(gpu, options, &path.display(), |gpu| {
                let image = filter.apply(gpu, &original)?;
                Ok((image.desc(), self.rows(gpu, filter, &file, &original, &image)?))
            })?;
            let (desc, mut rows) = measured.map_err(|cause| Failure::from(cause).within(path))?;
            table.choose_columns(|| self.columns(Some(desc)));
            if self.read.takes_all_pages() {
                for row in rows.iter_mut().filter_map(Value::as_object_mut) {
                    row.shift_insert(1, "page".into(), number.into());
                }
            }
            table.print(rows)?;
        }
        Ok(())
    }

    fn rows(
        &self,
        gpu: &Gpu,
        filter: &Filter,
        file: &str,
        original: &Pixels,
        image: &Image,
    ) -> Result<Vec<Value>> {
        let desc = image.desc();
        match self.what {
            Measurement::Stats => Ok(vec![rows::stats(file, desc, &image.stats()?)]),
            Measurement::Histogram => {
                let counts = image.histogram(self.bins())?;
                Ok(rows::histograms(file, desc, &counts, self.format))
            }
            Measurement::Regions => {
                let has_means = desc.size() == original.desc().size();
                if !has_means {
                    filter
                        .warnings
                        .add(file, "the pipeline changes the size, so there are no means");
                }
                let original = has_means.then(|| gpu.upload(original)).transpose()?;
                let options = RegionOptions::default()
                    .min_area(self.min_area.unwrap_or(0))
                    .labels(self.labels || filter.makes_labels())
                    .perimeters(true);
                let options = original.iter().fold(options, RegionOptions::original);
                let regions = image.regions(&options)?;
                let row = |(number, region)| rows::region(file, number, region, has_means);
                Ok((1..).zip(&regions).map(row).collect())
            }
            Measurement::Corners => {
                let choices = self.count.into_iter().fold(Corners::default(), Corners::count);
                let choices = self.spacing.into_iter().fold(choices, Corners::spacing);
                let choices = self.min_score.into_iter().fold(choices, Corners::min_score);
                let corners = image.corners(&choices)?;
                Ok(corners.iter().map(|corner| rows::corner(file, corner)).collect())
            }
        }
    }
}

impl Filter<'_> {
    fn makes_labels(&self) -> bool {
        self.pipeline
            .last_step()
            .is_some_and(|step| ["label", "watershed"].contains(&step.op().name()))
    }

    /// As a job, so that only the result has to fit the device.
    fn apply(&self, gpu: &Gpu, main: &Pixels) -> Result<Image> {
        let job = gpu.job(&self.pipeline).output(self.output).input("in", main);
        self.named.iter().fold(job, |job, (name, pixels)| job.input(name, pixels)).run_to_image()
    }
}
