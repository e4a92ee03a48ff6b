//! A pipeline's ops, recorded as stages.

use std::collections::BTreeMap;

use super::Pipeline;
use crate::error::Result;
use crate::ir::{Graph, ImageId};
use crate::ops::declare::find_image;

impl Pipeline {
    /// Records a [`checked`](Self::checked) pipeline on the named `inputs`, and returns its result.
    pub(crate) fn emit(
        &self,
        graph: &mut Graph,
        inputs: BTreeMap<String, ImageId>,
    ) -> Result<ImageId> {
        let mut names = inputs;
        let mut result = None;
        for statement in &self.statements {
            let mut image = find_image(&names, &statement.source)?;
            for step in &statement.steps {
                image = step.emit(graph, &names, image)?;
            }
            names.extend(statement.name.clone().map(|name| (name, image)));
            result = Some(image);
        }
        Ok(result.expect("a pipeline has a statement"))
    }
}
