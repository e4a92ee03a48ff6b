//! A pipeline's ops, recorded as stages.

use super::Pipeline;
use crate::error::Result;
use crate::ir::{Graph, ImageId};
use crate::ops::declare::{Names, find_image};

impl Pipeline {
    /// Records a [`checked`](Self::checked) pipeline, and returns its last result. `names` holds
    /// the inputs, and gains the named results.
    pub(crate) fn emit(&self, graph: &mut Graph, names: &mut Names) -> Result<Vec<ImageId>> {
        let mut image = Vec::new();
        for statement in &self.statements {
            image = find_image(names, &statement.source)?.to_vec();
            for step in &statement.steps {
                image =
                    step.emit(graph, names, &image).map_err(|it| it.within(step.op().name()))?;
            }
            names.extend(statement.name.clone().map(|name| (name, image.clone())));
        }
        Ok(image)
    }
}
