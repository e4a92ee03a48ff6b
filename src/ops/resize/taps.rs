//! What each new pixel reads along one axis. The weights are worked out here, in `f64`.

use std::f64::consts::PI;
use std::iter::{repeat_with, successors};

use super::ResizeFilter;
use crate::ops::along::Along;

/// The middle `used` of a line's `from` pixels, which become `to` pixels.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// 0 for rows, 1 for columns.
    pub axis: usize,
    pub from: f64,
    pub used: f64,
    pub to: u32,
}

/// The taps of each pixel of a new line, which move on by about `step` from each to the next.
pub(super) struct Table {
    axis: usize,
    step: f64,
    taps: Vec<Taps>,
}

/// What one new pixel reads.
struct Taps {
    first: usize,
    weights: Vec<f32>,
}

impl Line {
    /// Old pixels from one new pixel to the next.
    pub fn step(&self) -> f64 {
        self.used / f64::from(self.to)
    }

    pub fn is_unchanged(&self) -> bool {
        self.from == self.used && self.step() == 1.0
    }

    fn start(&self) -> f64 {
        (self.from - self.used) / 2.0
    }

    pub fn table(&self, filter: ResizeFilter) -> Table {
        let is_copy = filter == ResizeFilter::Nearest || self.is_unchanged();
        let taps = if is_copy { self.nearest() } else { self.taps(filter) };
        Table { axis: self.axis, step: self.step(), taps }
    }

    /// Adding up the steps, as Pillow does, breaks ties its way.
    fn nearest(&self) -> Vec<Taps> {
        let first = self.start() + 0.5 * self.step();
        let centres = successors(Some(first), |centre| Some(centre + self.step()));
        let under = |centre: f64| Taps { first: centre as usize, weights: vec![1.0] };
        centres.take(self.to as usize).map(under).collect()
    }

    fn taps(&self, filter: ResizeFilter) -> Vec<Taps> {
        let widening = self.step().max(1.0);
        let (support, curve) = curve(filter);
        let taps_of = |pixel: u32| {
            let centre = self.start() + (f64::from(pixel) + 0.5) * self.step();
            let [first, end] = [-support, support]
                .map(|side| (centre + side * widening + 0.5).min(self.from) as usize);
            let weight = |tap: usize| curve((tap as f64 - centre + 0.5) * widening.recip());
            let weights: Vec<f64> = (first..end).map(weight).collect();
            let sum: f64 = weights.iter().sum();
            Taps { first, weights: weights.iter().map(|weight| (weight / sum) as f32).collect() }
        };
        (0..self.to).map(taps_of).collect()
    }
}

impl Table {
    pub fn longest(&self) -> usize {
        self.taps.iter().map(|taps| taps.weights.len()).max().unwrap_or(0)
    }

    /// The most old pixels that so many neighbouring new ones read.
    pub fn span(&self, pixels: usize) -> usize {
        let of_run = |(index, first): (usize, &Taps)| {
            let last = &self.taps[(index + pixels).min(self.taps.len()) - 1];
            last.first + last.weights.len() - first.first
        };
        self.taps.iter().enumerate().map(of_run).max().unwrap_or(0)
    }

    /// The sums of so many pieces of each pixel's taps, and then the sums of those.
    pub fn in_pieces(&self, pieces: usize) -> [Self; 2] {
        let cut = self.taps.iter().flat_map(|taps| taps.cut(pieces)).collect();
        let total = |pixel| Taps { first: pixel * pieces, weights: vec![1.0; pieces] };
        let totals = (0..self.taps.len()).map(total).collect();
        [
            Self { axis: self.axis, step: self.step / pieces as f64, taps: cut },
            Self { axis: self.axis, step: pieces as f64, taps: totals },
        ]
    }

    /// The same in the middle of a line of this length, whose other pixels have no taps.
    pub fn centred(mut self, length: u32) -> Self {
        let end = self.taps.last().map_or(0, |taps| taps.first + taps.weights.len());
        let before = (length as usize - self.taps.len()) / 2;
        let none = |first| move || Taps { first, weights: Vec::new() };
        self.taps.splice(..0, repeat_with(none(self.taps[0].first)).take(before));
        self.taps.resize_with(length as usize, none(end));
        self
    }

    /// As `line.glsl` reads it.
    pub fn words(&self) -> Vec<f32> {
        let columns = self.taps.len();
        let mut words = vec![0.0; (2 + self.longest()) * columns];
        for (column, Taps { first, weights }) in self.taps.iter().enumerate() {
            let head = [*first as f32, weights.len() as f32];
            for (row, &value) in head.iter().chain(weights).enumerate() {
                words[row * columns + column] = value;
            }
        }
        words
    }

    pub fn along(&self) -> Along {
        let (mut before, mut after) = (f64::INFINITY, f64::NEG_INFINITY);
        let reading = self.taps.iter().enumerate().filter(|(_, taps)| !taps.weights.is_empty());
        for (pixel, Taps { first, weights }) in reading {
            before = before.min(*first as f64 - pixel as f64 * self.step);
            after = after.max((first + weights.len()) as f64 - (pixel + 1) as f64 * self.step);
        }
        let length = self.taps.len() as u32;
        Along { axis: self.axis, length, scale: self.step, edges: [before, after] }
    }
}

impl Taps {
    fn cut(&self, pieces: usize) -> impl Iterator<Item = Self> {
        (0..pieces).map(move |piece| {
            let [start, end] = [piece, piece + 1].map(|at| at * self.weights.len() / pieces);
            Self { first: self.first + start, weights: self.weights[start..end].to_vec() }
        })
    }
}

/// How far a filter reaches, and its weight at each distance.
fn curve(filter: ResizeFilter) -> (f64, fn(f64) -> f64) {
    fn sinc(x: f64) -> f64 {
        if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) }
    }
    match filter {
        ResizeFilter::Lanczos => (3.0, |x| sinc(x) * sinc(x / 3.0)),
        ResizeFilter::Cubic => (2.0, |x| match x.abs() {
            x @ ..1.0 => (1.5 * x - 2.5) * x * x + 1.0,
            x => ((2.5 - 0.5 * x) * x - 4.0) * x + 2.0,
        }),
        ResizeFilter::Linear => (1.0, |x| 1.0 - x.abs()),
        ResizeFilter::Area | ResizeFilter::Nearest => (0.5, |x| f64::from(-0.5 < x && x <= 0.5)),
    }
}
