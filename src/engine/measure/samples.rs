//! How the samples of each channel are spread.

use std::ops::RangeInclusive;

use crate::compute::tally;
use crate::engine::{Buffer, Image, Recording};
use crate::error::{Result, ensure};
use crate::ir::{Access, BufferRange, Code, Command, GROUP_SIDE, Graph, ImageId, ImageUse, glsl};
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
        let groups = self.by_band_groups("stats", |mut work, image, _| {
            let summaries = summarise(&mut work.graph, image);
            let layout = work.graph.desc(image).layout();
            let summaries = work.read_back(summaries)?;
            let channels = &channel_order(layout)[..layout.channels()];
            Ok(channels.iter().map(|&channel| Stats::of(&summaries, channel)).collect::<Vec<_>>())
        });
        Ok(groups?.concat())
    }

    /// The same numbers without a wait, for a kernel or a plan to read: the first items of `stats`
    /// become each channel's minimum, maximum, mean and deviation.
    pub fn stats_into(&self, stats: &Buffer<[f32; 4]>) -> Result<()> {
        let (channels, room) = (self.desc.layout().channels(), stats.capacity());
        ensure!(channels <= room, Argument, "{channels} channels need as many items, not {room}");
        let measured = self.by_band_groups("stats", |mut work, image, first_channel| {
            let (summaries, layout) =
                (summarise(&mut work.graph, image), work.graph.desc(image).layout());
            let code = Code::new(glsl!("measure/summary.glsl"))
                .then(glsl!("measure/stats_total.glsl"))
                .uniform("summaries", (summaries.bytes / size_of::<Summary>() as u64) as u32)
                .uniform("first_channel", first_channel as u32)
                .storage("Summaries", summaries, Access::Read)
                .storage("Stats", work.array(stats)?.range, Access::ReadWrite);
            work.graph.dispatch(with_channels(code, layout), Size::new(1, 1));
            work.run()
        });
        measured.map(drop)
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
        let groups = self.by_band_groups("histogram", |mut work, image, _| {
            let desc = work.graph.desc(image);
            let channels = desc.layout().channels();
            let code = if desc.is_data() {
                let all = work.bands(self)?;
                tally::extremes(&mut work.graph, &all)
            } else {
                Code::new(glsl!("ops/float_bits.glsl"))
            };
            let code = with_channels(code, desc.layout())
                .flag("IS_DATA", desc.is_data())
                .constant("FULL_SCALE", desc.full_scale().unwrap_or(0))
                .then(glsl!("tally/bins.glsl"))
                .uniform("bins", bins as u32);
            let (words, binning) = ((channels * bins) as u32, glsl!("tally/channels.glsl"));
            let counts = tally::histogram(&mut work.graph, image, words, code, binning);
            let widened = |channel: &[u32]| channel.iter().copied().map(u64::from).collect();
            Ok(work.read_back(counts)?.chunks(bins).map(widened).collect::<Vec<_>>())
        });
        Ok(groups?.concat())
    }

    /// A histogram of any range without a wait. The channels share `counts` equally, one after
    /// another. Samples outside the range are not counted, as in `numpy.histogram`.
    pub fn histogram_into(&self, range: RangeInclusive<f32>, counts: &Buffer<u32>) -> Result<()> {
        let (channels, room) = (self.desc.layout().channels(), counts.capacity());
        let (bins, (low, high)) = (room / channels, range.into_inner());
        ensure!(
            (1..=MOST_BINS).contains(&bins) && room.is_multiple_of(channels),
            Argument,
            "{room} counts do not give each of {channels} channels the same 1 to {MOST_BINS} bins"
        );
        let is_valid = low < high && low.is_finite() && high.is_finite();
        ensure!(is_valid, Argument, "a histogram needs a finite range, not {low}..={high}");
        let measured = self.by_band_groups("histogram", |mut work, image, first_channel| {
            let layout = work.graph.desc(image).layout();
            let code = with_channels(Code::new(glsl!("ops/float_bits.glsl")), layout)
                .then(glsl!("tally/bins.glsl"))
                .uniform("bins", bins as u32)
                .vector("range", [low, high]);
            let (words, binning) = (layout.channels() * bins, glsl!("tally/channels_within.glsl"));
            let from = tally::histogram(&mut work.graph, image, words as u32, code, binning);
            let (id, offset) = (work.array(counts)?.range.id, (4 * first_channel * bins) as u64);
            work.graph.command(Command::Copy { from, to: BufferRange { id, offset, ..from } });
            work.run()
        });
        measured.map(drop)
    }

    /// What `measure` finds for every four bands, given the number of their first.
    fn by_band_groups<'a, T>(
        &'a self,
        label: &'static str,
        measure: impl Fn(Recording<'a>, ImageId, usize) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut found = Vec::new();
        for group in 0..self.desc.band_groups().count() {
            let mut work = Recording::new(&self.gpu, label);
            let image = work.bands(self)?[group];
            found.push(measure(work, image, 4 * group)?);
        }
        Ok(found)
    }
}

/// Returns a [`Summary`] from each of some workgroups.
fn summarise(graph: &mut Graph, image: ImageId) -> BufferRange {
    let groups = graph.desc(image).size().div_ceil(Size::new(GROUP_SIDE, GROUP_SIDE));
    let groups = Size::new(groups.width.min(MOST_GROUPS), groups.height.min(MOST_GROUPS));
    let summaries = graph.buffer(groups.area() * size_of::<Summary>() as u64);
    let code = Code::new(glsl!("ops/float_bits.glsl"))
        .then(glsl!("measure/summary.glsl"))
        .then(glsl!("measure/stats.glsl"))
        .image("image", image, ImageUse::Load)
        .storage("Summaries", summaries, Access::Write);
    graph.dispatch(code, groups);
    summaries
}

/// Adds the constants `CHANNELS` and `ORDER`.
fn with_channels(code: Code, layout: Layout) -> Code {
    let [a, b, c, d] = channel_order(layout);
    code.constant("CHANNELS", layout.channels())
        .constant("ORDER", format_args!("ivec4({a}, {b}, {c}, {d})"))
}

/// Where in RGBA each channel of a layout is.
fn channel_order(layout: Layout) -> [usize; 4] {
    match layout {
        Layout::Grey | Layout::GreyAlpha => [0, 3, 3, 3],
        Layout::Rgb | Layout::Rgba | Layout::Bands(_) => [0, 1, 2, 3],
        Layout::Bgr | Layout::Bgra => [2, 1, 0, 3],
    }
}
