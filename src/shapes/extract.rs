//! The work for each pixel, on the GPU: a picture's edge points at full size, half size and so on.

use super::edges::Edge;
use super::geometry::Vec2;
use crate::engine::Image;
use crate::error::Result;
use crate::exec::Slices;
use crate::gl::Texture;
use crate::pass::{Access, Code, Graph, Groups, ImageUse, Scalar, TexelFormat, glsl};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout, Size};

/// A picture is halved until a side is shorter than this.
const LEAST_SIDE_TO_HALVE: u32 = 96;
/// The weakest edge, in 8-bit levels a pixel. Each grade of strength is √2 times the one before.
const WEAKEST: f32 = 2.0;
const GRADES: usize = 16;
/// So many of the strongest grades are kept even where they crowd the picture, as in an edge picture.
const STRONG_GRADES: usize = 9;
/// The most points of one level: with weak grades among them, and at all.
const MOST_WITH_WEAK: u64 = 300_000;
const MOST_POINTS: u64 = 1 << 20;

const GRADIENT: TexelFormat = TexelFormat { channels: 2, scalar: Scalar::Real(Depth::F32) };

/// The edge points of each level, finest first and in no order, with the level's size.
pub(super) fn edge_points(image: &Image) -> Result<Vec<(Vec<Edge>, Size)>> {
    let size = image.desc().size();
    let mut levels = vec![(points_of(image)?, size)];
    if size.width.min(size.height) >= LEAST_SIDE_TO_HALVE {
        levels.extend(edge_points(&halved(image)?)?);
    }
    Ok(levels)
}

/// GLSL that defines `colour(p)` for `image`, which is the first external one.
fn colour(graph: &mut Graph, image: &Image) -> Code {
    let desc = image.desc();
    Code::new(glsl!("shapes/colour.glsl"))
        .flag("HAS_COVERAGE", desc.has_coverage())
        .flag("STRAIGHT", desc.alpha() == Alpha::Straight)
        .image("picture", graph.external_image(0, desc), ImageUse::Load)
}

fn halved(image: &Image) -> Result<Image> {
    let (gpu, Size { width, height }) = (&image.gpu, image.desc().size());
    let desc = ImageDesc::new(Size::new(width / 2, height / 2), Layout::Rgba, Depth::F16);
    let halved = gpu.undefined_image(desc.with_alpha(Alpha::Premultiplied))?;
    let mut graph = gpu.runtime.graph("halve");
    let output = graph.external_image(1, halved.desc());
    let code = colour(&mut graph, image).then(glsl!("shapes/halve.glsl"));
    graph.dispatch(code.image("halved", output, ImageUse::Store), Groups::Covering(desc.size()));
    gpu.runtime.run_once(&gpu.enter()?, graph, &Slices(&[&image.texture, &halved.texture], &[]))?;
    Ok(halved)
}

fn points_of(image: &Image) -> Result<Vec<Edge>> {
    let (gpu, size) = (&image.gpu, image.desc().size());
    let gradients = gpu.runtime.texture(&gpu.enter()?, size, GRADIENT)?;
    let mut graph = gpu.runtime.graph("gradient");
    let output = graph.external_image(1, gradient_desc(size));
    let code = colour(&mut graph, image).then(glsl!("shapes/gradient.glsl"));
    graph.dispatch(
        code.image("gradients", output, ImageUse::Texels(Access::Write)),
        Groups::Covering(size),
    );
    gpu.runtime.run_once(&gpu.enter()?, graph, &Slices(&[&image.texture, &gradients], &[]))?;

    // Whole grades are kept or dropped, so the order in which the GPU finds the points changes nothing.
    let mut counts = [0; GRADES];
    list(image, &gradients, &mut counts, 0)?;
    let (mut starts, room) = allot(counts, size);
    let edge = |[x, y, dx, dy]: [f32; 4]| {
        let gradient = Vec2::new(dx, dy);
        Edge {
            at: Vec2::new(x, y),
            along: gradient.unit().perpendicular(),
            strength: gradient.length(),
        }
    };
    Ok(list(image, &gradients, &mut starts, room)?.into_iter().map(edge).collect())
}

fn gradient_desc(size: Size) -> ImageDesc {
    ImageDesc::new(size, Layout::GreyAlpha, Depth::F32)
}

/// Where each grade starts in the list, strongest first, and how much of the list is kept. The
/// noisier the picture, the more weak grades fall off its end.
fn allot(counts: [u32; GRADES], size: Size) -> ([u32; GRADES], u32) {
    let most_with_weak = MOST_WITH_WEAK.min(2000 + size.area() / 8);
    let (mut starts, mut end, mut room) = ([0; GRADES], 0, 0);
    for (grade, count) in counts.into_iter().enumerate() {
        starts[grade] = end;
        end += count;
        if u64::from(end) <= if grade < STRONG_GRADES { MOST_POINTS } else { most_with_weak } {
            room = end;
        }
    }
    (starts, room)
}

/// Writes each grade's points from its cursor on, as far as there is room, and moves the cursors.
fn list(
    image: &Image,
    gradients: &Texture,
    cursors: &mut [u32; GRADES],
    room: u32,
) -> Result<Vec<[f32; 4]>> {
    let (runtime, gl) = (&image.gpu.runtime, image.gpu.enter()?);
    let mut points = vec![[0.0; 4]; room as usize];
    let [cursor_bytes, point_bytes] =
        [size_of_val(cursors), size_of_val(&points[..]).max(16)].map(|bytes| bytes as u64);
    let (cursor_buffer, point_buffer) =
        (runtime.buffer(&gl, cursor_bytes)?, runtime.buffer(&gl, point_bytes)?);
    gl.write_buffer(&cursor_buffer, 0, bytemuck::cast_slice(cursors));

    let mut graph = runtime.graph("edge points");
    let code = Code::new(glsl!("shapes/edges.glsl"))
        .constant("GRADES", GRADES)
        .uniform("room", room)
        .uniform("weakest", WEAKEST)
        .image(
            "gradients",
            graph.external_image(0, gradient_desc(gradients.size)),
            ImageUse::Texels(Access::Read),
        )
        .storage("Cursors", graph.external_buffer(0, cursor_bytes), Access::ReadWrite)
        .storage("Edges", graph.external_buffer(1, point_bytes), Access::Write);
    graph.dispatch(code, Groups::Covering(gradients.size));
    runtime.run_once(&gl, graph, &Slices(&[gradients], &[&cursor_buffer, &point_buffer]))?;
    gl.read_buffer(&cursor_buffer, 0, bytemuck::cast_slice_mut(cursors))?;
    gl.read_buffer(&point_buffer, 0, bytemuck::cast_slice_mut(&mut points))?;
    Ok(points)
}
