//! Prefix sums: total each tile, scan the totals, then scan each tile on from its carry.
//!
//! That reads the items twice. In return no workgroup waits for another, which OpenGL gives no
//! safe way to do, and floats are added in the same order on every run.

use super::Array;
use super::array::Window;
use super::key::Kind;
use super::tile::ArrayTiles;
use crate::ir::{Access, Code, Graph, glsl};

/// What is added up for each item of an array.
pub(super) struct Terms<'a> {
    pub array: Array,
    pub item_type: &'static str,
    pub sum_type: &'static str,
    /// The GLSL that defines `tf_term` in a window.
    pub code: &'a dyn Fn(Window) -> Code,
}

impl Terms<'_> {
    /// The items themselves. Signed sums have the same bits as unsigned ones.
    pub fn items(array: Array, kind: Kind) -> Self {
        let name = if kind == Kind::Float { "float" } else { "uint" };
        Self {
            array,
            item_type: name,
            sum_type: name,
            code: &|_| Code::new(glsl!("compute/terms.glsl")),
        }
    }

    /// A kernel on one window, up to its `main`.
    fn kernel(&self, tiling: ArrayTiles, window: Window) -> Code {
        let code = (self.code)(window).then(glsl!("compute/group_sum.glsl"));
        tiling.reading(self.array, window, self.item_type, code.constant("TF_SUM", self.sum_type))
    }

    /// The same with `tf_scan_tile`, which starts from the scanned totals of the tiles.
    pub fn scanning_kernel(&self, tiling: ArrayTiles, window: Window, carries: Array) -> Code {
        let code = self.kernel(tiling, window).then(glsl!("compute/tile_scan.glsl"));
        code.storage("tf_Carries", carries.range, Access::Read)
    }

    /// Writes the total of each tile to `totals`.
    pub fn total_tiles(&self, graph: &mut Graph, totals: Array) {
        let tiling = ArrayTiles::new(graph, self.array.words);
        for window in self.array.windows(tiling.window) {
            let code = self.kernel(tiling, window).then(glsl!("compute/totals.glsl"));
            let code = code.storage("tf_Totals", totals.range, Access::Write);
            graph.dispatch(code, tiling.groups(window));
        }
    }

    /// The sum up to the end of each tile.
    pub fn carries(&self, graph: &mut Graph) -> Array {
        let tiles = ArrayTiles::new(graph, self.array.words).tiles(self.array.capacity);
        let totals = Array::temporary(graph, tiles, 1);
        self.total_tiles(graph, totals);
        if tiles > 1 {
            let kind = if self.sum_type == "float" { Kind::Float } else { Kind::Unsigned };
            scan(graph, totals, kind, Prefix::Inclusive, totals);
        }
        totals
    }
}

/// Whether the sum at an item takes that item in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prefix {
    Inclusive,
    Exclusive,
}

/// Writes the prefix sums of `input` to `output`, which may be the same array.
pub(crate) fn scan(graph: &mut Graph, input: Array, kind: Kind, prefix: Prefix, output: Array) {
    let (tiling, terms) = (ArrayTiles::new(graph, 1), Terms::items(input, kind));
    // A first tile reads no carry, so any buffer will do for a lone one.
    let carries = if tiling.tiles(input.capacity) > 1 { terms.carries(graph) } else { input };
    for window in input.windows(tiling.window) {
        let code = terms
            .scanning_kernel(tiling, window, carries)
            .then(glsl!("compute/scan.glsl"))
            .uniform("tf_is_inclusive", prefix == Prefix::Inclusive)
            .storage("tf_Results", output.part(window), Access::Write);
        graph.dispatch(code, tiling.groups(window));
    }
}
