//! Counts the orders of a row of cards by the fewest swaps that reach them, with a breadth-first
//! search whose layers may be larger than the GPU, or than memory.
//!
//! `cargo run --release --example frontier -- [CARDS [DEPTH]]`

mod search;

use std::env;

use search::{Outcome, Search};
use texelflow::Gpu;

const MEMORY: u64 = 1 << 30;

fn main() -> Outcome<()> {
    let mut numbers = env::args().skip(1).map(|word| word.parse());
    let cards = numbers.next().transpose()?.unwrap_or(8);
    let deepest = numbers.next().transpose()?.unwrap_or(cards);
    let mut search = Search::new(&Gpu::headless()?, cards, MEMORY)?;
    for depth in 1..=deepest.min(cards - 1) {
        println!("depth {depth}: {} orders", search.step()?);
    }
    Ok(())
}
