//! `HOOK` blocks: one pass, and the kernel that runs it.

use super::block::{Block, Place};
use super::expression::Expression;
use crate::error::Result;
use crate::ir::{
    Access, Code, Command, ComputeShader, Graph, ImageId, ImageUse, Source, TexelFormat, Uniform,
    glsl,
};
use crate::ops::shader::raster;
use crate::pixels::{ImageDesc, Origin, Size};
use crate::shader::{Ported, declarations, defines, ported_name, redirect_reads};

/// The stages that can be hooked, in the order in which they run.
const STAGES: [&str; 12] = [
    "RGB",
    "LUMA",
    "CHROMA",
    "CHROMA_SCALED",
    "NATIVE",
    "MAINPRESUB",
    "MAIN",
    "PREKERNEL",
    "POSTKERNEL",
    "SCALED",
    "PREOUTPUT",
    "OUTPUT",
];

/// The name of the texture that a pass hooks, whichever it is.
pub(super) const HOOKED: &str = "HOOKED";

/// What a pass does to the place of the picture in its texture.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Offset {
    /// Moves it by so many of the result's pixels.
    By([f64; 2]),
    /// Takes back what earlier passes moved it by.
    Align,
}

/// How a compute pass is dispatched.
#[derive(Clone, Copy)]
struct Workgroup {
    pixels: Size,
    invocations: Size,
}

pub(super) struct Pass {
    pub place: Place,
    pub stages: Vec<String>,
    pub binds: Vec<String>,
    /// Unless given, the result replaces the hooked texture.
    pub save: Option<String>,
    pub sides: [Option<Expression>; 2],
    pub when: Option<Expression>,
    pub offset: Offset,
    pub components: Option<usize>,
    workgroup: Option<Workgroup>,
    body: Ported,
}

impl Pass {
    /// `own_sampling` names the tables that `hooks/table.glsl` reads.
    pub fn parse(block: &Block, own_sampling: &[&str]) -> Result<Self> {
        block.allow("HOOK DESC BIND SAVE WIDTH HEIGHT WHEN OFFSET COMPONENTS COMPUTE")?;
        let hook = block.required("HOOK")?;
        let names = |key| block.all(key).map(|it| it.name()).collect::<Result<Vec<_>>>();
        let stages = names("HOOK")?;
        if !stages.iter().any(|stage| STAGES.contains(&stage.as_str())) {
            let (stage, known) = (hook.value, STAGES.join(", "));
            return Err(hook
                .place
                .mistake(format_args!("there is no {stage} stage, only {known}")));
        }
        let source = redirect_reads(&block.source(), own_sampling);
        if !defines(&declarations(&source.text), "hook") {
            return Err(hook.place.mistake("this pass defines no function `hook`"));
        }
        let offset = match block.get("OFFSET") {
            None => Offset::By([0.0; 2]),
            Some(offset) if offset.value == "ALIGN" => Offset::Align,
            Some(offset) => {
                let shift = offset.numbers(&[2], "two numbers, or ALIGN")?;
                Offset::By([shift[0], shift[1]])
            }
        };
        let workgroup = block.get("COMPUTE").map(|compute| {
            let sides: Vec<std::num::NonZeroU16> = compute.numbers(&[2, 4], "two or four sides")?;
            let size = |at: usize| Size::new(sides[at].get().into(), sides[at + 1].get().into());
            Ok(Workgroup { pixels: size(0), invocations: size(sides.len() - 2) })
        });
        let counts = [("1", 1), ("2", 2), ("3", 3), ("4", 4)];
        let expression = |key| block.get(key).map(Expression::parse).transpose();
        Ok(Self {
            place: hook.place.clone(),
            stages,
            binds: names("BIND")?,
            save: names("SAVE")?.pop().filter(|name| name != HOOKED),
            sides: [expression("WIDTH")?, expression("HEIGHT")?],
            when: expression("WHEN")?,
            offset,
            components: block.get("COMPONENTS").map(|it| it.choice(&counts)).transpose()?,
            workgroup: workgroup.transpose()?,
            body: Ported::fragment(&source),
        })
    }

    pub fn hooks(&self, stage: &str) -> bool {
        self.stages.iter().any(|it| it == stage)
    }

    /// Whether it hooks, binds or measures a texture of this name.
    pub fn uses(&self, texture: &str) -> bool {
        let measured =
            self.sides.iter().chain([&self.when]).flatten().flat_map(Expression::textures);
        let named = self.stages.iter().chain(&self.binds).map(String::as_str);
        named.chain(measured).any(|name| name == texture)
    }

    /// Records the pass. `arguments` binds what `header` declares.
    pub fn emit(
        &self,
        graph: &mut Graph,
        (header, arguments): (String, Code),
        desc: ImageDesc,
        components: usize,
    ) -> ImageId {
        let size = desc.size();
        let mut code = arguments
            .clock("frame", Uniform::FrameIndex)
            .vector("tf_result_size", [size.width, size.height]);
        let before = vec![
            glsl!("ops/hooks/globals.glsl"),
            glsl!("ops/hooks/table.glsl"),
            Source::generated(header),
        ];
        let Some(Workgroup { pixels, invocations }) = self.workgroup else {
            let main = glsl!("ops/hooks/fragment.glsl");
            let kernel = raster::code(before, &self.body, main, Origin::TopLeft);
            code.sources = kernel.sources;
            code.constants.extend(kernel.constants);
            return raster::draw(graph, desc, code.constant("TF_COMPONENTS", components));
        };
        let output = graph.scratch(desc, TexelFormat::RGBA32F);
        code.sources = [vec![glsl!("ops/hooks/compute.glsl")], before].concat();
        let initialisers = &self.body.initialisers;
        let main = format!(
            "void main() {{\ntf_start(ivec2(gl_GlobalInvocationID));\n{initialisers}hook(); }}"
        );
        let code = code
            .then(self.body.source.clone())
            .then(Source::generated(main))
            .constant_xy("TF_INVOCATIONS", invocations)
            .image("out_image", output, ImageUse::Declared(Access::Write));
        let kernel = ComputeShader { code, verbatim: true };
        graph.command(Command::Dispatch(kernel, size.div_ceil(pixels).into()));
        output
    }
}

/// A texture of the video, or one that a pass saved, as a pass sees it.
pub(super) struct Bound {
    pub image: ImageId,
    pub size: Size,
    /// In its own pixels, what is added to each place in it.
    pub shift: [f64; 2],
    /// Whether its pixels and the result's coincide, so that whole offsets need no filtering.
    pub is_aligned: bool,
}

impl Bound {
    /// Adds mpv's names for it to `header`, and their values to `code`.
    pub fn declare(&self, name: &str, header: &mut String, code: Code) -> Code {
        let name = ported_name(&format!("{name}_"));
        let template = glsl!("ops/hooks/bound.glsl").text.replace("NAME_", &name);
        *header += &template.replace("IS_ALIGNED", &self.is_aligned.to_string());
        let size = [self.size.width, self.size.height].map(f64::from);
        code.image(format!("{name}raw"), self.image, ImageUse::Sampler { linear: true })
            .vector(format!("{name}size"), size)
            .vector(format!("{name}pt"), size.map(f64::recip))
            .vector(format!("{name}off"), self.shift)
    }
}
