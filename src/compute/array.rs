//! Items in a buffer, and the windows that they are bound through.

use crate::ir::{BufferRange, Graph};

/// Items in a buffer. The CPU knows how many there is room for; the GPU may know that fewer count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Array {
    /// Has room for one item even if the capacity is zero, since no empty range can be bound.
    pub range: BufferRange,
    pub capacity: u32,
    /// The 32-bit words of an item.
    pub words: u32,
    /// A word that holds the length. Without one, the array is full.
    pub count: Option<BufferRange>,
}

/// Items that are bound together. A driver binds only so many bytes of a buffer at once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub first: u32,
    pub len: u32,
}

impl Array {
    /// A full array in a temporary.
    pub fn temporary(graph: &mut Graph, capacity: u32, words: u32) -> Self {
        let range = graph.buffer(u64::from(capacity.max(1)) * u64::from(words) * 4);
        Self { range, capacity, words, count: None }
    }

    /// A temporary of the same shape and length.
    pub fn twin(self, graph: &mut Graph) -> Self {
        Self { count: self.count, ..Self::temporary(graph, self.capacity, self.words) }
    }

    pub(super) fn part(self, window: Window) -> BufferRange {
        let bytes = |items: u32| u64::from(items) * u64::from(self.words) * 4;
        let offset = self.range.offset + bytes(window.first);
        BufferRange { offset, bytes: bytes(window.len.max(1)), ..self.range }
    }

    /// Windows of at most `size` items that cover the array. An empty array has one.
    pub(super) fn windows(self, size: u32) -> impl Iterator<Item = Window> {
        let firsts = (0..self.capacity.max(1)).step_by(size as usize);
        firsts.map(move |first| Window { first, len: size.min(self.capacity - first) })
    }

    /// The GLSL type that holds an item's bits.
    pub(super) fn bits_type(self) -> &'static str {
        if self.words == 1 { "uint" } else { "uvec2" }
    }
}
