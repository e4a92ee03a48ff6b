//! Counts items in bins of equal width.

use super::Array;
use super::key::Kind;
use super::tile::{ArrayTiles, BATCH_TILES};
use crate::ir::{Access, Code, Command, Graph, glsl};

/// Fills `counts`, whose bins share out the values from `low` to `high`, both included.
/// For integers there must be no more bins than values.
pub(crate) fn histogram(
    graph: &mut Graph,
    input: Array,
    kind: Kind,
    [low, high]: [f64; 2],
    counts: Array,
) {
    let bins = counts.capacity;
    let firsts = (0..bins).map(|bin| match kind {
        Kind::Float => low + (high - low) * f64::from(bin) / f64::from(bins),
        _ => low + (((high - low) as u64 + 1) * u64::from(bin)).div_ceil(bins.into()) as f64,
    });
    let edges: Vec<u32> = firsts.chain([high]).map(|edge| least_item_from(edge, kind)).collect();
    let (tiling, edges) = (ArrayTiles::new(graph, 1), graph.constant(&edges));
    graph.command(Command::Fill(counts.range, 0));
    for window in input.windows(tiling.window) {
        let code = Code::new(glsl!("compute/histogram.glsl"))
            .constant("TF_BATCH", BATCH_TILES)
            .uniform("bins", bins)
            .storage("Edges", edges, Access::Read)
            .storage("Counts", counts.range, Access::ReadWrite);
        graph.dispatch(
            tiling.reading(input, window, kind.glsl_type(), code),
            tiling.batch_groups(window),
        );
    }
}

/// The bits of the least item that is not below `edge`.
fn least_item_from(edge: f64, kind: Kind) -> u32 {
    let nearest = edge as f32;
    match kind {
        Kind::Float if f64::from(nearest) < edge => nearest.next_up().to_bits(),
        Kind::Float => nearest.to_bits(),
        Kind::Unsigned | Kind::Signed => edge as i64 as u32,
    }
}
