//! Ops and steps as JSON, for a user interface to be built from.

use serde_json::{Value as Json, json};

use super::{OpInfo, Param, ParamKind, Step, Value};
use crate::error::Result;

impl OpInfo {
    /// Its name, its text and its parameters, as `texelflow ops --json` prints them.
    pub fn to_json(&self) -> String {
        format!("{:#}", self.json())
    }

    pub(crate) fn json(&self) -> Json {
        let params: Json = self.params().iter().map(Param::json).collect();
        json!({ "name": self.name, "doc": self.doc(), "keeps_size": self.keeps_size, "params": params })
    }
}

impl Step {
    /// `name` is what its values are set by.
    pub(crate) fn json(&self, name: &str) -> Result<Json> {
        let with_value = |param: &Param| {
            let (mut entry, value) = (param.json(), self.value(param.name()).or(param.default()));
            entry["value"] = value.map(|value| param.json_of(value)).into();
            entry
        };
        let params: Json = self.params()?.iter().map(with_value).collect();
        Ok(json!({ "name": name, "op": self.op().name, "params": params }))
    }
}

impl Param {
    fn json(&self) -> Json {
        json!({
            "name": self.name,
            "doc": self.doc,
            "type": format!("{:?}", self.kind).to_lowercase(),
            "required": self.required,
            "default": self.default().map(|value| self.json_of(value)),
            "range": self.range().map(|range| [*range.start(), *range.end()]),
            "count": [self.count.start(), self.count.end()],
            "words": self.words,
        })
    }

    fn json_of(&self, value: &Value) -> Json {
        match (value.text(), value.numbers()) {
            (Some(text), _) if self.kind == ParamKind::Flag => json!(text == "true"),
            (Some(text), _) => json!(text),
            (None, [number]) => json!(number),
            (None, numbers) => json!(numbers),
        }
    }
}
