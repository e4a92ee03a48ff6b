//! A stable split of items by a digit of up to eight bits: one pass of the sort, and all of binning.
//!
//! One kernel counts the digits, a scan turns the counts into places, and another kernel moves the
//! items. No workgroup waits for another.

use super::Array;
use super::array::Window;
use super::key::Kind;
use super::scan::{Prefix, scan};
use super::tile::{ArrayTiles, BATCH_TILES};
use crate::ir::{Access, Code, Graph, Groups, SHUFFLES, SUBGROUPS, glsl};

pub(crate) const DIGIT_BITS: u32 = 8;
pub(crate) const DIGITS: u32 = 1 << DIGIT_BITS;

/// Items, and what moves with each of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Records {
    pub items: Array,
    pub payload: Option<Array>,
}

/// GLSL that defines `tf_digit`, and how many bits its results have.
pub(super) struct Digit {
    pub code: Code,
    pub bits: u32,
}

/// By digit and then batch of tiles: how many items there are, and where the first went.
pub(super) struct Places {
    counts: Array,
    starts: Array,
}

/// Orders `input` into `output` by what the `queue` of `classifier` says of each item, and writes
/// where each queue ends to `ends`.
pub(crate) fn bin(
    graph: &mut Graph,
    input: Array,
    classifier: Code,
    kind: Kind,
    output: Array,
    ends: Array,
) {
    let classifier = classifier
        .then(glsl!("compute/classify.glsl"))
        .constant("TF_FROM_BITS", kind.glsl_cast(input.words))
        .uniform("tf_last_queue", ends.capacity - 1);
    let numbers = classify(graph, input, &classifier);
    let code = Code::new(glsl!("compute/digit_of_queue.glsl"));
    let digit = Digit { code, bits: ends.capacity.next_power_of_two().ilog2().max(1) };
    let from = Records { items: numbers, payload: Some(input) };
    let to = Records { items: numbers.twin(graph), payload: Some(output) };
    let Places { counts, starts } = partition(graph, from, &digit, to);
    let code = Code::new(glsl!("compute/queue_ends.glsl"))
        .uniform("batches", counts.capacity / DIGITS)
        .uniform("queues", ends.capacity)
        .storage("BatchCounts", counts.range, Access::Read)
        .storage("BatchStarts", starts.range, Access::Read)
        .storage("Ends", ends.range, Access::Write);
    graph.dispatch(code, Groups::Count([1; 3]));
}

/// The number of each item's queue. An invocation asks about one item only, since llvmpipe ends
/// its loops after 65,535 turns in all.
fn classify(graph: &mut Graph, input: Array, classifier: &Code) -> Array {
    let numbers = Array { words: 1, ..input }.twin(graph);
    let tiling = ArrayTiles::with_run(graph, input.words, 1);
    for window in input.windows(tiling.window) {
        let code = tiling.reading(input, window, input.bits_type(), classifier.clone());
        let code = code.storage("tf_Numbers", numbers.part(window), Access::Write);
        graph.dispatch(code, tiling.groups(window));
    }
    numbers
}

pub(super) fn partition(graph: &mut Graph, from: Records, digit: &Digit, to: Records) -> Places {
    let payload_words = from.payload.map_or(0, |payload| payload.words);
    let (device, tuning) = (&graph.device, &graph.device.tuning);
    let by_ballots = device.has(SUBGROUPS) && device.has(SHUFFLES) && tuning.ballot_run > 1;
    let run = if by_ballots { tuning.ballot_run } else { tuning.item_run };
    let tiling = ArrayTiles::with_run(graph, from.items.words.max(payload_words), run);
    let batches = tiling.batches(from.items.capacity);
    let [counts, starts] = [(); 2].map(|()| Array::temporary(graph, batches * DIGITS, 1));
    let tile_counts = Array::temporary(graph, tiling.tiles(from.items.capacity) * DIGITS, 1);
    let kernel = |window: Window, access| {
        let (first, tiles) = (window.first / tiling.size(), tiling.tiles(window.len));
        let its_counts = tile_counts.part(Window { first: first * DIGITS, len: tiles * DIGITS });
        (tiling.reading(from.items, window, from.items.bits_type(), digit.code.clone()))
            .constant("TF_BATCH", BATCH_TILES)
            .uniform("tf_batches", batches)
            .storage("tf_TileCounts", its_counts, access)
    };

    for window in from.items.windows(tiling.window) {
        let code = kernel(window, Access::Write).then(glsl!("compute/count_digits.glsl")).storage(
            "tf_BatchCounts",
            counts.range,
            Access::Write,
        );
        graph.dispatch(code, tiling.batch_groups(window));
    }
    scan(graph, counts, Kind::Unsigned, Prefix::Exclusive, starts);
    for window in from.items.windows(tiling.window) {
        for room in to.items.windows(tiling.output_window) {
            let mut code = kernel(window, Access::Read)
                .writing(to.items, room)
                .then(glsl!("compute/group_sum.glsl"))
                .then(glsl!("compute/partition.glsl"))
                .constant("TF_SUM", "uint")
                .constant("TF_PAYLOAD_WORDS", payload_words)
                .storage("tf_BatchStarts", starts.range, Access::Read);
            code = if by_ballots {
                code.then(glsl!("compute/move_by_ballots.glsl"))
            } else {
                let code = code.then(glsl!("compute/tile_order.glsl"));
                code.then(glsl!("compute/move_by_counters.glsl"))
                    .uniform("tf_digit_bits", digit.bits)
            };
            if let (Some(payload), Some(moved)) = (from.payload, to.payload) {
                code = (code.constant("TF_PAYLOAD", payload.bits_type()))
                    .storage("tf_Payload", payload.part(window), Access::Read)
                    .storage("tf_MovedPayload", moved.part(room), Access::Write);
            }
            graph.dispatch(code, tiling.groups(window));
        }
    }
    Places { counts, starts }
}
