//! A frontier search. It keeps only its last two layers, as sorted files.
//!
//! A member is an order of the cards, four bits each, with its depth in the top byte. The key mask
//! leaves the depth out, so `unique` keeps an old member and drops the same order found again.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::mem;

use tempfile::tempfile;
use texelflow::batch::Sort;
use texelflow::{Buffer, Gpu, Kernel};

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Each order of this many has 91 neighbours.
const MOST_CARDS: u32 = 14;
/// What every driver can bind at once.
const BLOCK_BYTES: u64 = 16 << 20;

pub struct Search {
    gpu: Gpu,
    expand: Kernel,
    is_new: Kernel,
    cards: u32,
    memory: u64,
    depth: u32,
    previous: File,
    frontier: File,
}

impl Search {
    /// Starts from the cards in order, and holds about `memory` bytes of members at a time.
    pub fn new(gpu: &Gpu, cards: u32, memory: u64) -> Outcome<Self> {
        if !(2..=MOST_CARDS).contains(&cards) {
            return Err(format!("there must be 2 to {MOST_CARDS} cards").into());
        }
        let in_order: u64 = (0..u64::from(cards)).map(|card| card << (4 * card)).sum();
        let mut frontier = tempfile()?;
        frontier.write_all(&in_order.to_le_bytes())?;
        Ok(Self {
            gpu: gpu.clone(),
            expand: gpu.kernel("expand.glsl", include_str!("expand.glsl"))?,
            is_new: gpu.kernel("is_new.glsl", include_str!("is_new.glsl"))?,
            cards,
            memory,
            depth: 0,
            previous: tempfile()?,
            frontier,
        })
    }

    /// Finds the next layer, and says how many members it has.
    pub fn step(&mut self) -> Outcome<u64> {
        self.depth += 1;
        let (key_mask, swaps) = ((1 << (4 * self.cards)) - 1, self.cards * (self.cards - 1) / 2);
        let neighbours = self.map(&self.frontier, swaps, |members| {
            let found =
                self.gpu.buffer(members.capacity() * swaps as usize)?.with_key_mask(key_mask);
            let call = self.expand.call().buffer("Members", members).buffer("Found", &found);
            call.set("swaps", swaps).set("depth", self.depth).for_each(&found)?;
            found.sort()?;
            found.unique()
        })?;

        let all =
            rewound(&self.previous)?.chain(rewound(&self.frontier)?).chain(rewound(&neighbours)?);
        let merged = tempfile()?;
        let sort = Sort::<u64>::default().key_mask(key_mask).unique(true).memory(self.memory);
        sort.run(&self.gpu, all, &merged)?;

        let is_new = self.is_new.call().set("depth", self.depth);
        let next = self.map(&merged, 1, |members| members.select(&is_new))?;
        self.previous = mem::replace(&mut self.frontier, next);
        Ok(self.frontier.metadata()?.len() / 8)
    }

    /// Passes a file through the GPU, in batches that may grow `growth` times over.
    fn map(
        &self,
        members: &File,
        growth: u32,
        work: impl Fn(&Buffer<u64>) -> texelflow::Result<Buffer<u64>>,
    ) -> Outcome<File> {
        let batch = BLOCK_BYTES.min(self.memory / 4) / 8 / u64::from(growth);
        let (members, mut results) = (rewound(members)?, tempfile()?);
        let mut bytes = Vec::new();
        while members.take(8 * batch).read_to_end(&mut bytes)? > 0 {
            let members = self.gpu.buffer_from(&bytemuck::pod_collect_to_vec(&bytes))?;
            results.write_all(bytemuck::cast_slice(&work(&members)?.download()?))?;
            bytes.clear();
        }
        Ok(results)
    }
}

fn rewound(mut file: &File) -> io::Result<&File> {
    file.rewind().map(|()| file)
}
