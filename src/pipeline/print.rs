//! A pipeline as text that parses back to it.

use std::fmt;

use super::{INPUT, Pipeline};
use crate::ops::declare::quoted;

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_image = |word: &str| {
            self.statements.iter().any(|it| it.source == word || it.name.as_deref() == Some(word))
        };
        for (index, statement) in self.statements.iter().enumerate() {
            if index > 0 {
                f.write_str("; ")?;
            }
            if let Some(name) = &statement.name {
                write!(f, "{} = ", quoted(name))?;
            }
            // At a statement's start, a name shadows the op that is called the same.
            let needs_source = statement.source != INPUT
                || statement.steps.first().is_none_or(|step| is_image(step.op().name()));
            let source = needs_source.then(|| quoted(&statement.source).into_owned());
            let steps = statement.steps.iter().map(ToString::to_string);
            f.write_str(&source.into_iter().chain(steps).collect::<Vec<_>>().join(" | "))?;
        }
        Ok(())
    }
}
