//! Numbers about an image.

use std::mem::MaybeUninit;

use super::arguments::{answer, fill, given};
use super::image::txf_image;
use super::status::txf_status;
use crate::Rect;
use crate::measure::RegionOptions;

/// Pixels from the top left.
#[repr(C)]
pub struct txf_rect {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

/// A summary of one channel, where 1 is an integer's full scale.
#[repr(C)]
pub struct txf_stats {
    pub min: f64,
    pub max: f64,
    pub mean: f64,
    pub deviation: f64,
}

/// An 8-connected set of pixels whose grey is above 0.
#[repr(C)]
pub struct txf_region {
    pub area: u64,
    pub bounds: txf_rect,
    pub center: [f64; 2],
    /// Hu's moments, as `cv::HuMoments` gives them.
    pub hu: [f64; 7],
    /// The mean grey of the original under it.
    pub mean: f64,
    pub mean_rgba: [f64; 4],
}

impl From<Rect> for txf_rect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}

/// A summary of each channel, in the order of the image's layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_stats(
    image: Option<&txf_image>,
    stats: *mut txf_stats,
    capacity: usize,
    result: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    answer(result, || {
        let found = given!(image).0.stats()?.into_iter().map(|it| txf_stats {
            min: it.min(),
            max: it.max(),
            mean: it.mean(),
            deviation: it.deviation(),
        });
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill((stats, capacity), "stats", found) }
    })
}

/// The samples in each of `bins` equal bins, for one channel after another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_histogram(
    image: Option<&txf_image>,
    bins: u32,
    counts: *mut u64,
    capacity: usize,
    result: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    answer(result, || {
        let found = given!(image).0.histogram(bins)?.concat().into_iter();
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill((counts, capacity), "counts", found) }
    })
}

/// The regions of at least `min_area` pixels, in the order of their first pixels. Means are of
/// `original`, or of the mask if that is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_regions(
    mask: Option<&txf_image>,
    original: Option<&txf_image>,
    min_area: u64,
    regions: *mut txf_region,
    capacity: usize,
    result: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    answer(result, || {
        let mask = given!(mask);
        let options = RegionOptions::default().original(&original.unwrap_or(mask).0);
        let found = mask.0.regions(&options.min_area(min_area))?.into_iter().map(|it| txf_region {
            area: it.area(),
            bounds: it.bounds().into(),
            center: it.center(),
            hu: it.hu(),
            mean: it.mean(),
            mean_rgba: it.mean_rgba(),
        });
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill((regions, capacity), "regions", found) }
    })
}
