//! The arguments that several commands share.

use std::path::PathBuf;

use clap::Args;
use texelflow::io::{self, ReadOptions};
use texelflow::{Depth, Pipeline, Pixels, Result};

#[derive(Args)]
pub struct PipelineArgs {
    /// Pipeline text, or @FILE to read it from a file
    #[arg(short, long, value_name = "TEXT|@FILE", default_value = "in", hide_default_value = true)]
    pub pipeline: String,

    /// A further input, which the pipeline knows by NAME
    #[arg(long = "input", value_name = "NAME=FILE", value_parser = named_path)]
    pub named_inputs: Vec<(String, PathBuf)>,
}

impl PipelineArgs {
    pub fn pipeline(&self) -> Result<Pipeline> {
        let names: Vec<&str> = self.named_inputs.iter().map(|(name, _)| name.as_str()).collect();
        match self.pipeline.strip_prefix('@') {
            Some(path) => Pipeline::open(path, &names),
            None => Pipeline::parse(&self.pipeline, &names),
        }
    }

    pub fn read_inputs(&self, options: &ReadOptions) -> Result<Vec<(&str, Pixels)>> {
        let inputs = self.named_inputs.iter();
        inputs.map(|(name, path)| Ok((name.as_str(), io::read(path, options)?.0))).collect()
    }
}

fn named_path(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("expected NAME=FILE")?;
    Ok((name.to_owned(), path.into()))
}

pub fn depth(text: &str) -> Result<Depth, &'static str> {
    match text {
        "8" => Ok(Depth::U8),
        "16" => Ok(Depth::U16),
        "32" => Ok(Depth::F32),
        _ => Err("expected 8, 16 or 32"),
    }
}
