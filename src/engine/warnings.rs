//! Warnings of work that runs, but cannot be what was meant.

use std::collections::BTreeSet;
use std::sync::Mutex;

use crate::ir::{Graph, ImageId, Node};
use crate::pipeline::Pipeline;
use crate::pixels::{Depth, ImageDesc, Pixels};

/// Ops whose results lie in the range of their inputs.
const KEEP_RANGE: &[&str] = &[
    "bilateral",
    "blur",
    "box",
    "close",
    "crop",
    "dilate",
    "erode",
    "flip",
    "grayscale",
    "median",
    "open",
    "resize",
    "rotate",
    "warp",
];
/// Enough samples to tell the range of an image.
const SAMPLES_SEEN: usize = 4096;

/// Gives each warning once in a process, since batches and plans record again and again.
pub(super) fn log_once<'a>(warnings: impl IntoIterator<Item = &'a String>) {
    static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    for warning in warnings {
        if TOLD.lock().is_ok_and(|mut told| told.insert(warning.clone())) {
            log::warn!("{warning}");
        }
    }
}

/// Distances in pixels are all white in integer colour.
pub(super) fn of_output(graph: &Graph, result: ImageId, output: ImageDesc) -> Option<String> {
    let makes_it = |node: &Node| matches!(node, Node::Stage(stage) if stage.output == result);
    let (label, _) = graph.nodes.iter().rev().find(|(_, node)| makes_it(node))?;
    (*label == "distance" && output.full_scale().is_some()).then(|| {
        let advice = "ask for floats with `--depth 32`, or add `| levels auto=true`";
        format!("distance: an integer output is white from 1 pixel on; {advice}")
    })
}

/// Otsu's histogram of float colour spans 0 to 1.
pub(super) fn of_input(pipeline: &Pipeline, input: &Pixels<&[u8]>) -> Option<String> {
    let step = pipeline.steps().find(|step| !KEEP_RANGE.contains(&step.op().name()))?;
    let is_otsu = step.op().name() == "threshold" && step.value("level")?.text() == Some("otsu");
    if !is_otsu || input.desc().is_data() || input.desc().depth() != Depth::F32 {
        return None;
    }
    let (samples, _) = input.bytes().as_chunks();
    let seen = samples.iter().step_by((samples.len() / SAMPLES_SEEN) | 1);
    let is_far = |sample: &&[u8; 4]| (f32::from_ne_bytes(**sample) - 0.5).abs() > 1.5;
    (100 * seen.clone().filter(is_far).count() > seen.len()).then(|| {
        let advice = "put `levels auto=true` before it, or read them as data";
        format!("threshold: `otsu` takes floats from 0 to 1, and these lie far outside; {advice}")
    })
}
