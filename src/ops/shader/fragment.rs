//! Post-processing fragment shaders, old or new.

use super::raster;
use super::uniforms;
use crate::error::{Result, ensure};
use crate::ir::{Code, ImageId, ImageUse, Source, Uniform};
use crate::ops::declare::{Emitter, Param};
use crate::pixels::{Alpha, Origin};
use crate::shader::{Declaration, DeclarationKind, Ported, mentions, ported_name};

/// What hosts commonly give a uniform of a certain type and name.
#[derive(Clone, Copy)]
enum Supplied {
    Texel,
    Resolution,
    Time,
}

impl Supplied {
    fn of(uniform: &Declaration) -> Option<Self> {
        match (uniform.type_name.as_str(), uniform.name.as_str(), &uniform.initialiser) {
            ("vec2", "texel", _) => Some(Self::Texel),
            ("vec2", "resolution" | "u_resolution", None) => Some(Self::Resolution),
            ("float", "time" | "u_time", None) => Some(Self::Time),
            _ => None,
        }
    }
}

pub(super) struct Fragment {
    code: Code,
    /// Its first sampler.
    input: Option<String>,
    supplied: Vec<(String, Supplied)>,
    pub params: Vec<Param>,
}

impl Fragment {
    pub fn new(source: &Source, declared: &[Declaration]) -> Result<Self> {
        let uniforms = || declared.iter().filter(|it| it.kind == DeclarationKind::Uniform);
        let mut samplers = uniforms().filter(|it| it.type_name.contains("sampler"));
        for sampler in samplers.clone() {
            let (file, line, name) = (&source.name, sampler.line, &sampler.name);
            let is_plain = sampler.type_name == "sampler2D" && !sampler.is_array;
            ensure!(is_plain, Shader, "{file}:{line}: `{name}` must be a single `sampler2D`");
        }
        let input = samplers.next().map(|sampler| sampler.name.clone());
        let supplied: Vec<_> =
            uniforms().filter_map(|it| Some((it.name.clone(), Supplied::of(it)?))).collect();

        let mut params = uniforms::params(declared);
        params.retain(|param| Some(param.name()) != input.as_deref());
        for param in
            params.iter_mut().filter(|it| supplied.iter().any(|(name, _)| *name == it.name))
        {
            param.default = None;
        }
        let ported = Ported::fragment(source);
        ensure!(
            !ported.outputs.is_empty() || mentions(&source.text, &["gl_FragColor", "gl_FragData"]),
            Shader,
            "{}: `main` needs a workgroup size, or else `gl_FragColor` or an `out` colour to write",
            source.name
        );
        let code = raster::code(Vec::new(), &ported, interpolation(&ported)?, Origin::BottomLeft);
        Ok(Self { code, input, supplied, params })
    }

    pub fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let mut code = self.code.clone();
        let size = graph.desc(input).size();
        let size = [size.width, size.height].map(f64::from);
        for (name, supplied) in self.supplied.iter().filter(|it| graph.step.value(&it.0).is_none())
        {
            code = match supplied {
                Supplied::Texel => code.vector(name.clone(), size.map(f64::recip)),
                Supplied::Resolution => code.vector(name.clone(), size),
                Supplied::Time => code.clock(name.clone(), Uniform::Time),
            };
        }
        let mut code = uniforms::bind(graph, &self.params, code, Origin::BottomLeft, ported_name)?;
        Ok(graph.under_alpha(Alpha::Straight, input, |graph, input| {
            if let Some(name) = &self.input {
                let texture = graph.plain(input, Origin::BottomLeft);
                code = code.image(ported_name(name), texture, ImageUse::Sampler { linear: true });
            }
            let desc = graph.desc(input).with_grey(false);
            raster::draw(graph, desc, code)
        }))
    }
}

/// What a vertex shader that only passes things on would give: the coordinate, and white.
fn interpolation(fragment: &Ported) -> Result<Source> {
    let mut body = String::new();
    let mut varyings = fragment.varyings.clone();
    varyings.sort_by_key(|varying| varying.line);
    let mut has_coordinate = false;
    for Declaration { name, type_name, is_array, line, .. } in &varyings {
        let is_colour = name.to_lowercase().contains("colo");
        ensure!(
            matches!(type_name.as_str(), "vec2" | "vec3" | "vec4")
                && !is_array
                && (is_colour || !has_coordinate),
            Shader,
            "{}:{line}: `{name}` needs a vertex shader; only one coordinate and a colour are given",
            fragment.source.name
        );
        has_coordinate |= !is_colour;
        let value = if is_colour { "1.0" } else { "tf_tex_coord[0]" };
        body += &format!("{name} = {type_name}({value});\n");
    }
    Ok(Source::generated(format!("void tf_interpolate(vec2 tf_uv) {{\n{body}}}")))
}
