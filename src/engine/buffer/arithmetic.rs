//! Reductions, prefix sums and histograms.

use std::ops::RangeInclusive;

use super::{Buffer, Number};
use crate::compute::histogram::histogram;
use crate::compute::key::Kind;
use crate::compute::reduce::{self, Extreme, NO_INDEX};
use crate::compute::scan::{Prefix, scan};
use crate::error::{Result, ensure};

/// Their edges must fit the smallest storage block.
const MOST_BINS: usize = 1 << 21;

/// What [`Buffer::reduce`] works out.
///
/// ```
/// # use texelflow::*;
/// # let gpu = Gpu::headless()?;
/// let total = gpu.buffer_from(&[1u32, 2, 3])?.reduce(Reduction::Sum)?;
/// assert_eq!(total.download()?, [6]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reduction {
    /// As [`Buffer::sum`].
    Sum,
    /// The item of [`Buffer::min`], or zero if there is none.
    Min,
    /// The item of [`Buffer::max`], or zero if there is none.
    Max,
}

impl<T: Number> Buffer<T> {
    /// The sum. Integers wrap, and floats are added in the same order on every run.
    /// This waits for the GPU.
    pub fn sum(&self) -> Result<T> {
        Ok(self.reduce(Reduction::Sum)?.download()?[0])
    }

    /// The position and the value of the first least item. A NaN wins only among NaNs.
    /// This waits for the GPU.
    pub fn min(&self) -> Result<Option<(usize, T)>> {
        self.find(Extreme::Least)
    }

    /// As [`min`](Self::min), for the first greatest item.
    pub fn max(&self) -> Result<Option<(usize, T)>> {
        self.find(Extreme::Greatest)
    }

    /// A result that stays on the GPU, as the one item of a buffer. This does not wait.
    pub fn reduce(&self, reduction: Reduction) -> Result<Self> {
        let extreme = match reduction {
            Reduction::Min => self.extreme(Extreme::Least)?,
            Reduction::Max => self.extreme(Extreme::Greatest)?,
            Reduction::Sum => {
                let sum = self.gpu().undefined_buffer(1)?;
                let mut work = self.record("sum");
                let (input, result) = (work.array(self)?, work.array(&sum)?);
                reduce::sum(&mut work.graph, input, T::KIND, result);
                return work.run().map(|()| sum);
            }
        };
        Ok(Self { memory: extreme.memory, capacity: 1, count: None, ..*self })
    }

    /// At each position, the sum of the items up to and including it.
    pub fn inclusive_scan(&self) -> Result<Self> {
        self.scan(Prefix::Inclusive)
    }

    /// At each position, the sum of the items before it.
    pub fn exclusive_scan(&self) -> Result<Self> {
        self.scan(Prefix::Exclusive)
    }

    /// How many items fall in each of `bins` equal parts of `range`. Others are not counted.
    pub fn histogram(&self, bins: usize, range: RangeInclusive<T>) -> Result<Buffer<u32>> {
        let [low, high]: [f64; 2] = [*range.start(), *range.end()].map(Into::into);
        ensure!(
            low <= high && (high - low).is_finite(),
            Argument,
            "a histogram needs a finite range, not {low}..={high}"
        );
        let most = if T::KIND == Kind::Float {
            MOST_BINS
        } else {
            MOST_BINS.min((high - low + 1.0) as usize)
        };
        ensure!(
            (1..=most).contains(&bins),
            Argument,
            "this range takes 1 to {most} bins, not {bins}"
        );
        let counts = self.gpu().undefined_buffer(bins)?;
        let mut work = self.record("histogram");
        let (input, output) = (work.array(self)?, work.array(&counts)?);
        histogram(&mut work.graph, input, T::KIND, [low, high], output);
        work.run().map(|()| counts)
    }

    fn scan(&self, prefix: Prefix) -> Result<Self> {
        let sums = self.twin_as_long()?;
        let mut work = self.record("scan");
        let (input, output) = (work.array(self)?, work.array(&sums)?);
        scan(&mut work.graph, input, T::KIND, prefix, output);
        work.run().map(|()| sums)
    }

    fn find(&self, which: Extreme) -> Result<Option<(usize, T)>> {
        let [bits, index] = self.extreme(which)?.download()?[0];
        Ok((index != NO_INDEX).then(|| (index as usize, bytemuck::cast(bits))))
    }

    /// The winner's bits and its index.
    fn extreme(&self, which: Extreme) -> Result<Buffer<[u32; 2]>> {
        let winner = self.gpu().undefined_buffer(1)?;
        let mut work = self.record("extreme");
        let (input, result) = (work.array(self)?, work.array(&winner)?);
        reduce::extreme(&mut work.graph, input, T::KIND, which, result);
        work.run().map(|()| winner)
    }
}
