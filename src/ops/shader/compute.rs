//! A `color` function, a `pixel` function, a stencil or a whole compute shader.

use super::{Shader, uniforms, whole};
use crate::error::{Result, ensure, error};
use crate::ir::{Code, ImageId, ImageUse, Reach, Source, Uniform, glsl};
use crate::ops::declare::{Emitter, Param};
use crate::pixels::{Alpha, Origin, Size};
use crate::shader::{Declaration, DeclarationKind, defines, mentions, without_comments};

/// A window of 63x63, as large as `convolve` takes.
const MOST_STENCIL_RADIUS: u32 = 31;

enum Kind {
    Color { has_variables: bool },
    Pixel { reads_input: bool, has_feedback: bool },
    Stencil,
    Whole,
}

pub(super) struct Compute {
    source: Source,
    kind: Kind,
    pub params: Vec<Param>,
}

impl Compute {
    /// Whether it has a function of the exact form that we call. Shadertoy's helpers often have
    /// those names with other parameters.
    pub fn has_entry(source: &Source) -> bool {
        let words = without_comments(&source.text).split_whitespace().collect::<String>();
        let words = words.replace("(const", "(").replace("(in", "(");
        ["vec4color(vec4", "vec4pixel(ivec2", "voidmain("].iter().any(|entry| words.contains(entry))
    }

    pub fn new(source: Source, declared: &[Declaration]) -> Result<Self> {
        let defines = |name| defines(declared, name);
        let kind = if defines("main") {
            whole::check_bindings(&source.name, declared)?;
            Kind::Whole
        } else if defines("pixel") {
            Kind::Pixel {
                reads_input: mentions(&source.text, &["tf_load", "tf_sample"]),
                has_feedback: mentions(&source.text, &["tf_previous"]),
            }
        } else if defines("color") {
            let is_variable = |it: &Declaration| {
                it.kind == DeclarationKind::Other
                    && it.initialiser.is_some()
                    && !it.qualifiers.iter().any(|word| word == "const")
            };
            Kind::Color { has_variables: declared.iter().any(is_variable) }
        } else if ["begin", "add", "end"].into_iter().all(defines) {
            Kind::Stencil
        } else {
            let wanted = "`vec4 color(vec4 c)`, `vec4 pixel(ivec2 p)`, `void main()`, \
                or a stencil's `begin`, `add` and `end`";
            return Err(error!(Shader, "{}: a shader must define {wanted}", source.name));
        };
        Ok(Self { source, kind, params: uniforms::params(declared) })
    }

    pub fn emit(&self, op: &Shader, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let radius = if matches!(self.kind, Kind::Stencil) { stencil_radius(op)? } else { 0 };
        let mut code = Code::new(self.source.clone());
        code.traits.loops = mentions(&self.source.text, &["for", "while"]);
        code.traits.is_positioned = mentions(&self.source.text, &["tf_position"]);
        // For a file that declares it itself.
        code.uniforms.push(("tf_time".into(), Uniform::Time));
        let code = uniforms::bind(graph, &self.params, code, Origin::TopLeft, str::to_owned)?;
        Ok(graph.under_alpha(Alpha::Straight, input, |graph, input| {
            // Whether the result is grey is for the shader to say.
            let desc = graph.desc(input).with_grey(false);
            match self.kind {
                Kind::Color { has_variables: false } => graph.point_as(input, desc, code),
                Kind::Color { has_variables: true } => {
                    let code = code.then(glsl!("ops/color_alone.glsl"));
                    graph.gather(Some(input), desc, Reach::halo(0), op.border, code)
                }
                Kind::Pixel { reads_input, has_feedback: false } => {
                    let reach = op.halo.map_or(Reach::Anywhere, Reach::halo);
                    graph.gather(reads_input.then_some(input), desc, reach, op.border, code)
                }
                Kind::Pixel { reads_input, has_feedback: true } => {
                    let (previous, next) = graph.history(desc);
                    let mut code = code.image("tf_history", previous, ImageUse::Load);
                    code.sources.insert(0, glsl!("ops/previous_frame.glsl"));
                    let code = code.border(op.border, desc);
                    let input = reads_input.then_some(input);
                    let frame = graph.gather(input, desc, Reach::Anywhere, op.border, code);
                    graph.point_into(frame, next, Code::default());
                    next
                }
                Kind::Stencil => {
                    let colour = graph.point_as(input, desc, Code::default());
                    let code = code.constant("tf_halo", radius);
                    graph.stencil(colour, Size::new(radius, radius), op.border, code)
                }
                Kind::Whole => whole::emit(graph, code, input, desc),
            }
        }))
    }
}

fn stencil_radius(op: &Shader) -> Result<u32> {
    let radius = op.halo.ok_or_else(|| error!(Pipeline, "a stencil needs `halo`, its radius"))?;
    ensure!(
        radius <= MOST_STENCIL_RADIUS,
        Pipeline,
        "a stencil's `halo` is at most {MOST_STENCIL_RADIUS}; a `pixel` function may read further"
    );
    Ok(radius)
}
