//! Slower kernels whose text is the same for every radius, so that a new one compiles nothing.

use super::{Graph, Node, Pattern, Reach, Source, Stage, Uniform, glsl};
use crate::pixels::Size;

impl Graph {
    /// Makes each radius that a parameter sets a uniform, and gives what those stages read.
    pub fn generalise(&mut self) -> Vec<Pattern> {
        let stages = self.nodes.iter_mut().filter_map(|(_, node)| match node {
            Node::Stage(stage) => Some((stage.code.traits.radius_constants?, stage)),
            Node::Command(_) => None,
        });
        stages.map(|(constants, stage)| generalise(stage, constants)).collect()
    }
}

fn generalise(Stage { pattern, code, .. }: &mut Stage, constants: &[&str]) -> Pattern {
    for (name, value) in code.constants.extract_if(.., |it| constants.contains(&&*it.0)) {
        code.sources.insert(0, Source::generated(format!("uniform int {name};")));
        let number = value.parse().expect("a radius constant is an integer");
        code.uniforms.push((name, Uniform::Numbers(vec![number])));
    }
    if let Pattern::Stencil { radius, border } = *pattern {
        *pattern = Pattern::Gather { reach: Reach::around(radius), border };
        let looped = std::mem::take(code).then(glsl!("engine/fold_general.glsl"));
        let taps = Size::new(1, 1).grown(radius).area() as u32;
        let begins_at_centre = looped.traits.begins_at_centre;
        let looped = looped.flag("TF_BEGINS_AT_CENTRE", begins_at_centre);
        *code = looped.reading(taps).vector("stencil_radius", [radius.width, radius.height]);
    }
    *pattern
}
