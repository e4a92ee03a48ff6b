//! Runs a fragment shader over a whole image, as a gather.

use crate::ir::{Border, Code, Graph, ImageId, Reach, Source, glsl};
use crate::pixels::ImageDesc;
use crate::shader::{Ported, mentions};

/// The gather that runs `fragment`. What stands `before` or `after` it defines `tf_interpolate`.
pub(super) fn code(before: Vec<Source>, fragment: &Ported, after: Source) -> Code {
    let uses = |names: &[&str]| mentions(&fragment.source.text, names);
    let has_derivatives = uses(&["tf_dFdx", "tf_dFdy", "tf_fwidth"]);
    let colour = match fragment.outputs.first().filter(|_| !uses(&["tf_frag_data"])) {
        Some(output) if output.type_name == "vec3" => format!("vec4({}, 1.0)", output.name),
        Some(output) => format!("vec4({})", output.name),
        None => "tf_frag_data[0]".to_owned(),
    };
    let initialisers = &fragment.initialisers;
    let run = format!("vec4 tf_run_fragment() {{\n{initialisers}main(); return {colour}; }}");

    let mut code = Code::new(glsl!("ops/fragment/built_ins.glsl"));
    code.sources.extend(has_derivatives.then_some(glsl!("ops/fragment/derivatives.glsl")));
    code.sources.push(glsl!("ops/fragment/pixel.glsl"));
    code.sources.extend(before);
    code.sources.extend([fragment.source.clone(), after, Source::generated(run)]);
    code.flag("TF_HAS_DERIVATIVES", has_derivatives)
}

/// Records a gather that reads only the images that `code` binds.
pub(super) fn draw(graph: &mut Graph, desc: ImageDesc, code: Code) -> ImageId {
    graph.gather(None, desc, Reach::Anywhere, Border::Clamp, code)
}
