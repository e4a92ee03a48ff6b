//! Resampling along one axis. The weights are worked out here, in `f64`, and the GPU only sums.

use std::f64::consts::PI;

use super::ResizeFilter;
use crate::error::Result;
use crate::ir::{Border, Code, Graph, ImageId, Reach, glsl};
use crate::pixels::Size;

/// Longer sums are made in two steps. In one they would drift, and leave most of a GPU idle.
const MOST_TAPS: usize = 256;

/// The middle `used` of a line's `from` pixels, which become `to` pixels.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// 0 for rows, 1 for columns.
    pub axis: usize,
    pub from: f64,
    pub used: f64,
    pub to: u32,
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

    pub fn resample(
        &self,
        graph: &mut Graph,
        input: ImageId,
        filter: ResizeFilter,
    ) -> Result<ImageId> {
        if self.is_unchanged() {
            return Ok(input);
        }
        let all = if filter == ResizeFilter::Nearest { self.nearest() } else { self.taps(filter) };
        let pieces = longest(&all).div_ceil(MOST_TAPS);
        if pieces == 1 {
            return self.sum(graph, input, &all, self.step());
        }
        let cut: Vec<Taps> = all.iter().flat_map(|taps| taps.cut(pieces)).collect();
        let partial_sums = self.sum(graph, input, &cut, self.step() / pieces as f64)?;
        let total = |pixel| Taps { first: pixel * pieces, weights: vec![1.0; pieces] };
        let totals: Vec<Taps> = (0..all.len()).map(total).collect();
        self.sum(graph, partial_sums, &totals, pieces as f64)
    }

    /// Adding up the steps, as Pillow does, breaks ties its way.
    fn nearest(&self) -> Vec<Taps> {
        let first = self.start() + 0.5 * self.step();
        let centres = std::iter::successors(Some(first), |centre| Some(centre + self.step()));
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

    /// Records the sums, whose taps move on by about `step` from each to the next.
    fn sum(&self, graph: &mut Graph, input: ImageId, all: &[Taps], step: f64) -> Result<ImageId> {
        let columns = all.len();
        let mut table = vec![0.0_f32; (2 + longest(all)) * columns];
        let (mut before, mut after) = (f64::INFINITY, f64::NEG_INFINITY);
        for (column, Taps { first, weights }) in all.iter().enumerate() {
            let head = [*first as f32, weights.len() as f32];
            for (row, &value) in head.iter().chain(weights).enumerate() {
                table[row * columns + column] = value;
            }
            before = before.min(*first as f64 - column as f64 * step);
            after = after.max((first + weights.len()) as f64 - (column + 1) as f64 * step);
        }

        let on_axis = |value, other| if self.axis == 0 { [value, other] } else { [other, value] };
        let reach = Reach::Near {
            scale: on_axis(step, 1.0),
            offset: on_axis((before + after) / 2.0, 0.0),
            margin: on_axis((after - before).abs() / 2.0, 0.0),
        };
        let code = Code::new(glsl!("ops/resample.glsl"))
            .reading(longest(all) as u32)
            .uniform("columns", columns as u32)
            .vector("along", on_axis(1.0, 0.0))
            .lookup("Taps", graph, &table)?;
        let desc = graph.desc(input);
        let mut sides = [desc.size().width, desc.size().height];
        sides[self.axis] = columns as u32;
        let desc = desc.with_size(Size::new(sides[0], sides[1]));
        Ok(graph.gather(Some(input), desc, reach, Border::Clamp, code))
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

fn longest(all: &[Taps]) -> usize {
    all.iter().map(|taps| taps.weights.len()).max().unwrap_or(0)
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
