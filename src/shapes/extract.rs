//! The work for each pixel, on the GPU: a picture's edge points at full size, half size and so on.

use super::edges::Edge;
use super::geometry::Vec2;
use crate::engine::{Buffer, Image, Recording};
use crate::error::Result;
use crate::ir::{
    Access, BufferRange, Code, Command, Graph, Groups, ImageId, ImageUse, Source, TexelFormat, glsl,
};
use crate::ops::declare::OnData;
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
    OnData::Refused.check(image.desc().layout()).map_err(|refusal| refusal.within("shapes"))?;
    let halve = |&Size { width, height }: &Size| {
        (width.min(height) >= LEAST_SIDE_TO_HALVE).then_some(Size::new(width / 2, height / 2))
    };
    let sizes: Vec<_> = std::iter::successors(Some(image.desc().size()), halve).collect();
    let list = |size: &Size| image.gpu.undefined_buffer(size.area().min(MOST_POINTS) as usize);
    let lists = sizes.iter().map(list).collect::<Result<Vec<Buffer<[f32; 4]>>>>()?;

    let mut work = Recording::new(&image.gpu, "edge points");
    let (mut picture, lengths) = (work.image(image)?, work.graph.buffer(4 * sizes.len() as u64));
    for (level, (&size, list)) in (0..).zip(sizes.iter().zip(&lists)) {
        if level > 0 {
            let half =
                ImageDesc::new(size, Layout::Rgba, Depth::F16).with_alpha(Alpha::Premultiplied);
            picture = draw(&mut work.graph, picture, half, glsl!("shapes/halve.glsl"));
        }
        let points = work.array(list)?.range;
        find_points(&mut work.graph, picture, points, (lengths, level));
    }
    let levels = work.read_back::<u32>(lengths)?.into_iter().zip(lists).zip(sizes);
    let download = |((length, list), size): ((u32, Buffer<_>), Size)| {
        let mut points = vec![[0.0; 4]; length as usize];
        list.download_into(&mut points)?;
        Ok((points.into_iter().map(edge).collect(), size))
    };
    levels.map(download).collect()
}

fn edge([x, y, dx, dy]: [f32; 4]) -> Edge {
    let gradient = Vec2::new(dx, dy);
    Edge {
        at: Vec2::new(x, y),
        along: gradient.unit().perpendicular(),
        strength: gradient.length(),
    }
}

/// The image that `kernel` stores in `result`, from `picture` as `colour(p)`.
fn draw(graph: &mut Graph, picture: ImageId, output: ImageDesc, kernel: Source) -> ImageId {
    let (desc, drawn) = (graph.desc(picture), graph.scratch(output, TexelFormat::holding(output)));
    let code = Code::new(glsl!("shapes/colour.glsl"))
        .then(kernel)
        .flag("HAS_COVERAGE", desc.has_coverage())
        .flag("STRAIGHT", desc.alpha() == Alpha::Straight)
        .image("picture", picture, ImageUse::Load)
        .image("result", drawn, ImageUse::Texels(Access::Write));
    graph.dispatch(code, Groups::Covering(output.size()));
    drawn
}

/// Lists a picture's edge points, and puts their number in word `level` of `lengths`.
fn find_points(
    graph: &mut Graph,
    picture: ImageId,
    points: BufferRange,
    (lengths, level): (BufferRange, u32),
) {
    let size = graph.desc(picture).size();
    let pairs = ImageDesc::new(size, Layout::Bands(2), Depth::F32);
    let gradients = draw(graph, picture, pairs, glsl!("shapes/gradient.glsl"));
    let grades = graph.buffer(4 * (GRADES as u64 + 1));
    let with_grades = |file| {
        let code = Code::new(glsl!("shapes/grades.glsl")).then(file).constant("GRADES", GRADES);
        code.storage("Grades", grades, Access::ReadWrite)
    };
    let list = with_grades(glsl!("shapes/edges.glsl"))
        .uniform("weakest", WEAKEST)
        .image("gradients", gradients, ImageUse::Texels(Access::Read))
        .storage("Edges", points, Access::Write);
    let allot = with_grades(glsl!("shapes/allot.glsl"))
        .constant("STRONG_GRADES", STRONG_GRADES)
        .vector(
            "most",
            [MOST_POINTS, MOST_WITH_WEAK.min(2000 + size.area() / 8)].map(|it| it as u32),
        )
        .uniform("level", level)
        .storage("Lengths", lengths, Access::Write);
    graph.command(Command::Fill(grades, 0));
    graph.dispatch(list.clone(), Groups::Covering(size));
    graph.dispatch(allot, Groups::Count([1; 3]));
    graph.dispatch(list, Groups::Covering(size));
}
