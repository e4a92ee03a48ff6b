//! The user's own GLSL.

pub(crate) mod uniforms;

use super::declare::{Emit, Emitter, File, Param, TextFile, Value, op};
use crate::Step;
use crate::error::{Result, error};
use crate::pass::{
    Access, Border, Code, Command, Groups, ImageId, ImageUse, Kernel, Reach, Source, glsl,
};
use crate::pixels::{Alpha, Origin};
use crate::shader::{DeclarationKind, declarations, mentions};

op! {
    /// Your own GLSL: a `color` function, a `pixel` function or a whole compute shader.
    ///
    /// Its scalar and vector uniforms are further parameters, and an initialiser is the default.
    Shader("shader", keeps_size) {
        /// The file.
        path: File = File::default();
        /// How far from a pixel it reads, which lets a `pixel` function be tiled.
        halo: Option<u32> = None => within(0, 65_000);
        /// What `tf_load` and `tf_sample` find beyond the edge.
        border: Border = Border::Clamp;
    }
}

impl Shader {
    /// Gives a value to one of the shader's uniforms.
    pub fn set(self, uniform: &str, value: impl Into<Value>) -> Step {
        Step::from(self).set(uniform, value)
    }
}

enum Kind {
    Color,
    Pixel { reads_input: bool, has_feedback: bool },
    Whole,
}

struct UserShader {
    source: Source,
    kind: Kind,
    params: Vec<Param>,
}

impl UserShader {
    fn parse(source: Source) -> Result<Self> {
        let declared = declarations(&source.text);
        let defines = |name: &str| {
            declared.iter().any(|it| it.kind == DeclarationKind::Function && it.name == name)
        };
        let kind = if defines("main") {
            Kind::Whole
        } else if defines("pixel") {
            Kind::Pixel {
                reads_input: mentions(&source.text, &["tf_load", "tf_sample"]),
                has_feedback: mentions(&source.text, &["tf_previous"]),
            }
        } else if defines("color") {
            Kind::Color
        } else {
            let wanted = "`vec4 color(vec4 c)`, `vec4 pixel(ivec2 p)` or `void main()`";
            return Err(error!(Shader, "{}: a shader must define {wanted}", source.name));
        };
        Ok(Self { source, kind, params: uniforms::params(&declared) })
    }
}

impl Emit for Shader {
    fn file_params(file: &TextFile) -> Result<Vec<Param>> {
        Ok(file.parsed(UserShader::parse)?.params.clone())
    }

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let shader = graph.file()?.parsed(UserShader::parse)?;
        let code = uniforms::bind(graph, &shader.params, Code::new(shader.source.clone()))?;
        Ok(graph.under_alpha(Alpha::Straight, input, |graph, input| {
            // Whether the result is grey is for the shader to say.
            let desc = graph.desc(input).with_grey(false);
            match shader.kind {
                Kind::Color => graph.point_as(input, desc, code),
                Kind::Pixel { reads_input, has_feedback: false } => {
                    let reach = self.halo.map_or(Reach::Anywhere, Reach::halo);
                    graph.gather(reads_input.then_some(input), desc, reach, self.border, code)
                }
                Kind::Pixel { reads_input, has_feedback: true } => {
                    let (previous, next) = graph.history(desc);
                    let mut code = code.image("tf_history", previous, ImageUse::Load);
                    code.sources.insert(0, glsl!("ops/previous_frame.glsl"));
                    let code = code.border(self.border, desc);
                    let input = reads_input.then_some(input);
                    let frame = graph.gather(input, desc, Reach::Anywhere, self.border, code);
                    graph.point_into(frame, next, Code::default());
                    next
                }
                Kind::Whole => {
                    let (input, output) = (graph.plain(input, Origin::TopLeft), graph.image(desc));
                    let code = code.image("", input, ImageUse::Unit(0, Access::Read)).image(
                        "",
                        output,
                        ImageUse::Unit(1, Access::ReadWrite),
                    );
                    let kernel = Kernel { code, verbatim: true };
                    graph.command(Command::Dispatch(kernel, Groups::Covering(desc.size())));
                    output
                }
            }
        }))
    }
}
