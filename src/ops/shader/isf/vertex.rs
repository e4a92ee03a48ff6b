//! The `.vs` file beside an ISF shader, which may compute varyings.

use std::path::Path;

use crate::error::{Result, error};
use crate::ir::Source;
use crate::ops::declare::read_text;
use crate::shader::{Ported, moves_geometry};

const PREFIX: &str = "tf_vertex_";

/// The vertex shader, and the function that runs it and hands its varyings to `fragment`.
pub(super) fn load(path: &Path, fragment: &Ported) -> Result<Option<(Source, String)>> {
    let name = path.display().to_string();
    if !path.exists() {
        let Some(varying) = fragment.varyings.first() else { return Ok(None) };
        let (file, line, varying) = (&fragment.source.name, varying.line, &varying.name);
        return Err(error!(
            Shader,
            "{file}:{line}: `{varying}` comes from {name}, which is missing"
        ));
    }
    let text = read_text(path)?;
    if let Some(line) = moves_geometry(&text) {
        let reason = "it moves geometry through `gl_Position`, which a compute shader cannot do";
        return Err(error!(Shader, "{name}:{line}: {reason}"));
    }
    let vertex = Ported::vertex(&Source { name: name.into(), text: text.into() }, PREFIX);
    let mut body = format!("{}{PREFIX}main();\n", vertex.initialisers);
    for varying in &fragment.varyings {
        let (to, from) = (&varying.name, format!("{PREFIX}{}", varying.name));
        let is_real = ["float", "vec", "mat"].iter().any(|it| varying.type_name.starts_with(it));
        if vertex.varyings.iter().any(|written| written.name == from) {
            body += &match (is_real, varying.is_array) {
                (true, true) => format!("TF_BLEND_ARRAY({to}, {from})\n"),
                (true, false) => format!("TF_BLEND({to}, {from})\n"),
                (false, _) => format!("{to} = {from};\n"),
            };
        }
    }
    let run = format!("void tf_run_vertex(bool tf_is_first, float tf_weight) {{\n{body}}}");
    Ok(Some((vertex.source, run)))
}
