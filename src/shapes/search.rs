//! What to look for, and the steps from a picture to its shapes.

use std::{panic, thread};

use super::edges::EdgeMap;
use super::{Shape, Template, extract, matches, signs};
use crate::engine::Image;
use crate::error::{Result, ensure, error};

const MIN_SIZE: u32 = 16;
const MIN_SIGN_SCORE: f32 = 0.78;

/// What [`Image::shapes`] looks for. By default that is circles, triangles, rectangles and octagons.
///
/// ```no_run
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// # let image = gpu.open("assets/scene.jpg")?;
/// let large = image.shapes(&shapes::ShapeOptions::default().min_size(40).min_score(0.8))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ShapeOptions {
    template: Option<Template>,
    min_size: Option<u32>,
    min_score: Option<f64>,
}

impl ShapeOptions {
    /// Looks for this outline instead, at any rotation and from half to twice its size.
    #[must_use]
    pub fn like(self, template: Template) -> Self {
        Self { template: Some(template), ..self }
    }

    /// Leaves out shapes whose box is less than this both wide and high. Unless given, 16.
    #[must_use]
    pub fn min_size(self, pixels: u32) -> Self {
        Self { min_size: Some(pixels), ..self }
    }

    /// Leaves out shapes that score less, from 0 to 1. Unless given, 0.78; with a template,
    /// from 0.33 for an intricate outline to 0.6 for a plain one.
    #[must_use]
    pub fn min_score(self, score: f64) -> Self {
        Self { min_score: Some(score), ..self }
    }
}

impl Image {
    /// The shapes in this photo or edge picture, each once and best first. It waits for the GPU.
    pub fn shapes(&self, options: &ShapeOptions) -> Result<Vec<Shape>> {
        if let Some(score) = options.min_score {
            ensure!(
                (0.0..=1.0).contains(&score),
                Argument,
                "the least score must be from 0 to 1, not {score}"
            );
        }
        let (levels, min_score) = (levels(self)?, options.min_score.map(|score| score as f32));
        let mut shapes: Vec<Shape> = match &options.template {
            None => {
                let candidates = in_parallel(&levels, signs::candidates).concat();
                let found = signs::select(candidates, min_score.unwrap_or(MIN_SIGN_SCORE));
                found.into_iter().filter_map(Shape::from_sign).collect()
            }
            Some(template) => {
                let candidates = in_parallel(matches::OCTAVES, |scale| {
                    matches::candidates(template, &levels, scale)
                });
                let min_score = min_score.unwrap_or(matches::default_min_score(template));
                let found = matches::select(candidates.concat(), min_score);
                found.into_iter().map(|found| Shape::from_match(found, template)).collect()
            }
        };
        shapes.retain(|shape| {
            let bounds = shape.bounds();
            bounds.width.max(bounds.height) >= options.min_size.unwrap_or(MIN_SIZE)
        });
        Ok(shapes)
    }
}

impl Template {
    /// The outline in a silhouette or an edge picture, light on dark, dark on light or cut out by alpha.
    pub fn new(image: &Image) -> Result<Self> {
        Self::from_edges(&levels(image)?).ok_or_else(|| {
            error!(
                Argument,
                "the template shows no outline; it needs a silhouette or an edge picture"
            )
        })
    }
}

/// The edges at full size, half size and so on.
fn levels(image: &Image) -> Result<Vec<EdgeMap>> {
    let levels = extract::edge_points(image)?.into_iter().zip(0..);
    Ok(in_parallel(levels, |((points, size), halvings)| {
        EdgeMap::new(points, size, 2f32.powi(halvings))
    }))
}

/// The result for each of a few items, in their order.
fn in_parallel<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    thread::scope(|scope| {
        let threads: Vec<_> = items.into_iter().map(|item| scope.spawn(|| work(item))).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect()
    })
}
