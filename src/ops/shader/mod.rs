//! The user's own GLSL.

mod compute;
mod fragment;
mod hooks;
mod isf;
mod raster;
mod shadertoy;
pub(crate) mod uniforms;
mod whole;

use std::path::PathBuf;

use self::compute::Compute;
use self::fragment::Fragment;
use self::hooks::Hooks;
use self::isf::Isf;
use self::shadertoy::Shadertoy;
use super::declare::{
    Emit, Emitter, File, OnData, OptionalFileText, Param, Step, TextFile, Value, op,
};
use crate::error::Result;
use crate::ir::{Border, ImageId, Source};
use crate::shader::{declarations, defines, mentions, sets_group_size};

op! {
    /// Your own GLSL: a function, a stencil, a compute or fragment shader, ISF, mpv hooks or Shadertoy.
    ///
    /// Its scalar and vector uniforms are further parameters, and an initialiser is the default.
    /// So are the inputs of an ISF file and the `PARAM`s of mpv hooks. Hooks also take `scale`, or
    /// `width` and `height`, for the size of their output.
    Shader("shader", keeps_size) {
        /// The file, unless `glsl` is given.
        path: File = File::default();
        /// How far from a pixel it reads: a stencil's radius, or what lets a `pixel` function be tiled.
        halo: Option<u32> = None => within(0, 65_000);
        /// What a stencil, `tf_load` and `tf_sample` find beyond the edge.
        border: Border = Border::Clamp;
        /// The shader itself, in place of a file.
        glsl: OptionalFileText = None;
    }
}

impl Shader {
    /// The op with this text in place of a file, and defaults otherwise.
    pub fn from_glsl(text: &str) -> Self {
        Self::default().glsl(text)
    }

    /// Gives a value to one of the shader's uniforms.
    pub fn set(self, uniform: &str, value: impl Into<Value>) -> Step {
        Step::from(self).set(uniform, value)
    }
}

/// A file, by what its text shows it to be.
enum UserShader {
    Compute(Compute),
    Fragment(Fragment),
    Isf(Box<Isf>),
    Hooks(Hooks),
    Shadertoy(Shadertoy),
}

impl UserShader {
    fn parse(source: Source) -> Result<Self> {
        if let Some(isf) = Isf::parse(&source) {
            return Ok(Self::Isf(Box::new(isf?)));
        }
        if let Some(hooks) = Hooks::parse(&source) {
            return hooks.map(Self::Hooks);
        }
        let declared = declarations(&source.text);
        let computes = sets_group_size(&source.text) || mentions(&source.text, &["imageStore"]);
        if defines(&declared, "main") && !computes {
            return Fragment::new(&source, &declared).map(Self::Fragment);
        }
        if defines(&declared, shadertoy::ENTRY) && !Compute::has_entry(&source) {
            return Ok(Self::Shadertoy(Shadertoy::new(&source, &declared)));
        }
        Compute::new(source, &declared).map(Self::Compute)
    }
}

impl Emit for Shader {
    const DATA: OnData = OnData::UpToFour;

    fn file_params(file: &TextFile) -> Result<Vec<Param>> {
        Ok(match file.parsed(UserShader::parse)? {
            UserShader::Compute(shader) => shader.params.clone(),
            UserShader::Fragment(shader) => shader.params.clone(),
            UserShader::Isf(shader) => shader.params.clone(),
            UserShader::Hooks(shader) => shader.params(),
            UserShader::Shadertoy(shader) => shader.params(),
        })
    }

    fn companions(file: &TextFile) -> Vec<PathBuf> {
        match file.parsed(UserShader::parse) {
            Ok(UserShader::Isf(shader)) => shader.companions(),
            _ => Vec::new(),
        }
    }

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let shader = graph.file()?.parsed(UserShader::parse)?;
        if !matches!(shader, UserShader::Compute(_)) {
            OnData::Refused.check(graph.input.layout())?;
        }
        match shader {
            UserShader::Compute(shader) => shader.emit(self, graph, input),
            UserShader::Fragment(shader) => shader.emit(graph, input),
            UserShader::Isf(shader) => shader.emit(graph, input),
            UserShader::Hooks(shader) => shader.emit(graph, input),
            UserShader::Shadertoy(shader) => shader.emit(graph, input),
        }
    }
}
