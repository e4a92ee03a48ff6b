//! How the samples of each channel are spread.

use crate::compute::tally;
use crate::engine::Image;
use crate::error::{Result, ensure};
use crate::ir::{Access, Code, GROUP_SIDE, ImageUse, glsl};
use crate::pixels::{Layout, Size};

const MOST_BINS: usize = 65_536;
/// Workgroups a side. They fill the largest GPU, and their summaries are few enough to add here.
const MOST_GROUPS: u32 = 32;

/// A summary of one channel, where 1 is an integer's full scale. Samples that are not finite are
/// left out, and if none is left, every number is NaN.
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
        let (mut graph, image) = self.graph("stats");
        let groups = self.desc.size().div_ceil(Size::new(GROUP_SIDE, GROUP_SIDE));
        let groups = Size::new(groups.width.min(MOST_GROUPS), groups.height.min(MOST_GROUPS));
        let summaries = graph.buffer(groups.area() * size_of::<Summary>() as u64);
        let code = Code::new(glsl!("ops/float_bits.glsl"))
            .then(glsl!("measure/stats.glsl"))
            .image("image", image, ImageUse::Load)
            .storage("Summaries", summaries, Access::Write);
        graph.dispatch(code, groups);
        let summaries = self.read_back(graph, &[], summaries)?;
        let layout = self.desc.layout();
        let channels = &channel_order(layout)[..layout.channels()];
        Ok(channels.iter().map(|&channel| Stats::of(&summaries, channel)).collect())
    }

    /// For each channel, in the order of the image's layout, the samples in each of 1 to 65,536
    /// equal bins. It waits for the GPU.
    ///
    /// Integers are binned as by `cv2.calcHist`, so 256 bins are the levels of 8 bits. For floats
    /// the bins span 0 to 1, what lies outside counts at the ends, and what is not finite is
    /// left out.
    pub fn histogram(&self, bins: usize) -> Result<Vec<Vec<u64>>> {
        let is_valid = (1..=MOST_BINS).contains(&bins);
        ensure!(is_valid, Argument, "a histogram has 1 to {MOST_BINS} bins, not {bins}");
        let (mut graph, image) = self.graph("histogram");
        let (channels, bins) = (self.desc.layout().channels() as u32, bins as u32);
        let [a, b, c, d] = channel_order(self.desc.layout());
        let code = Code::new(glsl!("ops/float_bits.glsl"))
            .constant("FULL_SCALE", self.desc.full_scale().unwrap_or(0))
            .constant("CHANNELS", channels)
            .constant("ORDER", format_args!("ivec4({a}, {b}, {c}, {d})"))
            .uniform("bins", bins);
        let binning = glsl!("tally/channels.glsl");
        let counts = tally::histogram(&mut graph, image, channels * bins, code, binning);
        let counts: Vec<u32> = self.read_back(graph, &[], counts)?;
        let widened = |channel: &[u32]| channel.iter().copied().map(u64::from).collect();
        Ok(counts.chunks(bins as usize).map(widened).collect())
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
