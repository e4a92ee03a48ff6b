//! A user's uniforms as parameters.

use crate::error::Result;
use crate::ir::{Code, ImageUse};
use crate::ops::declare::{Emitter, Field, Param, ParamKind, Value};
use crate::pixels::{Alpha, Origin};
use crate::shader::{Declaration, DeclarationKind};

/// More than any driver holds in plain uniforms.
const MOST_ELEMENTS: usize = 1 << 16;

pub(super) fn params(declared: &[Declaration]) -> Vec<Param> {
    let is_settable = |it: &&Declaration| {
        it.kind == DeclarationKind::Uniform
            && !it.name.starts_with("tf_")
            && !["path", "id"].contains(&it.name.as_str())
    };
    let param = |uniform: &Declaration| {
        let mut param = param_for(uniform)?;
        param.default = match param.kind {
            ParamKind::Name => Some(uniform.name.as_str().into()),
            _ => literal_default(uniform, &param),
        };
        let brackets =
            if uniform.is_array { format!("[{}]", uniform.length) } else { String::new() };
        Some(
            param.named(uniform.name.clone(), format!("`uniform {}{brackets}`", uniform.type_name)),
        )
    };
    declared.iter().filter(is_settable).filter_map(param).collect()
}

/// What a uniform takes. An array takes the numbers of all its elements, or of its first few.
pub(crate) fn param_for(uniform: &Declaration) -> Option<Param> {
    let element = param_of_type(&uniform.type_name)?;
    let element = match element.kind {
        _ if !uniform.is_array => return Some(element),
        ParamKind::Name => return None,
        ParamKind::Flag => param_of_type("bvec")?,
        _ => element,
    };
    let (width, length) = (*element.count.end(), uniform.length.parse().unwrap_or(MOST_ELEMENTS));
    Some(element.counting(width..=width * length.clamp(1, MOST_ELEMENTS)))
}

pub(super) fn param_of_type(type_name: &str) -> Option<Param> {
    let (family, count) = match type_name.strip_suffix(['2', '3', '4']) {
        Some(family) => (family, type_name[family.len()..].parse().ok()?),
        None => (type_name, 1),
    };
    Some(match family {
        "float" | "vec" => f64::param().counting(count..=count),
        "mat" => f64::param().counting(count * count..=count * count),
        "int" | "ivec" => u32::param().within(i32::MIN, i32::MAX).counting(count..=count),
        "uint" | "uvec" => u32::param().counting(count..=count),
        "bvec" => u32::param().within(0, 1).counting(count..=count),
        "bool" => bool::param(),
        "sampler2D" => Param::of_kind(ParamKind::Name),
        _ => return None,
    })
}

/// The default to show, where the initialiser is made of literals. The driver evaluates the real one.
fn literal_default(uniform: &Declaration, param: &Param) -> Option<Value> {
    let zero = if param.kind == ParamKind::Flag { "false" } else { "0" };
    let text = uniform.initialiser.as_deref().unwrap_or(zero);
    if param.kind == ParamKind::Flag {
        return param.check(&text.into()).ok();
    }
    let arguments = text.strip_prefix(&uniform.type_name).and_then(|it| it.split_once('('));
    let literals = arguments.and_then(|it| it.1.strip_suffix(')')).unwrap_or(text).split(',');
    let numbers = literals.map(|it| it.trim_end_matches(['f', 'F', 'u', 'U']).parse().ok());
    let numbers: Vec<f64> = numbers.collect::<Option<_>>()?;
    let fills_vector = numbers.len() == 1 && !uniform.type_name.starts_with("mat");
    let is_counted = uniform.length.parse::<usize>().is_ok();
    let count = if is_counted { param.count.end() } else { param.count.start() };
    let numbers = if fills_vector { numbers.repeat(*count) } else { numbers };
    param.check(&numbers.into()).ok()
}

/// Adds the step's values to `code`, and the images that its samplers name.
pub(super) fn bind(
    graph: &mut Emitter,
    params: &[Param],
    mut code: Code,
    origin: Origin,
    glsl_name: fn(&str) -> String,
) -> Result<Code> {
    for param in params {
        let name = glsl_name(&param.name);
        code = match (param.kind, graph.step.value(&param.name)) {
            (ParamKind::Name, value) => {
                let image = graph.named(value.and_then(Value::text).unwrap_or(&param.name))?;
                let image = graph.with_alpha(image, Alpha::Straight);
                let image = graph.plain(image, origin);
                code.image(name, image, ImageUse::Sampler { linear: true })
            }
            (ParamKind::Flag, Some(value)) => code.uniform(name, bool::from_value(value)),
            (_, Some(value)) if value.text().is_none() => {
                code.vector(name, value.numbers().iter().copied())
            }
            _ => code,
        };
    }
    Ok(code)
}
