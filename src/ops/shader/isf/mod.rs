//! Files in the Interactive Shader Format: a fragment shader that a JSON comment describes.

mod date;
mod header;
mod images;
mod inputs;
mod passes;
mod vertex;

use std::path::{Path, PathBuf};

use header::Header;
use images::Import;

use super::raster;
use crate::error::{Error, Result, error};
use crate::ir::{Code, Source, Uniform, glsl};
use crate::ops::declare::Param;
use crate::pixels::Origin;
use crate::shader::{Ported, is_identifier, mentions, ported_name};

pub(super) struct Isf {
    source: Source,
    header: Header,
    imports: Vec<Import>,
    /// One program serves every pass.
    code: Code,
    pub params: Vec<Param>,
}

impl Isf {
    /// `None` if the file has no ISF header.
    pub fn parse(source: &Source) -> Option<Result<Self>> {
        Some(Header::parse(source)?.and_then(|header| Self::new(source, header)))
    }

    fn new(source: &Source, header: Header) -> Result<Self> {
        let folder = Path::new(&*source.name).parent().unwrap_or(Path::new(""));
        let imports = header.imported.entries().into_iter();
        let imports = imports.map(|(name, it)| Import::new(name, folder.join(it.path))).collect();
        let settable = header.inputs.iter().filter(|input| input.is_settable());
        let mut params: Vec<_> = settable.map(|input| input.param()).collect();
        params.extend(mentions(&source.text, &[date::NAME]).then(date::param));
        let isf = Self { source: source.clone(), header, imports, code: Code::default(), params };

        let fragment = Ported::fragment(source);
        let vertex = vertex::load(&isf.vertex_path(), &fragment)?;
        let has_vertex_shader = vertex.is_some();
        let mut before = vec![glsl!("ops/fragment/isf.glsl"), isf.declarations()?];
        let (vertex, blending) = vertex.unzip();
        before.extend(vertex);
        let blending = Source::generated(blending.unwrap_or_default());
        let code = raster::code(before, &fragment, blending, Origin::BottomLeft)
            .flag("TF_HAS_VERTEX_SHADER", has_vertex_shader)
            .clock("TIME", Uniform::Time)
            .clock("TIMEDELTA", Uniform::TimeDelta)
            .clock("FRAMEINDEX", Uniform::FrameIndex);
        Ok(Self { code, ..isf })
    }

    /// Its imported images, and its vertex shader if it has one.
    pub fn companions(&self) -> Vec<PathBuf> {
        let imports = self.imports.iter().map(|import| import.path.clone());
        imports.chain(Some(self.vertex_path()).filter(|path| path.exists())).collect()
    }

    fn vertex_path(&self) -> PathBuf {
        Path::new(&*self.source.name).with_extension("vs")
    }

    /// A uniform for each input, import and target.
    fn declarations(&self) -> Result<Source> {
        let inputs = self.header.inputs.iter().map(|input| (&*input.name, input.glsl_type()));
        let images = self.imports.iter().map(|import| &*import.name).chain(self.targets());
        let all: Vec<_> = inputs.chain(images.map(|name| (name, "sampler2D"))).collect();
        let mut text = String::new();
        for (index, &(name, glsl_type)) in all.iter().enumerate() {
            if !is_identifier(name) {
                return Err(self.mistake(name, "cannot name a GLSL variable"));
            }
            if all[..index].iter().any(|earlier| earlier.0 == name) {
                return Err(self.mistake(name, "names two things"));
            }
            let uniform = ported_name(name);
            text += &format!("uniform {glsl_type} {uniform};\n");
            if glsl_type == "sampler2D" {
                // The specification leaves these unnamed, but files use them.
                text += &format!("#define tf_{name}_imgSize IMG_SIZE({uniform})\n");
                text += &format!("#define tf_{name}_imgRect vec4(0.0, 0.0, IMG_SIZE({uniform}))\n");
            }
        }
        Ok(Source::generated(text))
    }

    /// The name of each target, once.
    fn targets(&self) -> Vec<&str> {
        let mut names: Vec<_> =
            self.header.passes.iter().filter_map(|it| it.target.as_deref()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// An error about a string of the header, at the line where it first stands.
    fn mistake(&self, string: &str, problem: impl std::fmt::Display) -> Error {
        let quoted = serde_json::Value::from(string).to_string();
        let line = self.source.text.lines().position(|it| it.contains(&quoted)).unwrap_or(0) + 1;
        error!(Shader, "{}:{line}: `{}` {problem}", self.source.name, string.escape_debug())
    }
}
