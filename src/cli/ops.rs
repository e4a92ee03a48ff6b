//! `texelflow ops`.

use std::io::{self, Write};

use clap::Args;
use texelflow::{OpInfo, ops};

use crate::failure::Outcome;

#[derive(Args)]
pub struct Ops {
    /// The op to describe
    name: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Ops {
    pub fn execute(&self) -> Outcome {
        let text = match (self.name.as_deref().map(ops::find).transpose()?, self.json) {
            (Some(op), true) => op.to_json() + "\n",
            (Some(op), false) => op.to_string(),
            (None, true) => ops::to_json() + "\n",
            (None, false) => ops::catalogue().into_iter().map(summary).collect(),
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

fn summary(op: &OpInfo) -> String {
    format!("{:<20}{}\n", op.name(), op.doc().lines().next().unwrap_or_default())
}
