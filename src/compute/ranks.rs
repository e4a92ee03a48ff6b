//! A set of numbers as a bitmap, which gives each member its place among them without a sort.

use super::key::Kind;
use super::scan::{Prefix, scan};
use super::{Array, clear};
use crate::ir::{Access, Code, Graph, glsl};

#[derive(Clone, Copy)]
pub(crate) struct Ranks {
    marks: Array,
    ranks: Array,
}

impl Ranks {
    /// An empty set, for the numbers up to `most`.
    pub fn new(graph: &mut Graph, most: u32) -> Self {
        let [marks, ranks] = [(); 2].map(|()| {
            let array = Array::temporary(graph, most / 32 + 1, 1);
            clear(graph, array.range);
            array
        });
        Self { marks, ranks }
    }

    /// Adds `insert(number)` and `rank_of(number)` to `code`.
    pub fn bind(self, code: Code) -> Code {
        (code.then(glsl!("compute/ranks.glsl")))
            .storage("Marks", self.marks.range, Access::ReadWrite)
            .storage("Ranks", self.ranks.range, Access::ReadWrite)
    }

    /// Goes after the last `insert`, and before the first `rank_of`.
    pub fn count(self, graph: &mut Graph) {
        scan(graph, self.ranks, Kind::Unsigned, Prefix::Exclusive, self.ranks);
    }
}
