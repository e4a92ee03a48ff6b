//! The work for each pixel, on the GPU: a picture's edge points at full size, half size and so on.

use super::edges::Edge;
use super::geometry::Vec2;
use crate::engine::{Image, Recording};
use crate::error::Result;
use crate::ir::{Access, Code, Groups, ImageUse, Source, glsl};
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

/// The edge points of each level, finest first and in no order, with the level's size.
pub(super) fn edge_points(image: &Image) -> Result<Vec<(Vec<Edge>, Size)>> {
    let size = image.desc().size();
    let mut levels = vec![(points_of(image)?, size)];
    if size.width.min(size.height) >= LEAST_SIDE_TO_HALVE {
        levels.extend(edge_points(&halved(image)?)?);
    }
    Ok(levels)
}

/// The image that `kernel` stores in `result`, from `image` as `colour(p)`.
fn draw(image: &Image, output: ImageDesc, kernel: Source) -> Result<Image> {
    let (desc, drawn) = (image.desc(), image.gpu.undefined_image(output)?);
    let mut work = Recording::new(&image.gpu, "edge picture");
    let code = Code::new(glsl!("shapes/colour.glsl"))
        .then(kernel)
        .flag("HAS_COVERAGE", desc.has_coverage())
        .flag("STRAIGHT", desc.alpha() == Alpha::Straight)
        .image("picture", work.image(image)?, ImageUse::Load)
        .image("result", work.image(&drawn)?, ImageUse::Texels(Access::Write));
    work.graph.dispatch(code, Groups::Covering(output.size()));
    work.run().map(|()| drawn)
}

fn halved(image: &Image) -> Result<Image> {
    let Size { width, height } = image.desc().size();
    let desc = ImageDesc::new(Size::new(width / 2, height / 2), Layout::Rgba, Depth::F16);
    draw(image, desc.with_alpha(Alpha::Premultiplied), glsl!("shapes/halve.glsl"))
}

fn points_of(image: &Image) -> Result<Vec<Edge>> {
    let size = image.desc().size();
    let pairs = ImageDesc::new(size, Layout::GreyAlpha, Depth::F32);
    let gradients = draw(image, pairs, glsl!("shapes/gradient.glsl"))?;

    // Whole grades are kept or dropped, so the order in which the GPU finds the points changes nothing.
    let mut counts = [0; GRADES];
    list(&gradients, &mut counts, 0)?;
    let (mut starts, room) = allot(counts, size);
    let edge = |[x, y, dx, dy]: [f32; 4]| {
        let gradient = Vec2::new(dx, dy);
        Edge {
            at: Vec2::new(x, y),
            along: gradient.unit().perpendicular(),
            strength: gradient.length(),
        }
    };
    Ok(list(&gradients, &mut starts, room)?.into_iter().map(edge).collect())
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
fn list(gradients: &Image, cursors: &mut [u32; GRADES], room: u32) -> Result<Vec<[f32; 4]>> {
    let gpu = &gradients.gpu;
    let (moving, points) = (gpu.buffer_from(cursors)?, gpu.undefined_buffer(room as usize)?);
    let mut work = Recording::new(gpu, "edge points");
    let code = Code::new(glsl!("shapes/edges.glsl"))
        .constant("GRADES", GRADES)
        .uniform("room", room)
        .uniform("weakest", WEAKEST)
        .image("gradients", work.image(gradients)?, ImageUse::Texels(Access::Read))
        .storage("Cursors", work.array(&moving)?.range, Access::ReadWrite)
        .storage("Edges", work.array(&points)?.range, Access::Write);
    work.graph.dispatch(code, Groups::Covering(gradients.desc().size()));
    work.run()?;
    moving.download_into(cursors)?;
    points.download()
}
