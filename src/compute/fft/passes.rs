//! Stockham's transform, for lengths whose prime factors are small. Each pass reads and writes
//! all the data once, so there are as few as shared memory allows.

use std::sync::LazyLock;

use super::data::{Data, Lines, ends};
use super::roots::{Roots, root};
use crate::compute::each;
use crate::ir::{Access, BufferRange, Code, Graph, Groups, glsl};

/// The items of a workgroup in `tile.glsl`.
pub(super) const TILE: u32 = 4096;
/// The items of one of its invocations, and its least radix.
const HELD: u32 = 16;
/// `direct.glsl` holds a butterfly in registers, and its work grows with the radix.
const LARGEST_PRIME: u32 = 31;

static TWIDDLES: LazyLock<Vec<[f32; 2]>> = LazyLock::new(|| {
    let (held, row) = (u64::from(HELD), u64::from(2 * TILE / HELD));
    let entry = |index: u64| {
        let (r, place) = (index / row, (index % row).max(1));
        let joined = 1 << place.ilog2();
        root(r * (place - joined), held * joined)
    };
    (0..held * row).map(entry).collect()
});

pub(super) struct Passes {
    roots: Roots,
    twiddles: BufferRange,
}

impl Passes {
    pub fn suits(length: u32) -> bool {
        small_factors(length).iter().product::<u32>() == length
    }

    pub fn new(graph: &mut Graph, length: u32) -> Self {
        Self { roots: Roots::new(graph, length), twiddles: graph.constant(&TWIDDLES) }
    }

    pub fn forward(&self, graph: &mut Graph, lines: Lines, mut source: Data, target: Data) {
        // A whole row in one tile is read along memory. Any other tile is read across it.
        let is_whole = lines.inner == 1 && TILE.is_multiple_of(lines.length);
        let largest = if is_whole { TILE } else { graph.device.tuning.fft_strided_radix };
        let radices = radices(lines.length, largest.clamp(HELD, TILE));
        let (items, mut joined) = (lines.items(), 1);
        for radix in radices {
            let is_last = joined * radix == lines.length;
            let output = if is_last { target } else { Data::temporary(graph, lines) };
            let code = self.roots.bind(ends((source, items), (output, items)));
            self.pass(graph, code, lines, radix, joined);
            (source, joined) = (output, joined * radix);
        }
    }

    /// From transforms of the length `joined` to ones that are `radix` times as long.
    fn pass(&self, graph: &mut Graph, code: Code, lines: Lines, radix: u32, joined: u32) {
        let items = lines.items() as u32;
        let strides = [lines.length / radix, joined].map(|places| places * lines.inner);
        let code = (code.then(glsl!("fft/pass.glsl")))
            .uniform("radix", radix)
            .uniform("inner", lines.inner)
            .uniform("input_stride", strides[0])
            .uniform("output_stride", strides[1])
            .uniform("root_step", self.roots.order / (joined * radix));
        if radix < HELD || !radix.is_power_of_two() {
            let turns = (0..radix).flat_map(|power| root(power.into(), radix.into()));
            let code = code.then(glsl!("fft/direct.glsl")).constant("RADIX", radix);
            return each::below(graph, code.vector("turns", turns), items / radix);
        }

        let code = self.with_tile(code, radix).then(glsl!("fft/tile_pass.glsl"));
        graph.dispatch(code.uniform("item_count", items), tiles(lines));
    }

    /// Adds `tile.glsl`, for tiles of so many rows.
    pub fn with_tile(&self, code: Code, rows: u32) -> Code {
        (code.then(glsl!("fft/registers.glsl")).then(glsl!("fft/tile.glsl")))
            .constant("LEAD", 1 << (rows.ilog2() % HELD.ilog2()))
            .storage("Twiddles", self.twiddles, Access::Read)
    }
}

/// What can be bound at once takes fewer than the 65,535 groups that an axis has.
pub(super) fn tiles(lines: Lines) -> Groups {
    Groups::Count([(lines.items() as u32).div_ceil(TILE), 1, 1])
}

/// The prime factors up to [`LARGEST_PRIME`], in rising order.
fn small_factors(mut number: u32) -> Vec<u32> {
    let mut factors = Vec::new();
    for prime in 2..=LARGEST_PRIME {
        while number.is_multiple_of(prime) {
            factors.push(prime);
            number /= prime;
        }
    }
    factors
}

/// Powers of two up to `largest`, as even as can be, and then the other factors in small groups.
fn radices(length: u32, largest: u32) -> Vec<u32> {
    let bits = Some(length.trailing_zeros()).filter(|&bits| bits >= HELD.ilog2()).unwrap_or(0);
    let count = bits.div_ceil(largest.ilog2());
    let mut radices: Vec<u32> = (0..count).map(|pass| 1 << ((bits + pass) / count)).collect();
    for factor in small_factors(length >> bits).into_iter().rev() {
        match radices[count as usize..].iter_mut().find(|radix| **radix * factor < HELD) {
            Some(radix) => *radix *= factor,
            None => radices.push(factor),
        }
    }
    if radices.is_empty() { vec![1] } else { radices }
}

#[cfg(test)]
mod tests {
    use super::radices;

    #[test]
    fn lengths_take_few_passes() {
        assert_eq!(radices(4096, 4096), [4096]);
        assert_eq!(radices(4096, 256), [64, 64]);
        assert_eq!(radices(1 << 17, 256), [32, 64, 64]);
        assert_eq!(radices(1920, 256), [128, 15]);
        assert_eq!(radices(1080, 256), [15, 9, 8]);
    }
}
