//! An image's measurements and shapes, as tuples that the package gives names to.

use pyo3::prelude::*;

use super::image::GpuImage;
use crate::measure::{Region, RegionOptions};
use crate::ops::Corners;
use crate::shapes::{Shape, ShapeOptions, Template};
use crate::{Image, Rect};

#[pyfunction]
pub fn stats(py: Python, image: &GpuImage) -> PyResult<Vec<[f64; 4]>> {
    let all = image.held.device.call(py, |engine| engine.get::<Image>(&image.held).stats())?;
    Ok(all.iter().map(|it| [it.min(), it.max(), it.mean(), it.deviation()]).collect())
}

#[pyfunction]
pub fn histogram(py: Python, image: &GpuImage, bins: usize) -> PyResult<Vec<Vec<u64>>> {
    image.held.device.call(py, |engine| engine.get::<Image>(&image.held).histogram(bins))
}

type Bounds = (i32, i32, u32, u32);
type RegionFields = (u64, Bounds, (f64, f64), f64, [f64; 4], [f64; 7], Outline, Option<u32>);
/// The perimeter, the axes and the orientation.
type Outline = (Option<f64>, (f64, f64), f64);
type ShapeFields = (String, Bounds, (f64, f64), f64, Option<f64>, Option<f64>, Vec<(f64, f64)>);

fn bounds(Rect { x, y, width, height }: Rect) -> Bounds {
    (x, y, width, height)
}

/// Both images are on one device.
#[pyfunction]
pub fn regions(
    py: Python,
    mask: &GpuImage,
    original: &GpuImage,
    min_area: u64,
    labels: bool,
) -> PyResult<Vec<RegionFields>> {
    let fields = |it: &Region| {
        let outline = (it.perimeter(), it.axes().into(), it.orientation());
        let (place, center) = (bounds(it.bounds()), it.center().into());
        (it.area(), place, center, it.mean(), it.mean_rgba(), it.hu(), outline, it.label())
    };
    mask.held.device.call(py, |engine| {
        let original = engine.get(&original.held);
        let options = RegionOptions::default().min_area(min_area).original(original);
        let options = options.labels(labels).perimeters(true);
        Ok(engine.get::<Image>(&mask.held).regions(&options)?.iter().map(fields).collect())
    })
}

#[pyfunction]
pub fn corners(
    py: Python,
    image: &GpuImage,
    count: u32,
    spacing: f64,
    min_score: f64,
) -> PyResult<Vec<(u32, u32, f64)>> {
    let choices = Corners::new(count).spacing(spacing).min_score(min_score);
    let all =
        image.held.device.call(py, |engine| engine.get::<Image>(&image.held).corners(&choices))?;
    Ok(all.iter().map(|it| (it.place()[0], it.place()[1], it.score())).collect())
}

/// Both images are on one device.
#[pyfunction]
pub fn shapes(
    py: Python,
    image: &GpuImage,
    like: Option<&GpuImage>,
    min_size: Option<u32>,
    min_score: Option<f64>,
) -> PyResult<Vec<ShapeFields>> {
    let fields = |it: &Shape| {
        let kind = it.kind().to_string();
        let corners = it.corners().into_iter().map(Into::into).collect();
        (kind, bounds(it.bounds()), it.center().into(), it.score(), it.scale(), it.angle(), corners)
    };
    image.held.device.call(py, |engine| {
        let template = like.map(|like| Template::new(engine.get(&like.held))).transpose()?;
        let options = template.into_iter().fold(ShapeOptions::default(), ShapeOptions::like);
        let options = min_size.into_iter().fold(options, ShapeOptions::min_size);
        let options = min_score.into_iter().fold(options, ShapeOptions::min_score);
        Ok(engine.get::<Image>(&image.held).shapes(&options)?.iter().map(fields).collect())
    })
}
