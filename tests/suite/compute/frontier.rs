//! The frontier search of the examples.

#[path = "../../../examples/frontier/search.rs"]
mod search;

use search::Search;

use crate::support::gpu;

/// The orders that need `d` swaps are counted by the Stirling numbers of the first kind: the
/// coefficients of `(1 + x)(1 + 2x)...(1 + (cards - 1)x)`.
fn orders_by_depth(cards: u32) -> Vec<u64> {
    let mut counts = vec![0; cards as usize + 1];
    counts[0] = 1;
    for factor in 1..u64::from(cards) {
        (1..counts.len()).rev().for_each(|depth| counts[depth] += factor * counts[depth - 1]);
    }
    counts
}

#[test]
fn its_counts_by_depth_are_the_stirling_numbers() {
    let gpu = gpu();
    // Seven cards are searched until nothing is left, in so little memory that the layers are
    // expanded in batches and merged from runs.
    for (cards, deepest) in [(7, 7), (14, 2)] {
        let mut search = Search::new(&gpu, cards, 512 << 10).unwrap();
        let counts: Vec<u64> = (0..deepest).map(|_| search.step().unwrap()).collect();
        assert_eq!(counts, orders_by_depth(cards)[1..=deepest]);
    }
}
