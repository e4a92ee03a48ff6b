//! The JSON in the comment that starts an ISF file.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;

use crate::error::{Result, error};
use crate::ir::Source;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "SCREAMING_SNAKE_CASE")]
pub(super) struct Header {
    pub inputs: Vec<Input>,
    pub passes: Vec<Pass>,
    pub imported: Named<Import>,
    /// Where the format's first version describes persistent targets.
    persistent_buffers: Named<Pass>,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) struct Input {
    pub name: String,
    pub r#type: InputType,
    pub label: Option<String>,
    #[serde(default)]
    pub default: Json,
    #[serde(default)]
    pub min: Json,
    #[serde(default)]
    pub max: Json,
    #[serde(default)]
    pub values: Json,
    #[serde(default)]
    pub labels: Vec<Json>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum InputType {
    Event,
    Bool,
    Long,
    Float,
    Point2D,
    Color,
    Image,
    Audio,
    AudioFFT,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "UPPERCASE")]
pub(super) struct Pass {
    pub target: Option<String>,
    persistent: Json,
    float: Json,
    pub width: Option<Json>,
    pub height: Option<Json>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) struct Import {
    pub path: String,
}

/// Things by name, in each of the forms that files have.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a dictionary of names, each with its description")]
pub(super) enum Named<T> {
    Dictionary(BTreeMap<String, T>),
    Names(Vec<String>),
    List(Vec<Entry<T>>),
}

#[derive(Deserialize)]
pub(super) struct Entry<T> {
    #[serde(rename = "NAME")]
    name: String,
    #[serde(flatten)]
    item: T,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self::Names(Vec::new())
    }
}

impl<T: Clone + Default> Named<T> {
    pub fn entries(&self) -> Vec<(String, T)> {
        match self {
            Self::Dictionary(all) => all.clone().into_iter().collect(),
            Self::Names(all) => all.iter().map(|name| (name.clone(), T::default())).collect(),
            Self::List(all) => all.iter().map(|it| (it.name.clone(), it.item.clone())).collect(),
        }
    }
}

impl Header {
    /// `None` if the file does not start with a comment that holds a dictionary.
    pub fn parse(source: &Source) -> Option<Result<Self>> {
        let (before, comment) = source.text.split_once("/*")?;
        let is_first =
            before.lines().map(str::trim).all(|it| it.is_empty() || it.starts_with("//"));
        let json =
            comment.split("*/").next().filter(|it| is_first && it.trim().starts_with('{'))?;
        let parsed = serde_json::from_str(json).map_err(|mistake| {
            let line = before.matches('\n').count() + mistake.line();
            let message = mistake.to_string();
            let cause = message.rsplit_once(" at line").map_or(&*message, |it| it.0);
            error!(Shader, "{}:{line}: in the ISF header: {cause}", source.name)
        });
        Some(parsed.map(Self::in_second_version))
    }

    /// With at least one pass, and each target described by its pass.
    fn in_second_version(mut self) -> Self {
        for (name, buffer) in self.persistent_buffers.entries() {
            for pass in self.passes.iter_mut().filter(|it| it.target.as_ref() == Some(&name)) {
                pass.persistent = true.into();
                pass.float = (pass.is_float() || buffer.is_float()).into();
                pass.width = pass.width.take().or(buffer.width.clone());
                pass.height = pass.height.take().or(buffer.height.clone());
            }
        }
        if self.passes.is_empty() {
            self.passes.push(Pass::default());
        }
        self
    }
}

impl Pass {
    pub fn is_persistent(&self) -> bool {
        is_positive(&self.persistent)
    }

    pub fn is_float(&self) -> bool {
        is_positive(&self.float)
    }
}

pub(super) fn is_positive(json: &Json) -> bool {
    numbers(json).first().is_some_and(|&number| number > 0.0)
}

/// A number or a list of them, which files also write as booleans or in quotes.
pub(super) fn numbers(json: &Json) -> Vec<f64> {
    match json {
        Json::Array(items) => items.iter().flat_map(numbers).collect(),
        Json::Bool(flag) => vec![f64::from(*flag)],
        Json::String(text) => serde_json::from_str(text).map_or(Vec::new(), |it| numbers(&it)),
        other => other.as_f64().into_iter().collect(),
    }
}

/// A string without its quotes, or anything else as it is written.
pub(super) fn spelling(json: &Json) -> String {
    json.as_str().map_or_else(|| json.to_string(), str::to_owned)
}
