//! Joins two arrays: end to end, or in order.

use super::Array;
use super::array::Window;
use super::key::Order;
use super::partition::Records;
use super::sort::sort;
use super::tile::ArrayTiles;
use crate::ir::{Access, BufferRange, Code, Command, Graph, Groups, glsl};

/// Writes `first` and then `second` to `output`, which has the capacity of both.
pub(crate) fn concatenate(graph: &mut Graph, [first, second]: [Array; 2], output: Array) {
    let (tiling, lengths) =
        (ArrayTiles::new(graph, output.words), lengths(graph, [first, second], output));
    let to = BufferRange { bytes: first.range.bytes, ..output.range };
    graph.command(Command::Copy { from: first.range, to });
    for window in second.windows(tiling.window) {
        for room in output.windows(tiling.output_window) {
            let code = (Code::default().writing(output, room).then(glsl!("compute/append.glsl")))
                .storage("Lengths", lengths, Access::Read);
            graph.dispatch(
                tiling.reading(second, window, second.bits_type(), code),
                tiling.groups(window),
            );
        }
    }
}

/// The same for sorted arrays, and in order. Among equal keys, those of `first` come first.
pub(crate) fn merge(graph: &mut Graph, [first, second]: [Array; 2], order: Order, output: Array) {
    let tiling = ArrayTiles::new(graph, output.words);
    if output.capacity > tiling.window {
        // A merge may need any part of either array at any time. A stable sort gives the same.
        concatenate(graph, [first, second], output);
        return sort(graph, Records { items: output, payload: None }, order);
    }
    let whole = |array: Array| Window { first: 0, len: array.capacity };
    let code = (order.code().writing(output, whole(output)).then(glsl!("compute/merge.glsl")))
        .storage("Seconds", second.range, Access::Read)
        .storage("Lengths", lengths(graph, [first, second], output), Access::Read);
    let code = tiling.reading(first, whole(first), first.bits_type(), code);
    graph.dispatch(code, tiling.groups(whole(output)));
}

/// Writes the length of `array`, which is at most its capacity, to the word `to`.
pub(crate) fn length(graph: &mut Graph, array: Array, to: BufferRange) {
    let nothing = Array { capacity: 0, count: None, ..array };
    lengths(graph, [array, nothing], Array { count: Some(to), ..array });
}

/// Two words with the lengths of `parts`. Their sum goes to the count of `output`, if it has one.
fn lengths(graph: &mut Graph, parts: [Array; 2], output: Array) -> BufferRange {
    let (lengths, unused) = (graph.buffer(8), graph.buffer(4));
    let [first, second, total] = [parts[0], parts[1], output].map(|it| it.count.unwrap_or(unused));
    let code = Code::new(glsl!("compute/lengths.glsl"))
        .vector("capacities", parts.map(|part| part.capacity))
        .vector("are_counted", parts.map(|part| part.count.is_some()))
        .storage("FirstCount", first, Access::Read)
        .storage("SecondCount", second, Access::Read)
        .storage("Lengths", lengths, Access::Write)
        .storage("Total", total, Access::Write);
    graph.dispatch(code, Groups::Count([1; 3]));
    lengths
}
