//! A whole compute shader, which runs unchanged between two fixed image units.

use crate::error::{Result, ensure};
use crate::ir::{
    Access, Code, Command, ComputeShader, Graph, Groups, ImageId, ImageUse, TexelFormat,
};
use crate::pixels::{ImageDesc, Origin};
use crate::shader::Declaration;

/// Refuses what would otherwise give black, or reach a host's buffers, with no error.
pub(super) fn check_bindings(file: &str, declared: &[Declaration]) -> Result<()> {
    let mut writes_result = false;
    for declaration in declared {
        let Declaration { name, type_name, qualifiers, line, .. } = declaration;
        let is_block = declaration.is_block();
        ensure!(!is_block, Shader, "{file}:{line}: a pipeline has no buffer to bind to `{name}`");
        let binding = qualifiers.windows(3).find(|it| it[0] == "binding").map(|it| it[2].parse());
        // A binding that is not a literal may be either.
        if type_name == "image2D" && matches!(binding, Some(Ok(0_u32 | 1) | Err(_))) {
            let is_float = declaration.image_format().is_none_or(|it| it == "rgba32f");
            ensure!(is_float, Shader, "{file}:{line}: the format of `{name}` must be rgba32f");
            writes_result |=
                binding != Some(Ok(0)) && !qualifiers.iter().any(|it| it == "readonly");
        }
    }
    ensure!(
        writes_result,
        Shader,
        "{file}: a compute shader must write an image2D at `binding = 1`"
    );
    Ok(())
}

pub(super) fn emit(graph: &mut Graph, code: Code, input: ImageId, desc: ImageDesc) -> ImageId {
    let input = graph.plain(input, Origin::TopLeft);
    let output = graph.scratch(desc, TexelFormat::RGBA32F);
    // Many such shaders skip the edges, which must not show what the texture held before.
    graph.clear(output);
    let code = code.image("", input, ImageUse::Unit(0, Access::Read));
    let code = code.image("", output, ImageUse::Unit(1, Access::ReadWrite));
    graph.command(Command::Dispatch(
        ComputeShader { code, verbatim: true },
        Groups::Covering(desc.size()),
    ));
    output
}
