//! `texelflow measure`.

mod rows;
mod table;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde_json::Value;
use texelflow::io::Warnings;
use texelflow::measure::RegionOptions;
use texelflow::{Depth, Gpu, Image, Options, Output, Pipeline, Pixels, Result, batch};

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

    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Measurement {
    /// The least, the greatest, the mean and the deviation of each file
    Stats,
    /// 256 counts for each channel of each file
    Histogram,
    /// Each 8-connected region of grey above 0: its area, box, centre, mean and Hu moments
    Regions,
}

/// The pipeline, with its further inputs.
struct Filter<'a> {
    gpu: Gpu,
    pipeline: Pipeline,
    named: Vec<(&'a str, Pixels)>,
    output: Output,
    warnings: Warnings,
}

impl Measure {
    pub fn execute(&self, options: &Options) -> Outcome {
        if self.min_area.is_some() && self.what != Measurement::Regions {
            return Err(Failure::Usage("--min-area is for `measure regions` only".into()));
        }
        let filter = self.filter(options)?;
        let mut columns = match self.what {
            Measurement::Stats => rows::stats_columns(),
            Measurement::Histogram => rows::histogram_columns(),
            Measurement::Regions => rows::region_columns(),
        };
        if self.read.takes_all_pages() {
            columns.insert(1, Column::new("page", "/page".into()));
        }
        let mut table = Table::new(self.format, columns);
        let files = batch::list_images(&self.inputs);
        let (count, mut failed) = (files.len(), 0);
        for file in files {
            match file.map_err(Failure::from).and_then(|it| self.measure(&filter, &it, &mut table))
            {
                Err(Failure::Work(message) | Failure::Usage(message)) if count > 1 => {
                    log::error!("{message}");
                    failed += 1;
                }
                outcome => outcome?,
            }
        }
        drop(filter);
        table.finish()?;
        match failed {
            0 => Ok(()),
            _ => Err(Failure::Work(format!("{failed} of {count} files failed"))),
        }
    }

    fn filter(&self, options: &Options) -> Result<Filter<'_>> {
        let pipeline = self.pipeline.pipeline()?;
        let named = self.pipeline.read_inputs(&self.read.for_every_file())?;
        let gpu = options.headless()?;
        // Levels and masks are those that `run` would write, but statistics lose nothing.
        let output = match self.what {
            Measurement::Stats => Output::default().depth(Depth::F32),
            _ => Output::default(),
        };
        Ok(Filter { gpu, pipeline, named, output, warnings: Warnings::default() })
    }

    fn measure(&self, filter: &Filter, path: &Path, table: &mut Table) -> Outcome {
        let pages = read_pages(path, self.read.options().warnings(&filter.warnings))?;
        for (number, page) in (1..).zip(pages) {
            let mut rows = self.rows(filter, path, &table.file_name(path), &page?.pixels)?;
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
        filter: &Filter,
        path: &Path,
        file: &str,
        original: &Pixels,
    ) -> Outcome<Vec<Value>> {
        let within_file = |cause| Failure::from(cause).within(path);
        let image = filter.apply(original).map_err(within_file)?;
        let desc = image.desc();
        match self.what {
            Measurement::Stats => {
                Ok(vec![rows::stats(file, desc, &image.stats().map_err(within_file)?)])
            }
            Measurement::Histogram => {
                let counts = image.histogram(rows::BINS).map_err(within_file)?;
                Ok(rows::histograms(file, desc, &counts, self.format))
            }
            Measurement::Regions => {
                let has_means = desc.size() == original.desc().size();
                if !has_means {
                    filter
                        .warnings
                        .add(file, "the pipeline changes the size, so there are no means");
                }
                let original = has_means.then(|| filter.gpu.upload(original));
                let original = original.transpose().map_err(within_file)?;
                let options = RegionOptions::default().min_area(self.min_area.unwrap_or(0));
                let options = original.iter().fold(options, RegionOptions::original);
                let regions = image.regions(&options).map_err(within_file)?;
                let row = |(number, region)| rows::region(file, number, region, has_means);
                Ok((1..).zip(&regions).map(row).collect())
            }
        }
    }
}

impl Filter<'_> {
    /// As a job, so that only the result has to fit the device.
    fn apply(&self, main: &Pixels) -> Result<Image> {
        let job = self.gpu.job(&self.pipeline).output(self.output).input("in", main);
        let job = self.named.iter().fold(job, |job, (name, pixels)| job.input(name, pixels));
        self.gpu.upload(&job.run()?)
    }
}
