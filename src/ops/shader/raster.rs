//! Runs a fragment shader over a whole image, as a gather.

use crate::ir::{Border, Code, Graph, ImageId, Reach, Source, glsl};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout, Origin, Size};
use crate::shader::{Ported, mentions};

/// The gather that runs `fragment`. What stands `before` or `after` it defines `tf_interpolate`.
/// Fragments are counted from `origin`.
pub(super) fn code(before: Vec<Source>, fragment: &Ported, after: Source, origin: Origin) -> Code {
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
        .flag("TF_IS_TOP_DOWN", origin == Origin::TopLeft)
}

/// Records a gather that reads only the images that `code` binds.
pub(super) fn draw(graph: &mut Graph, desc: ImageDesc, code: Code) -> ImageId {
    graph.gather(None, desc, Reach::Anywhere, Border::Clamp, code)
}

/// An image as a fragment shader samples it.
pub(super) fn texture_desc(size: Size, depth: Depth) -> ImageDesc {
    ImageDesc::new(size, Layout::Rgba, depth)
        .with_alpha(Alpha::Straight)
        .with_origin(Origin::BottomLeft)
}

/// What stands in for an image that was not given.
pub(super) fn filled(graph: &mut Graph, size: Size, level: f64) -> ImageId {
    let code = Code::new(glsl!("ops/fragment/fill.glsl")).uniform("level", level);
    draw(graph, texture_desc(size, Depth::U8), code)
}

/// `image` at the size of `to`.
pub(super) fn stretched(graph: &mut Graph, image: ImageId, to: ImageDesc) -> ImageId {
    let from = graph.desc(image).size();
    if from == to.size() {
        image
    } else {
        resampled(graph, image, to, ratio(from, to.size()), [0.0; 2])
    }
}

/// Bilinear. A place in the result, times `stride`, plus `start`, is one in `image`.
pub(super) fn resampled(
    graph: &mut Graph,
    image: ImageId,
    to: ImageDesc,
    stride: [f64; 2],
    start: [f64; 2],
) -> ImageId {
    let code = Code::new(glsl!("ops/fragment/stretch.glsl"))
        .vector("stride", stride)
        .vector("start", start);
    graph.gather(Some(image), to, Reach::Anywhere, Border::Clamp, code)
}

/// On each axis, how many times `a` is `b`.
pub(super) fn ratio(a: Size, b: Size) -> [f64; 2] {
    [(a.width, b.width), (a.height, b.height)].map(|(a, b)| f64::from(a) / f64::from(b))
}
