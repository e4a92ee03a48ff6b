//! Regions from an image of labels. A label's rank among those in use is its record's number.

use super::Region;
use super::records::{Records, in_batches};
use crate::compute::components::WORD;
use crate::compute::each;
use crate::compute::ranks::Ranks;
use crate::engine::{Image, Recording};
use crate::error::{Error, Result, ensure};
use crate::ir::{Access, Code, Graph, Groups, ImageId, ImageUse, glsl};

/// Kernels see labels as floats, which hold whole numbers exactly up to this.
const MOST_LABEL: u32 = (1 << 24) - 1;

/// In the order of their labels.
pub(super) fn regions(
    labels: &Image,
    original: &Image,
    has_perimeters: bool,
) -> Result<Vec<Region>> {
    let (size, layout) = (labels.desc.size(), labels.desc.layout());
    ensure!(layout.is_grey(), Argument, "labels must be grey or one band, not {layout}");
    let ranked = || {
        let mut work = Recording::new(&labels.gpu, "regions");
        let image = work.image(labels)?;
        let code = rank(&mut work.graph, image);
        Ok::<_, Error>((work, code))
    };
    let (mut work, code) = ranked()?;
    let counts = work.graph.buffer(8);
    let code = code.then(glsl!("measure/count_labels.glsl"));
    each::below(&mut work.graph, code.storage("Counts", counts, Access::Write), 2);
    let [count, with_too_large] = work.read_back::<[u32; 2]>(counts)?[0];
    ensure!(count == with_too_large, Limit, "regions: a label is above {MOST_LABEL}");

    in_batches(&labels.gpu.runtime.device, count, has_perimeters, |batch| {
        let (mut work, code) = ranked()?;
        let (original, graph) = (work.image(original)?, &mut work.graph);
        let records = Records::new(graph, batch);
        let code = records.bind(code, Access::ReadWrite);
        let survey = code.clone().then(glsl!("measure/survey_labels.glsl")).flag("RANKED", true);
        graph.dispatch(survey, Groups::Covering(size));
        let code = code.then(glsl!("components/words.glsl")).then(glsl!("measure/labelled.glsl"));
        let sum = Records::summing(code, original).then(glsl!("measure/regions.glsl"));
        graph.dispatch(sum, Groups::Covering(size.div_ceil(WORD)));
        records.read_back(work, false)
    })
}

/// Collects the labels in use, and returns the GLSL for `label_at` and `rank_of`.
fn rank(graph: &mut Graph, labels: ImageId) -> Code {
    let (desc, ranks) = (graph.desc(labels), Ranks::new(graph, MOST_LABEL + 2));
    let code = (ranks.bind(Code::new(glsl!("measure/label_at.glsl"))))
        .constant("WHITE", desc.full_scale().unwrap_or(1))
        .constant("MOST_LABEL", MOST_LABEL)
        .image("labels", labels, ImageUse::Load);
    let survey = code.clone().then(glsl!("measure/survey_labels.glsl")).flag("RANKED", false);
    graph.dispatch(survey, Groups::Covering(desc.size()));
    ranks.count(graph);
    code
}
