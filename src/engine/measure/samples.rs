//! How the samples of each channel are spread.

use crate::compute::tally;
use crate::engine::{Image, Recording};
use crate::error::{Result, ensure};
use crate::ir::{Access, Code, GROUP_SIDE, ImageId, ImageUse, glsl};
use crate::pixels::{Layout, Size};

const MOST_BINS: usize = 65_536;
/// Workgroups a side. They fill the largest GPU, and their summaries are few enough to add here.
const MOST_GROUPS: u32 = 32;

/// A summary of one channel, where 1 is white and data has its own numbers. Samples that are not finite are
/// left out, and if none is left, every number is NaN.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// # let image = gpu.open("assets/scene.jpg")?;
/// let red = &image.stats()?[0];
/// assert!(red.min() < red.mean() && red.mean() < red.max());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    min: f64,
    max: f64,
    mean: f64,
    deviation: f64,
}

/// From one workgroup, for red, green, blue and alpha: the sum, the sum of squares, the least, the
/// greatest and the count.
type Summary = [[f64; 4]; 5];

impl Stats {
    /// The least sample.
    pub fn min(&self) -> f64 {
        self.min
    }

    /// The greatest sample.
    pub fn max(&self) -> f64 {
        self.max
    }

    /// The mean.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The standard deviation of the whole population, as `numpy.std` gives it.
    pub fn deviation(&self) -> f64 {
        self.deviation
    }

    fn of(summaries: &[Summary], channel: usize) -> Self {
        let row = |row: usize| summaries.iter().map(move |summary| summary[row][channel]);
        let count: f64 = row(4).sum();
        if count == 0.0 {
            return Self { min: f64::NAN, max: f64::NAN, mean: f64::NAN, deviation: f64::NAN };
        }
        let (min, max) = (row(2).fold(f64::MAX, f64::min), row(3).fold(f64::MIN, f64::max));
        // Rounding must not give a flat channel another mean, or a deviation.
        let mean = (row(0).sum::<f64>() / count).clamp(min, max);
        let variance = row(1).sum::<f64>() / count - mean * mean;
        Self { min, max, mean, deviation: variance.max(0.0).sqrt().min(max - min) }
    }
}

impl Image {
    /// A summary of each channel, in the order of the image's layout. It waits for the GPU.
    pub fn stats(&self) -> Result<Vec<Stats>> {
        let groups = self.desc.size().div_ceil(Size::new(GROUP_SIDE, GROUP_SIDE));
        let groups = Size::new(groups.width.min(MOST_GROUPS), groups.height.min(MOST_GROUPS));
        self.by_band_groups("stats", |mut work, image| {
            let summaries = work.graph.buffer(groups.area() * size_of::<Summary>() as u64);
            let code = Code::new(glsl!("ops/float_bits.glsl"))
                .then(glsl!("measure/stats.glsl"))
                .image("image", image, ImageUse::Load)
                .storage("Summaries", summaries, Access::Write);
            work.graph.dispatch(code, groups);
            let layout = work.graph.desc(image).layout();
            let summaries = work.read_back(summaries)?;
            let channels = &channel_order(layout)[..layout.channels()];
            Ok(channels.iter().map(|&channel| Stats::of(&summaries, channel)).collect())
        })
    }

    /// For each channel, in the order of the image's layout, the samples in each of 1 to 65,536
    /// equal bins. It waits for the GPU.
    ///
    /// Integers are binned as by `cv2.calcHist`, so 256 bins are the levels of 8 bits. For floats
    /// the bins span 0 to 1, what lies outside counts at the ends, and what is not finite is
    /// left out. For data they span its least sample to its greatest, as in `numpy.histogram`.
    pub fn histogram(&self, bins: usize) -> Result<Vec<Vec<u64>>> {
        let is_valid = (1..=MOST_BINS).contains(&bins);
        ensure!(is_valid, Argument, "a histogram has 1 to {MOST_BINS} bins, not {bins}");
        self.by_band_groups("histogram", |mut work, image| {
            let desc = work.graph.desc(image);
            let (channels, [a, b, c, d]) = (desc.layout().channels(), channel_order(desc.layout()));
            let code = if desc.is_data() {
                let all = work.bands(self)?;
                tally::extremes(&mut work.graph, &all)
            } else {
                Code::new(glsl!("ops/float_bits.glsl"))
            };
            let code = code
                .flag("IS_DATA", desc.is_data())
                .constant("FULL_SCALE", desc.full_scale().unwrap_or(0))
                .constant("CHANNELS", channels)
                .constant("ORDER", format_args!("ivec4({a}, {b}, {c}, {d})"))
                .uniform("bins", bins as u32);
            let (words, binning) = ((channels * bins) as u32, glsl!("tally/channels.glsl"));
            let counts = tally::histogram(&mut work.graph, image, words, code, binning);
            let widened = |channel: &[u32]| channel.iter().copied().map(u64::from).collect();
            Ok(work.read_back(counts)?.chunks(bins).map(widened).collect())
        })
    }

    /// Joins what `measure` finds for every four bands.
    fn by_band_groups<'a, T>(
        &'a self,
        label: &'static str,
        measure: impl Fn(Recording<'a>, ImageId) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let mut found = Vec::new();
        for group in 0..self.desc.band_groups().count() {
            let mut work = Recording::new(&self.gpu, label);
            let image = work.bands(self)?[group];
            found.extend(measure(work, image)?);
        }
        Ok(found)
    }
}

/// Where in RGBA each channel of a layout is.
fn channel_order(layout: Layout) -> [usize; 4] {
    match layout {
        Layout::Grey | Layout::GreyAlpha => [0, 3, 3, 3],
        Layout::Rgb | Layout::Rgba | Layout::Bands(_) => [0, 1, 2, 3],
        Layout::Bgr | Layout::Bgra => [2, 1, 0, 3],
    }
}
