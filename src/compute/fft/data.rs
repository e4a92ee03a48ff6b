//! Numbers in a buffer, how they form lines, and copies between them.

use crate::compute::each;
use crate::ir::{Access, BufferRange, Code, Graph, Limits, glsl};

const ALIGNMENT: u64 = Limits::GUARANTEED.storage_alignment;
const COMPLEX_BYTES: u64 = 8;

/// An array of the shape `[outer][length][inner]`. Its lines run along the middle axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lines {
    pub outer: u32,
    pub length: u32,
    pub inner: u32,
}

impl Lines {
    pub fn with_length(self, length: u32) -> Self {
        Self { length, ..self }
    }

    /// The items of one index of `outer`.
    pub fn slab(self) -> u64 {
        u64::from(self.length) * u64::from(self.inner)
    }

    pub fn items(self) -> u64 {
        u64::from(self.outer) * self.slab()
    }
}

/// Where some numbers start, and what their two parts are multiplied by on the way in or out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Data {
    range: BufferRange,
    is_real: bool,
    scale: [f64; 2],
}

impl Data {
    pub fn new(range: BufferRange) -> Self {
        Self { range, is_real: false, scale: [1.0; 2] }
    }

    pub(super) fn temporary(graph: &mut Graph, lines: Lines) -> Self {
        Self::new(graph.buffer(lines.items() * COMPLEX_BYTES))
    }

    /// The same memory as single floats.
    pub(super) fn real(self) -> Self {
        Self { is_real: true, scale: [self.scale[0], 0.0], ..self }
    }

    pub(super) fn conjugate(self) -> Self {
        Self { scale: [self.scale[0], -self.scale[1]], ..self }
    }

    pub(super) fn divided_by(self, divisor: u32) -> Self {
        Self { scale: self.scale.map(|part| part / f64::from(divisor)), ..self }
    }

    pub(super) fn skip(mut self, items: u64) -> Self {
        self.range.offset += items * self.item_bytes();
        self
    }

    fn item_bytes(self) -> u64 {
        if self.is_real { COMPLEX_BYTES / 2 } else { COMPLEX_BYTES }
    }

    /// Binds the first `items` as the `Source` or the `Target` of `ends.glsl`.
    pub(super) fn bind(self, code: Code, access: Access, items: u64) -> Code {
        let block = if access.writes() { "Target" } else { "Source" };
        let lead = self.range.offset % ALIGNMENT;
        let (offset, bytes) = (self.range.offset - lead, lead + items * self.item_bytes());
        let item = if self.is_real { "float" } else { "vec2" };
        code.storage(block, BufferRange { offset, bytes, ..self.range }, access)
            .constant(block.to_uppercase() + "_ITEM", item)
            .uniform(block.to_lowercase() + "_start", (lead / self.item_bytes()) as u32)
            .vector(block.to_lowercase() + "_scale", self.scale)
    }
}

/// The start of a step's GLSL, from so many items of `source` to so many of `target`.
pub(super) fn ends(source: (Data, u64), target: (Data, u64)) -> Code {
    let code = source.0.bind(Code::new(glsl!("fft/ends.glsl")), Access::Read, source.1);
    target.0.bind(code, Access::Write, target.1)
}

/// The most complex numbers that are bound at once, from an aligned start.
pub(super) fn block_items(graph: &Graph) -> u64 {
    1 << (graph.device.limits.storage_block_bytes / COMPLEX_BYTES).ilog2().min(27)
}

/// The same from any start.
fn loose_items(graph: &Graph) -> u64 {
    block_items(graph) - ALIGNMENT / COMPLEX_BYTES
}

/// Whether slabs of this size, one after another, can each be bound.
pub(super) fn can_bind(graph: &Graph, slab: u64) -> bool {
    slab <= loose_items(graph) || slab == block_items(graph)
}

/// Cuts `count` slabs into runs that can be bound: the first slab of each, and how many it has.
pub(super) fn runs(graph: &Graph, count: u32, slab: u64) -> Vec<(u64, u32)> {
    let most = (loose_items(graph) / slab).max(1) as u32;
    (0..count).step_by(most as usize).map(|first| (first.into(), most.min(count - first))).collect()
}

/// How a copy changes lines.
#[derive(Clone, Copy)]
pub(super) enum Change {
    /// Cuts them, or pads them with zeros.
    Resize,
    /// Also multiplies each place along them by a factor of its own.
    Weigh(BufferRange),
    /// Completes half the spectrum of real numbers.
    Mirror,
}

/// Copies as many of the inner columns as both sides have.
pub(super) fn copy(graph: &mut Graph, from: (Data, Lines), to: (Data, Lines), change: Change) {
    let columns = from.1.inner.min(to.1.inner);
    let reach =
        |(data, lines): (Data, Lines)| (data, lines.items() - u64::from(lines.inner - columns));
    let mut code = ends(reach(from), reach(to))
        .then(glsl!("fft/copy.glsl"))
        .flag("WEIGHTED", matches!(change, Change::Weigh(_)))
        .uniform("mirrored", matches!(change, Change::Mirror))
        .uniform("columns", columns)
        .uniform("source_length", from.1.length)
        .uniform("target_length", to.1.length)
        .uniform("source_pitch", from.1.inner)
        .uniform("target_pitch", to.1.inner);
    if let Change::Weigh(factors) = change {
        code = code.storage("Factors", factors, Access::Read);
    }
    each::below(graph, code, to.1.outer * to.1.length * columns);
}

/// A [`copy`] into a new temporary, whose lines have this `length`.
pub(super) fn copied(graph: &mut Graph, from: (Data, Lines), length: u32, change: Change) -> Data {
    let lines = from.1.with_length(length);
    let target = Data::temporary(graph, lines);
    copy(graph, from, (target, lines), change);
    target
}
