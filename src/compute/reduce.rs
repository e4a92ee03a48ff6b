//! One value from an array: each level leaves one for each tile of the level before.

use super::Array;
use super::key::{Kind, Order};
use super::scan::Terms;
use super::tile::ArrayTiles;
use crate::ir::{Access, Graph, glsl};

/// The index that [`extreme`] gives for an empty array.
pub(crate) const NO_INDEX: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extreme {
    Least,
    Greatest,
}

/// Writes the sum of `input` to the one word of `result`.
pub(crate) fn sum(graph: &mut Graph, input: Array, kind: Kind, result: Array) {
    by_levels(graph, input, result, |graph, from, to| {
        Terms::items(from, kind).total_tiles(graph, to)
    });
}

/// Writes the first extreme item and its index to the one two-word item of `result`.
/// A NaN wins only if there is nothing else.
pub(crate) fn extreme(graph: &mut Graph, input: Array, kind: Kind, which: Extreme, result: Array) {
    let order = Order::new(kind, 1, u64::MAX);
    let order = if which == Extreme::Least { order } else { order.reversed() };
    by_levels(graph, input, result, |graph, from, to| {
        let tiling = ArrayTiles::new(graph, from.words);
        for window in from.windows(tiling.window) {
            let code = order
                .code()
                .then(glsl!("compute/extreme.glsl"))
                .uniform("tf_is_float", kind == Kind::Float)
                .storage("tf_Winners", to.range, Access::Write);
            graph.dispatch(
                tiling.reading(from, window, from.bits_type(), code),
                tiling.groups(window),
            );
        }
    });
}

fn by_levels(
    graph: &mut Graph,
    mut from: Array,
    result: Array,
    level: impl Fn(&mut Graph, Array, Array),
) {
    loop {
        let tiles = ArrayTiles::new(graph, from.words).tiles(from.capacity);
        if tiles == 1 {
            return level(graph, from, result);
        }
        let to = Array::temporary(graph, tiles, result.words);
        level(graph, from, to);
        from = to;
    }
}
