//! The regions of a mask, or of an image of labels.

use super::{Region, connected, labelled};
use crate::engine::Image;
use crate::error::{Result, ensure};

/// A record holds a pixel's column and row in 16 bits each.
const MOST_SIDE: u32 = 1 << 16;

/// Choices for [`Image::regions`].
///
/// ```no_run
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// # let image = gpu.open("assets/scene.jpg")?;
/// let mask = gpu.run(&"threshold otsu".parse()?, &image)?;
/// let large = mask.regions(&measure::RegionOptions::default().min_area(50).original(&image))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct RegionOptions<'a> {
    min_area: u64,
    original: Option<&'a Image>,
    is_labelled: bool,
    has_perimeters: bool,
}

impl<'a> RegionOptions<'a> {
    /// Leaves out the regions of fewer pixels.
    #[must_use]
    pub fn min_area(self, pixels: u64) -> Self {
        Self { min_area: pixels, ..self }
    }

    /// Takes the means from this image of the same size, such as the photo that a mask was made
    /// from. Unless given, they are of the mask itself.
    #[must_use]
    pub fn original(self, image: &'a Image) -> Self {
        Self { original: Some(image), ..self }
    }

    /// Whether the image holds labels, as `label` and `watershed` make them. A region is then all
    /// the pixels of one label from 1 to 2^24 - 1, and regions come in the order of their labels.
    #[must_use]
    pub fn labels(self, is_labelled: bool) -> Self {
        Self { is_labelled, ..self }
    }

    /// Whether to find each region's [`perimeter`](Region::perimeter), which takes longer.
    #[must_use]
    pub fn perimeters(self, has_perimeters: bool) -> Self {
        Self { has_perimeters, ..self }
    }
}

impl Image {
    /// The 8-connected components of the pixels whose grey is above 0, in the order of their first
    /// pixels, as `scipy.ndimage.label` numbers them. It waits for the GPU.
    ///
    /// ```no_run
    /// use texelflow::measure::RegionOptions;
    ///
    /// let gpu = texelflow::Gpu::headless()?;
    /// let photo = gpu.open("cells.png")?;
    /// let mask = gpu.run(&"blur 1 | threshold otsu".parse()?, &photo)?;
    /// for cell in mask.regions(&RegionOptions::default().min_area(20).original(&photo))? {
    ///     println!("{} pixels at {:?}, of grey {}", cell.area(), cell.center(), cell.mean());
    /// }
    /// # Ok::<(), texelflow::Error>(())
    /// ```
    pub fn regions(&self, options: &RegionOptions) -> Result<Vec<Region>> {
        let original = options.original.unwrap_or(self);
        let (size, theirs) = (self.desc.size(), original.desc.size());
        ensure!(original.gpu.is(&self.gpu), Argument, "the original belongs to another engine");
        ensure!(size == theirs, Argument, "the image is {size}, but the original is {theirs}");
        let fits = size.width.max(size.height) < MOST_SIDE;
        ensure!(fits, Limit, "regions: {size} is not under {MOST_SIDE} pixels a side");

        if !options.is_labelled {
            return connected::regions(self, original, options.min_area, options.has_perimeters);
        }
        let mut regions = labelled::regions(self, original, options.has_perimeters)?;
        regions.retain(|region| region.area() >= options.min_area);
        Ok(regions)
    }
}
