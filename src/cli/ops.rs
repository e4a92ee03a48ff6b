//! `texelflow ops`.

use std::io::{self, Write};

use clap::Args;
use serde_json::{Value as Json, json};
use texelflow::{OpInfo, Param, ParamKind, Value, ops};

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
            (Some(op), true) => format!("{:#}\n", op_json(op)),
            (Some(op), false) => op.to_string(),
            (None, true) => {
                format!("{:#}\n", Json::from_iter(ops::catalogue().into_iter().map(op_json)))
            }
            (None, false) => ops::catalogue().into_iter().map(summary).collect(),
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

fn summary(op: &OpInfo) -> String {
    format!("{:<20}{}\n", op.name(), op.doc().lines().next().unwrap_or_default())
}

fn op_json(op: &OpInfo) -> Json {
    let params: Json = op.params().iter().map(param_json).collect();
    json!({ "name": op.name(), "doc": op.doc(), "keeps_size": op.keeps_size(), "params": params })
}

fn param_json(param: &Param) -> Json {
    let default = |value: &Value| match (value.text(), value.numbers()) {
        (Some(text), _) if param.kind() == ParamKind::Flag => json!(text == "true"),
        (Some(text), _) => json!(text),
        (None, [number]) => json!(number),
        (None, numbers) => json!(numbers),
    };
    json!({
        "name": param.name(),
        "doc": param.doc(),
        "type": format!("{:?}", param.kind()).to_lowercase(),
        "required": param.is_required(),
        "default": param.default().map(default),
        "range": param.range().map(|range| [*range.start(), *range.end()]),
        "count": [param.count().start(), param.count().end()],
        "words": param.words().collect::<Vec<_>>(),
    })
}
