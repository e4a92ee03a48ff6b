//! Marks shapes on a picture.

use super::{Shape, ShapeKind};
use crate::engine::{Image, Recording};
use crate::error::Result;
use crate::ir::{Access, Code, GROUP_SIZE, Groups, ImageUse, glsl};
use crate::pixels::{Layout, Origin};

const INKS: [(ShapeKind, [f32; 3]); 5] = [
    (ShapeKind::Circle, [0.0, 1.0, 0.0]),
    (ShapeKind::Triangle, [1.0, 0.0, 1.0]),
    (ShapeKind::Rectangle, [0.0, 1.0, 1.0]),
    (ShapeKind::Octagon, [1.0, 1.0, 0.0]),
    (ShapeKind::Match, [0.0, 1.0, 0.0]),
];
/// Few enough for the least storage block that OpenGL 4.3 guarantees.
const DOTS_A_DISPATCH: usize = 1 << 20;

impl Image {
    /// A copy in colour with the outlines of `shapes` drawn on it: circles and matches green,
    /// triangles magenta, rectangles cyan and octagons yellow.
    pub fn draw_shapes(&self, shapes: &[Shape]) -> Result<Image> {
        let (gpu, desc) = (&self.gpu, self.desc());
        let layout = if desc.has_coverage() { Layout::Rgba } else { Layout::Rgb };
        let marked = gpu.undefined_image(desc.with_layout(layout).with_origin(Origin::TopLeft))?;
        let mut work = Recording::new(gpu, "draw shapes");
        let (input, output) = (work.image(self)?, work.image(&marked)?);
        let graph = &mut work.graph;
        graph.convert_into(input, output);

        let radius = 1 + desc.size().width.max(desc.size().height) / 1000;
        for (kind, ink) in INKS {
            let outlines =
                shapes.iter().filter(|shape| shape.kind() == kind).flat_map(|shape| &shape.outline);
            let places: Vec<[f32; 2]> = outlines.map(|point| [point.x, point.y]).collect();
            for places in places.chunks(DOTS_A_DISPATCH) {
                let count = places.len() as u32;
                let code = Code::new(glsl!("shapes/dots.glsl"))
                    .uniform("count", count)
                    .uniform("radius", radius)
                    .vector("ink", ink)
                    .storage("Places", graph.constant(places), Access::Read)
                    .image("picture", output, ImageUse::Store);
                graph.dispatch(code, Groups::Count([count.div_ceil(GROUP_SIZE), 1, 1]));
            }
        }
        work.run()?;
        Ok(marked.with_metadata_of(self))
    }
}
