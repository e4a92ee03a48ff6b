//! An image's measurements, as the tuples that `_measure.py` gives names to.

use pyo3::prelude::*;

use super::image::GpuImage;
use crate::measure::{Region, RegionOptions};
use crate::{Image, Rect};

#[pyfunction]
pub fn stats(py: Python, image: &GpuImage) -> PyResult<Vec<[f64; 4]>> {
    let all = image.held.device.call(py, |engine| engine.get::<Image>(&image.held).stats())?;
    Ok(all.iter().map(|it| [it.min(), it.max(), it.mean(), it.deviation()]).collect())
}

#[pyfunction]
pub fn histogram(py: Python, image: &GpuImage, bins: u32) -> PyResult<Vec<Vec<u64>>> {
    image.held.device.call(py, |engine| engine.get::<Image>(&image.held).histogram(bins))
}

type Fields = (u64, (i32, i32, u32, u32), (f64, f64), f64, [f64; 4], [f64; 7]);

/// Both images are on one device.
#[pyfunction]
pub fn regions(
    py: Python,
    mask: &GpuImage,
    original: &GpuImage,
    min_area: u64,
) -> PyResult<Vec<Fields>> {
    let fields = |it: &Region| {
        let Rect { x, y, width, height } = it.bounds();
        (it.area(), (x, y, width, height), it.center().into(), it.mean(), it.mean_rgba(), it.hu())
    };
    mask.held.device.call(py, |engine| {
        let original = engine.get(&original.held);
        let options = RegionOptions::default().min_area(min_area).original(original);
        Ok(engine.get::<Image>(&mask.held).regions(&options)?.iter().map(fields).collect())
    })
}
