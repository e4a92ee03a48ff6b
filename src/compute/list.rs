//! Between an image of one band and a list of its pixels that are not zero.

use super::{Array, each};
use crate::ir::{Access, Code, Command, Graph, Groups, ImageId, ImageUse, glsl};
use crate::pixels::ImageDesc;

/// A column, a row and a value.
pub(crate) type Point = [f32; 3];

/// Fills `list`, which has a count, in no order. The count may pass the capacity.
pub(crate) fn gather(graph: &mut Graph, image: ImageId, list: Array) {
    let count = list.count.expect("a list has a count");
    graph.command(Command::Fill(count, 0));
    let code = Code::new(glsl!("compute/list_gather.glsl"))
        .uniform("capacity", list.capacity)
        .image("image", image, ImageUse::Load)
        .storage("Count", count, Access::ReadWrite)
        .storage("Points", list.range, Access::Write);
    graph.dispatch(code, Groups::Covering(graph.desc(image).size()));
}

/// An image that is zero but for the pixels of `list`, which has a count.
pub(crate) fn scatter(graph: &mut Graph, list: Array, desc: ImageDesc) -> ImageId {
    let image = graph.image(desc);
    graph.clear(image);
    let code = Code::new(glsl!("compute/list_scatter.glsl"))
        .storage("Points", list.range, Access::Read)
        .image("image", image, ImageUse::Store);
    each::in_span(graph, code, list.count.expect("a list has a count"), 0, list.capacity);
    image
}
