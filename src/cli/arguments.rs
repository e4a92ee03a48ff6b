//! The arguments that several commands share.

use std::fs;
use std::io::Read;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use clap::Args;
use texelflow::io::{self, FileFormat, Metadata, Pages, ReadOptions};
use texelflow::{Pipeline, Pixels, Result};

use crate::failure::{Failure, Outcome};
use crate::parse;

#[derive(Args)]
pub struct PipelineArgs {
    /// Pipeline text, or @FILE to read it from a file
    #[arg(short, long, value_name = "TEXT|@FILE", default_value = "in", hide_default_value = true)]
    pub pipeline: String,

    /// A further input, which the pipeline knows by NAME
    #[arg(long = "input", value_name = "NAME=FILE", value_parser = parse::named_path)]
    pub named_inputs: Vec<(String, PathBuf)>,
}

impl PipelineArgs {
    /// The file that holds the text, if it is not given directly.
    pub fn file(&self) -> Option<&str> {
        self.pipeline.strip_prefix('@')
    }

    pub fn pipeline(&self) -> Result<Pipeline> {
        let names: Vec<&str> = self.named_inputs.iter().map(|(name, _)| name.as_str()).collect();
        match self.file() {
            Some(path) => Pipeline::open(path, &names),
            None => Pipeline::parse(&self.pipeline, &names),
        }
    }

    /// All that `pipeline` is read from or reads: its file, its steps' and the further inputs.
    pub fn sources(&self, pipeline: &Pipeline) -> Vec<PathBuf> {
        let named = self.named_inputs.iter().map(|(_, path)| path.clone());
        named.chain(self.file().map(PathBuf::from)).chain(pipeline.files()).collect()
    }

    /// Refuses an output that is one of `inputs`, or of the [`sources`](Self::sources).
    pub fn refuse_replacing<'a>(
        &self,
        pipeline: &Pipeline,
        output: &Path,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Outcome {
        refuse_replacing(output, inputs.into_iter().cloned().chain(self.sources(pipeline)))
    }

    /// The same, and refuses a picture that could not be written, before any work is spent on it.
    pub fn check_picture<'a>(
        &self,
        pipeline: &Pipeline,
        output: &Path,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Outcome {
        FileFormat::from_path(output)?;
        self.refuse_replacing(pipeline, output, inputs)?;
        Ok(io::check_writable(output)?)
    }

    pub fn read_inputs(&self, options: &ReadOptions) -> Result<Vec<(&str, Pixels)>> {
        let inputs = self.named_inputs.iter();
        inputs.map(|(name, path)| Ok((name.as_str(), io::read(path, options)?.0))).collect()
    }
}

#[derive(Args)]
pub struct ReadArgs {
    /// The page or frame to read, counting from 1, or all of them
    #[arg(long, value_name = "N|all", value_parser = page)]
    page: Option<PageChoice>,

    /// Convert to sRGB first, by the file's ICC profile or its gamma and primaries
    #[arg(long)]
    to_srgb: bool,

    /// Take the inputs as data, not colour: all their bands, with their own numbers and type
    #[arg(long, conflicts_with = "to_srgb")]
    pub data: bool,

    /// In .npy files the channels come first, as a network wants them
    #[arg(long)]
    pub planar: bool,

    /// The most pixels that a file may have [default: 500000000]
    #[arg(long, value_name = "N")]
    max_pixels: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum PageChoice {
    One(NonZeroU32),
    All,
}

impl ReadArgs {
    pub fn picks_one_page(&self) -> bool {
        matches!(self.page, Some(PageChoice::One(_)))
    }

    pub fn takes_all_pages(&self) -> bool {
        self.page == Some(PageChoice::All)
    }

    /// For the further inputs too, which `--page` is not about.
    pub fn for_every_file(&self) -> ReadOptions {
        let options =
            ReadOptions::default().to_srgb(self.to_srgb).data(self.data).planar(self.planar);
        self.max_pixels.into_iter().fold(options, ReadOptions::max_pixels)
    }

    pub fn options(&self) -> ReadOptions {
        match self.page {
            Some(PageChoice::One(page)) => self.for_every_file().page(page.get()),
            _ => self.for_every_file().all_pages(self.takes_all_pages()),
        }
    }

    /// Reads a file, or standard input.
    pub fn read(&self, path: &Path) -> Outcome<(Pixels, Metadata)> {
        if self.takes_all_pages() {
            return Err(Failure::Usage("this command takes one page; give --page a number".into()));
        }
        if !is_pipe(path) {
            return Ok(io::read(path, &self.options())?);
        }
        io::decode(&standard_input()?, &self.options()).map_err(of_standard_input)
    }
}

/// The pages of a file, or of standard input.
pub fn read_pages(path: &Path, options: ReadOptions) -> Outcome<Pages> {
    Ok(match is_pipe(path) {
        true => io::decode_pages(standard_input()?, "standard input", options),
        false => io::read_pages(path.into(), options),
    })
}

fn standard_input() -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).map_err(of_standard_input)?;
    Ok(bytes)
}

fn of_standard_input(cause: impl std::fmt::Display) -> Failure {
    Failure::Work(format!("standard input: {cause}"))
}

/// Refuses an output that is one of `inputs`, under whatever name.
pub fn refuse_replacing(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Outcome {
    let Ok(output) = fs::canonicalize(output) else { return Ok(()) };
    let is_output = |input: &Path| fs::canonicalize(input).is_ok_and(|input| input == output);
    inputs.into_iter().find(|input| is_output(input.as_ref())).map_or(Ok(()), |input| {
        let name = input.as_ref().display();
        Err(Failure::Usage(format!("{name}: the output would replace this input")))
    })
}

/// Whether this stands for standard input or output.
pub fn is_pipe(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn page(text: &str) -> Result<PageChoice, &'static str> {
    match text {
        "all" => Ok(PageChoice::All),
        _ => text.parse().map(PageChoice::One).map_err(|_| "expected a number from 1, or all"),
    }
}
