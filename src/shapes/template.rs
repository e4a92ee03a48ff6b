//! The outline that a silhouette or an edge picture shows.

use super::edges::EdgeMap;
use super::geometry::{Tangent, Vec2};

/// The points that a pose is fitted and scored with.
const SAMPLES: usize = 256;
/// The points that vote for a pose; one bit each in a `u64`.
pub(super) const VOTERS: usize = 64;
/// The outline is traced in the coarsest level where its radius is at least this.
const TRACING_RADIUS: f32 = 180.0;
const FEWEST_POINTS: usize = 32;

/// An outline to look for. It keeps nothing on the GPU, and serves any number of searches.
///
/// ```no_run
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// # let image = gpu.open("assets/scene.jpg")?;
/// let arrow = shapes::Template::new(&gpu.open("arrow.png")?)?;
/// let arrows = image.shapes(&shapes::ShapeOptions::default().like(arrow))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Template {
    /// In the template picture's pixels. All else is in radii, from the middle of the outline's box.
    pub(super) radius: f32,
    /// The length of the outline.
    pub(super) length: f32,
    pub(super) points: Vec<Vec2>,
    /// Evenly spaced, in their order along the outline.
    pub(super) samples: Vec<Tangent>,
    /// Each sample's share of the score. Thin parts such as legs have much outline for their
    /// area, and would otherwise outweigh the body.
    pub(super) weights: Vec<f32>,
    pub(super) voters: Vec<Tangent>,
}

impl Template {
    /// The outline that the edges of a template picture make, if they make one.
    pub(super) fn from_edges(levels: &[EdgeMap]) -> Option<Self> {
        let points: Vec<Vec2> = trace(&levels[0]).iter().map(|point| point.at).collect();
        let [low, high] = Vec2::bounds(points.iter().copied());
        let middle = (low + high) / 2.0;
        let radius = points.iter().map(|&point| (point - middle).length()).reduce(f32::max)?;
        let centred = |point: Vec2| (point - middle) / radius;

        let edges = EdgeMap::coarsest(levels, radius, TRACING_RADIUS);
        let traced: Vec<_> =
            trace(edges).iter().map(|&point| Tangent { at: centred(point.at), ..point }).collect();
        if traced.len() < FEWEST_POINTS {
            return None;
        }
        let count = SAMPLES.min(traced.len());
        let samples: Vec<_> =
            (0..count).map(|index| smoothed(&traced, index * traced.len() / count)).collect();
        let weights = weights(&samples);
        Some(Self {
            radius,
            // Edge points are a pixel apart along the axes, and further between them.
            length: 1.1 * traced.len() as f32 * edges.zoom / radius,
            points: points.into_iter().map(centred).collect(),
            voters: voters(&samples, &weights),
            samples,
            weights,
        })
    }
}

/// The clear edges, in the picture's pixels. If nearly all come in close pairs, they are the two
/// sides of a drawn line, and its middle is the outline.
fn trace(edges: &EdgeMap) -> Vec<Tangent> {
    let faintest = 0.25 * edges.chains().flatten().map(|edge| edge.strength).fold(0.0, f32::max);
    let clear = edges.chains().flatten().filter(|edge| edge.strength > faintest);
    let mut points: Vec<_> = clear.map(|edge| Tangent { at: edge.at, along: edge.along }).collect();

    let widest_line = 4 + edges.size.width.max(edges.size.height) / 100;
    let across_line = |&point: &Tangent| {
        let steps = (2..=widest_line).flat_map(|step| [step as f32, -(step as f32)]);
        let probes = steps.map(|step| Tangent { at: point.at + point.normal() * step, ..point });
        let mut twins = probes.filter_map(|probe| edges.beside(probe, 0.6, 0.8));
        Some((point, twins.find(|(twin, _)| twin.strength > faintest)?.0.at - point.at))
    };
    let lines: Vec<_> = points.iter().filter_map(across_line).collect();
    if 4 * lines.len() >= 3 * points.len() {
        let one_side = lines.into_iter().filter(|(_, across)| across.x + across.y > 0.0);
        points = one_side
            .map(|(point, across)| Tangent { at: point.at + across / 2.0, ..point })
            .collect();
    }
    points.into_iter().map(|point| Tangent { at: point.at * edges.zoom, ..point }).collect()
}

/// The point at `index`, with the mean direction of its neighbours: a line of whole pixels is jagged.
fn smoothed(points: &[Tangent], index: usize) -> Tangent {
    let Tangent { at, along } = points[index];
    let neighbours = &points[index.saturating_sub(3)..points.len().min(index + 4)];
    let near = neighbours.iter().filter(|point| (point.at - at).length() < 0.03);
    Tangent { at, along: near.map(|point| point.along.aligned_with(along)).sum::<Vec2>().unit() }
}

fn weights(samples: &[Tangent]) -> Vec<f32> {
    let crowd = |point: &Tangent| {
        samples.iter().filter(|other| (other.at - point.at).length() < 0.2).count()
    };
    let room: Vec<f32> = samples.iter().map(|point| 1.0 / crowd(point) as f32).collect();
    let total: f32 = room.iter().sum();
    room.iter().map(|room| room / total).collect()
}

/// Samples spread so that each stands for the same weight.
fn voters(samples: &[Tangent], weights: &[f32]) -> Vec<Tangent> {
    let (mut voters, mut due) = (Vec::new(), 0.0);
    for (&sample, weight) in samples.iter().zip(weights) {
        due += weight * VOTERS as f32;
        if due > voters.len() as f32 + 0.5 {
            voters.push(sample);
        }
    }
    voters
}
