//! Grey as OpenCV makes it, for the ops that are defined on grey.

use super::declare::Emitter;
use crate::compute::tally;
use crate::ir::{BufferRange, Code, Graph, ImageId, ImageUse, TexelFormat, glsl};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout};

/// GLSL that defines `float grey(vec4 c)`: in whole levels up to `full_scale`, or else unrounded.
pub(crate) fn grey(full_scale: Option<u32>) -> Code {
    Code::new(glsl!("ops/grey.glsl")).constant("FULL_SCALE", full_scale.unwrap_or(0))
}

/// The classifier for [`Components`](crate::compute::components::Components) of grey above 0.
pub(crate) fn foreground(graph: &Graph, image: ImageId) -> Code {
    let code = grey(graph.slot(image).format.full_scale()).then(glsl!("measure/foreground.glsl"));
    code.image("image", image, ImageUse::Load)
}

/// How many pixels have each grey level from 0 to `full_scale`.
pub(super) fn grey_histogram(graph: &mut Graph, image: ImageId, full_scale: u32) -> BufferRange {
    tally::histogram(graph, image, full_scale + 1, grey(Some(full_scale)), glsl!("tally/grey.glsl"))
}

/// One band of data as grey that spans its range. Bytes keep their levels, and colour stays.
/// With `keeps_steps`, whole numbers are 16-bit levels as far as they fit.
pub(super) fn spanned(graph: &mut Graph, image: ImageId, keeps_steps: bool) -> ImageId {
    let desc = graph.desc(image);
    match desc.depth() {
        _ if !desc.is_data() => image,
        Depth::U8 => graph.converted(image, desc.to_colour(Layout::Grey)),
        depth => {
            let least_span =
                if keeps_steps && depth.range().is_some() { "65535.0" } else { "1e-30" };
            let code = tally::extremes(graph, &[image]).then(glsl!("ops/span.glsl"));
            graph.point_as(
                image,
                desc.to_colour(Layout::Grey),
                code.constant("LEAST_SPAN", least_span),
            )
        }
    }
}

/// Runs `work` on the input as 8-bit grey. Its result gets the input's channels and alpha.
pub(super) fn on_grey_levels(
    graph: &mut Emitter,
    input: ImageId,
    work: impl FnOnce(&mut Graph, ImageId) -> ImageId,
) -> ImageId {
    on_levels(graph, input, Depth::U8, work)
}

/// Likewise at either depth. Data of that depth keeps its levels, and other data is spanned.
pub(super) fn on_levels(
    graph: &mut Emitter,
    input: ImageId,
    depth: Depth,
    work: impl FnOnce(&mut Graph, ImageId) -> ImageId,
) -> ImageId {
    let desc = graph.desc(input);
    let input = if desc.is_data() && desc.depth() == depth {
        graph.converted(input, desc.to_colour(Layout::Grey))
    } else {
        spanned(graph, input, false)
    };
    let convert = |_: &Graph, _| grey(depth.full_scale()).then(glsl!("ops/grey_levels.glsl"));
    on_converted(graph, input, depth, convert, work)
}

/// Likewise, where the per-pixel stage that `convert` gives makes the grey. An input that is
/// stored so is taken as it is.
pub(super) fn on_converted(
    graph: &mut Emitter,
    input: ImageId,
    depth: Depth,
    convert: impl FnOnce(&Graph, ImageId) -> Code,
    work: impl FnOnce(&mut Graph, ImageId) -> ImageId,
) -> ImageId {
    graph.under_alpha(Alpha::Straight, input, |graph, image| {
        let desc = graph.desc(image);
        let narrow = ImageDesc::new(desc.size(), Layout::Grey, depth);
        let format = TexelFormat::holding(narrow);
        let mut levels = image;
        if graph.slot(image).format != format {
            levels = graph.scratch(narrow, format);
            let code = convert(graph, image);
            graph.point_into(image, levels, code);
        }
        let result = work(graph, levels);
        let mut code = Code::default();
        if desc.layout().has_alpha() {
            code = code.then(glsl!("ops/keep_alpha.glsl")).image(
                "original",
                image,
                ImageUse::SamePixel,
            );
        }
        graph.point_as(result, desc, code)
    })
}
