//! Records the passes of an ISF file, and sizes their targets.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::header::{Pass, spelling};
use super::{Isf, date};
use crate::error::Result;
use crate::ir::{Code, ImageId, ImageUse};
use crate::ops::declare::Emitter;
use crate::ops::shader::raster::{draw, filled, stretched, texture_desc};
use crate::pixels::{Origin, Size};
use crate::shader::ported_name;

/// What a size expression may name after a `$`.
type Variables<'a> = BTreeMap<&'a str, f64>;

impl Isf {
    pub fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let (size, depth) = (graph.desc(input).size(), graph.desc(input).depth());
        let (code, mut variables) = self.with_values(graph)?;
        variables.extend([("WIDTH", f64::from(size.width)), ("HEIGHT", f64::from(size.height))]);
        let passes = &self.header.passes;
        let desc_of = |pass| Ok(texture_desc(self.size_of(pass, size, &variables)?, depth));
        let descs = passes.iter().map(desc_of).collect::<Result<Vec<_>>>()?;

        // A target holds the last frame, or nothing, until a pass has drawn into it.
        let mut images = BTreeMap::from_iter(self.images(graph, input)?);
        let mut kept = BTreeMap::new();
        let nothing = filled(graph, Size::new(1, 1), 0.0);
        for target in self.targets() {
            let writers =
                (0..passes.len()).filter(|&at| passes[at].target.as_deref() == Some(target));
            let is_persistent = writers.clone().any(|at| passes[at].is_persistent());
            images.insert(target, nothing);
            if let Some(last) = writers.max().filter(|_| is_persistent) {
                let (previous, next) = graph.history(descs[last]);
                images.insert(target, previous);
                kept.insert(last, next);
            }
        }

        let mut result = nothing;
        for (index, (pass, &desc)) in passes.iter().zip(&descs).enumerate() {
            let is_read_again = index + 1 < passes.len() || kept.contains_key(&index);
            let mut code = code
                .clone()
                .uniform("PASSINDEX", index as u32)
                .vector("RENDERSIZE", [desc.size().width, desc.size().height])
                .uniform("tf_is_narrow", is_read_again && !pass.is_float());
            for (name, &image) in &images {
                code = code.image(ported_name(name), image, ImageUse::Sampler { linear: true });
            }
            result = draw(graph, desc, code);
            if let Some(&next) = kept.get(&index) {
                graph.point_into(result, next, Code::default());
                result = next;
            }
            images.extend(pass.target.as_deref().map(|target| (target, result)));
        }
        let result =
            stretched(graph, result, texture_desc(size, depth).with_origin(Origin::TopLeft));
        let before = graph.desc(input);
        Ok(if before.has_coverage() { graph.with_alpha(result, before.alpha()) } else { result })
    }

    /// The code with the step's values, and those of them that are single numbers.
    fn with_values(&self, graph: &Emitter) -> Result<(Code, Variables<'_>)> {
        let mut code = self.code.clone().vector("tf_date", date::of(graph.step));
        let mut variables = Variables::new();
        for input in self.header.inputs.iter().filter(|input| !input.is_image()) {
            let numbers = input.numbers_in(graph.step)?;
            if let [number] = numbers[..] {
                variables.insert(&input.name, number);
            }
            code = code.vector(ported_name(&input.name), numbers);
        }
        Ok((code, variables))
    }

    fn size_of(&self, pass: &Pass, output: Size, variables: &Variables) -> Result<Size> {
        let side = |expression: &Option<Json>, whole: u32| {
            let Some(text) = expression.as_ref().map(spelling) else { return Ok(whole) };
            let length = evaluate(&text, variables);
            let length =
                length.map_err(|cause| self.mistake(&text, format!("is no size: {cause}")))?;
            Ok(length.max(1.0) as u32)
        };
        Ok(Size::new(side(&pass.width, output.width)?, side(&pass.height, output.height)?))
    }
}

fn evaluate(expression: &str, variables: &Variables) -> Result<f64, String> {
    const MOST_SIDE: f64 = 65_536.0;
    let mut look_up = |name: &str, arguments: Vec<f64>| match (name, &arguments[..]) {
        ("pow", &[base, exponent]) => Some(base.powf(exponent)),
        ("sqrt", &[number]) => Some(number.sqrt()),
        (_, []) => variables.get(name.strip_prefix('_')?).copied(),
        _ => None,
    };
    match fasteval::ez_eval(&expression.replace('$', "_"), &mut look_up) {
        Ok(length) if length <= MOST_SIDE => Ok(length),
        Ok(length) => Err(format!("it comes to {length}")),
        Err(fasteval::Error::Undefined(name)) => {
            Err(format!("`{}` is not known", name.strip_prefix('_').unwrap_or(&name)))
        }
        Err(_) => Err("it is not arithmetic".to_owned()),
    }
}
