//! Numbers about an image.

use std::mem::MaybeUninit;

use super::arguments::{answer, check_reserved, fill};
use super::buffer::{txf_buffer, typed};
use super::handle::handle;
use super::image::txf_image;
use super::status::{Outcome, guard, txf_status};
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
    pub reserved: [u64; 4],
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
    pub reserved: [u64; 8],
}

/// Choices for `txf_image_regions`. A field left at zero has its default.
#[repr(C)]
pub struct txf_region_options {
    /// Leaves out the regions of fewer pixels.
    pub min_area: u64,
    /// The image that the means are taken from; by default the mask.
    pub original: *const txf_image,
    pub reserved: [u64; 4],
}

impl txf_region_options {
    /// # Safety
    /// `original` must be null or valid.
    unsafe fn read(&self) -> Outcome<RegionOptions<'_>> {
        check_reserved(&self.reserved, "txf_region_options")?;
        let options = RegionOptions::default().min_area(self.min_area);
        // SAFETY: the caller's promise is the same.
        let original = unsafe { self.original.as_ref() };
        Ok(if original.is_some() { options.original(handle!(original)) } else { options })
    }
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
        let found = handle!(image).stats()?.into_iter().map(|it| txf_stats {
            min: it.min(),
            max: it.max(),
            mean: it.mean(),
            deviation: it.deviation(),
            reserved: [0; 4],
        });
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill((stats, capacity), "stats", found) }
    })
}

/// The samples in each of `bins` equal bins, for one channel after another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_histogram(
    image: Option<&txf_image>,
    bins: usize,
    counts: *mut u64,
    capacity: usize,
    result: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    answer(result, || {
        let found = handle!(image).histogram(bins)?.concat().into_iter();
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill((counts, capacity), "counts", found) }
    })
}

/// As `txf_image_stats`, with no wait: the first `TXF_ITEM_VEC4`s of `stats` become each channel's
/// minimum, maximum, mean and deviation. A plan reads them through a port's `row`.
#[unsafe(no_mangle)]
pub extern "C" fn txf_image_stats_into(
    image: Option<&txf_image>,
    stats: Option<&txf_buffer>,
) -> txf_status {
    guard(|| Ok(handle!(image).stats_into(typed!(handle!(stats), [Vec4], |it| it))?))
}

/// A histogram from `low` to `high`, with no wait. The channels share the `TXF_ITEM_U32`s of `counts`
/// equally, one after another. Samples outside the range are not counted.
#[unsafe(no_mangle)]
pub extern "C" fn txf_image_histogram_into(
    image: Option<&txf_image>,
    low: f32,
    high: f32,
    counts: Option<&txf_buffer>,
) -> txf_status {
    guard(
        || Ok(handle!(image).histogram_into(low..=high, typed!(handle!(counts), [U32], |it| it))?),
    )
}

/// The regions, in the order of their first pixels. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn txf_image_regions(
    mask: Option<&txf_image>,
    options: Option<&txf_region_options>,
    regions: *mut txf_region,
    capacity: usize,
    result: Option<&mut MaybeUninit<usize>>,
) -> txf_status {
    answer(result, || {
        // SAFETY: the caller vouches for the handle in the options.
        let options = options.map(|it| unsafe { it.read() }).transpose()?.unwrap_or_default();
        let found = handle!(mask).regions(&options)?.into_iter().map(|it| txf_region {
            area: it.area(),
            bounds: it.bounds().into(),
            center: it.center(),
            hu: it.hu(),
            mean: it.mean(),
            mean_rgba: it.mean_rgba(),
            reserved: [0; 8],
        });
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill((regions, capacity), "regions", found) }
    })
}
