//! The transform along one axis: of any length, and over more data than can be bound at once.

use super::Way;
use super::data::{Change, Data, Lines, block_items, can_bind, copied, copy, ends, runs};
use super::passes::{Passes, TILE, tiles};
use super::roots::root;
use crate::error::{Result, ensure};
use crate::ir::{Access, BufferRange, Graph, glsl};

/// The tables for lines of one length.
pub(super) struct Axis {
    /// The length that `passes` work at.
    pub padded: u32,
    passes: Passes,
    bluestein: Option<Bluestein>,
}

/// Bluestein's method: between two products with a chirp, the transform is a convolution with
/// that chirp's conjugate, which can be done at any length that is long enough.
struct Bluestein {
    chirp: BufferRange,
    /// The spectrum of what is convolved with.
    response: BufferRange,
}

impl Axis {
    pub fn new(graph: &mut Graph, length: u32) -> Result<Self> {
        let (wide, is_smooth) = (u64::from(length), Passes::suits(length));
        let padded = if is_smooth { wide } else { (2 * wide - 1).next_power_of_two() };
        let most = block_items(graph);
        ensure!(
            can_bind(graph, padded),
            Limit,
            "a line of {length} numbers is too long to transform here: this device takes {most}, \
             or half as many if the length has a large prime factor"
        );
        let padded = padded as u32;
        let passes = Passes::new(graph, padded);
        let bluestein = (!is_smooth).then(|| Bluestein::new(graph, &passes, length, padded));
        Ok(Self { padded, passes, bluestein })
    }

    /// For lines that can be bound at once, padding included.
    pub fn transform(&self, graph: &mut Graph, lines: Lines, way: Way, source: Data, target: Data) {
        let (source, target) = match way {
            Way::Forward => (source, target),
            Way::Inverse => (source.conjugate(), target.conjugate().divided_by(lines.length)),
        };
        let Some(Bluestein { chirp, response }) = self.bluestein else {
            return self.passes.forward(graph, lines, source, target);
        };
        let long = lines.with_length(self.padded);
        if self.padded <= TILE {
            let code =
                ends((source, lines.items()), (target.divided_by(self.padded), lines.items()));
            let code = (self.passes.with_tile(code, self.padded).then(glsl!("fft/bluestein.glsl")))
                .uniform("line_count", lines.outer * lines.inner)
                .uniform("line_length", lines.length)
                .uniform("padded", self.padded)
                .uniform("inner", lines.inner)
                .storage("Chirp", chirp, Access::Read)
                .storage("Response", response, Access::Read);
            return graph.dispatch(code, tiles(long));
        }
        let chirped = copied(graph, (source, lines), self.padded, Change::Weigh(chirp));
        let [spectrum, convolved] = [(); 2].map(|()| Data::temporary(graph, long));
        self.passes.forward(graph, long, chirped, spectrum);
        let product = copied(graph, (spectrum, long), self.padded, Change::Weigh(response));
        self.passes.forward(graph, long, product.conjugate(), convolved);
        let convolved = convolved.conjugate().divided_by(self.padded);
        copy(graph, (convolved, long), (target, lines), Change::Weigh(chirp));
    }

    /// Calls `work` on whole lines, as many at a time as can be bound.
    pub fn in_pieces(
        &self,
        graph: &mut Graph,
        lines: Lines,
        source: Data,
        target: Data,
        work: impl Fn(&mut Graph, Lines, Data, Data),
    ) {
        let padded_slab = lines.with_length(self.padded).slab();
        for (first, outer) in runs(graph, lines.outer, padded_slab) {
            let [source, target] = [source, target].map(|data| data.skip(first * lines.slab()));
            let lines = Lines { outer, ..lines };
            if can_bind(graph, padded_slab) {
                work(graph, lines, source, target);
                continue;
            }
            // Each line crosses the whole slab, so some of them are gathered into a narrow strip.
            for (column, inner) in runs(graph, lines.inner, self.padded.into()) {
                let strip = Lines { inner, ..lines };
                let [gathered, done] = [(); 2].map(|()| Data::temporary(graph, strip));
                copy_rows(graph, (source.skip(column), lines), (gathered, strip));
                work(graph, strip, gathered, done);
                copy_rows(graph, (done, strip), (target.skip(column), lines));
            }
        }
    }
}

/// Copies between one slab and a strip of it, some rows at a time.
fn copy_rows(graph: &mut Graph, from: (Data, Lines), to: (Data, Lines)) {
    let widest = u64::from(from.1.inner.max(to.1.inner));
    for (row, length) in runs(graph, from.1.length, widest) {
        let part = |(data, lines): (Data, Lines)| {
            (data.skip(row * u64::from(lines.inner)), lines.with_length(length))
        };
        copy(graph, part(from), part(to), Change::Resize);
    }
}

impl Bluestein {
    fn new(graph: &mut Graph, passes: &Passes, length: u32, padded: u32) -> Self {
        let wide = u64::from(length);
        let chirp: Vec<_> = (0..wide).map(|k| root(k * k, 2 * wide)).collect();
        let mut wrapped = vec![[0.0; 2]; padded as usize];
        for (k, &value) in chirp.iter().enumerate() {
            wrapped[k] = value;
            wrapped[(padded as usize - k) % padded as usize] = value;
        }
        let wrapped = Data::new(graph.constant(&wrapped)).conjugate();
        let response = graph.buffer(u64::from(padded) * size_of::<[f32; 2]>() as u64);
        let line = Lines { outer: 1, length: padded, inner: 1 };
        passes.forward(graph, line, wrapped, Data::new(response));
        Self { chirp: graph.constant(&chirp), response }
    }
}
