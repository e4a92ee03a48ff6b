//! An image's measurements and shapes, as tuples that the package gives names to.

use pyo3::prelude::*;

use super::image::GpuImage;
use crate::measure::{Region, RegionOptions};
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
type RegionFields = (u64, Bounds, (f64, f64), f64, [f64; 4], [f64; 7]);
type ShapeFields = (String, Bounds, (f64, f64), f64, Option<f64>, Option<f64>);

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
) -> PyResult<Vec<RegionFields>> {
    let fields = |it: &Region| {
        (it.area(), bounds(it.bounds()), it.center().into(), it.mean(), it.mean_rgba(), it.hu())
    };
    mask.held.device.call(py, |engine| {
        let original = engine.get(&original.held);
        let options = RegionOptions::default().min_area(min_area).original(original);
        Ok(engine.get::<Image>(&mask.held).regions(&options)?.iter().map(fields).collect())
    })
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
        (kind, bounds(it.bounds()), it.center().into(), it.score(), it.scale(), it.angle())
    };
    image.held.device.call(py, |engine| {
        let template = like.map(|like| Template::new(engine.get(&like.held))).transpose()?;
        let options = template.into_iter().fold(ShapeOptions::default(), ShapeOptions::like);
        let options = min_size.into_iter().fold(options, ShapeOptions::min_size);
        let options = min_score.into_iter().fold(options, ShapeOptions::min_score);
        Ok(engine.get::<Image>(&image.held).shapes(&options)?.iter().map(fields).collect())
    })
}
