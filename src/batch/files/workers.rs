//! The threads of a batch. Each takes a file from decoding to encoding, and in between hands its
//! pixels to the calling thread, which has the context.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::budget::Budget;
use super::{Pair, create_folder};
use crate::error::{ErrorKind, Result};
use crate::io::{self, FileFormat, ReadOptions, WriteOptions};
use crate::pixels::Pixels;

/// Enough for two 12-megapixel photos on each of 16 cores.
const PIXELS_IN_FLIGHT: u64 = 400_000_000;
/// While one waits for the GPU, the other keeps the core busy.
const WORKERS_A_CORE: usize = 2;

/// Pixels that wait for the filter. They go back with the result, for their worker to free.
struct Order<'a> {
    pair: &'a Pair,
    pixels: Pixels,
    reply: Sender<(Pixels, Result<Pixels>)>,
}

pub(super) struct Crew<'a> {
    pairs: &'a [Pair],
    next: AtomicUsize,
    budget: Budget,
    read: &'a ReadOptions,
    write: &'a WriteOptions,
    report: &'a (dyn Fn(Result<()>) + Sync),
}

impl<'a> Crew<'a> {
    pub(super) fn new(
        pairs: &'a [Pair],
        read: &'a ReadOptions,
        write: &'a WriteOptions,
        report: &'a (dyn Fn(Result<()>) + Sync),
    ) -> Self {
        let (next, budget) = (AtomicUsize::new(0), Budget::new(PIXELS_IN_FLIGHT));
        Self { pairs, next, budget, read, write, report }
    }

    pub(super) fn run<Engine>(
        &self,
        start: impl FnOnce() -> Result<Engine>,
        filter: impl FnMut(&Engine, &Pixels, FileFormat) -> Result<Pixels>,
    ) -> Result<()> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            let (counter, orders) = mpsc::channel();
            for counter in vec![counter; self.pairs.len().min(WORKERS_A_CORE * cores)] {
                scope.spawn(move || self.work(&counter));
            }
            serve(orders, &start()?, filter)
        })
    }

    /// Ends with the files, or when no more orders are served.
    fn work(&self, counter: &Sender<Order<'a>>) {
        while let Some(pair) = self.pairs.get(self.next.fetch_add(1, Ordering::Relaxed))
            && let Some(outcome) = self.convert(pair, counter).transpose()
        {
            (self.report)(outcome);
        }
    }

    fn convert(&self, pair: &'a Pair, counter: &Sender<Order<'a>>) -> Result<Option<()>> {
        let share = self.budget.share();
        let (pixels, metadata) =
            io::read_with_room(&pair.input, self.read, &|size| share.claim(size.area()))?;
        let (reply, answer) = mpsc::channel();
        counter.send(Order { pair, pixels, reply }).ok();
        let Ok(filtered) = answer.recv().map(|(_, filtered)| filtered) else { return Ok(None) };
        let filtered = filtered?;
        pair.output.parent().map_or(Ok(()), create_folder)?;
        let options = self.write.clone().format(pair.format);
        io::write(&pair.output, &filtered, &metadata, &options).map(Some)
    }
}

fn serve<Engine>(
    orders: Receiver<Order>,
    engine: &Engine,
    mut filter: impl FnMut(&Engine, &Pixels, FileFormat) -> Result<Pixels>,
) -> Result<()> {
    for Order { pair, pixels, reply } in orders {
        let filtered = match filter(engine, &pixels, pair.format) {
            Err(error) if matches!(error.kind(), ErrorKind::Shader | ErrorKind::Context) => {
                return Err(error);
            }
            other => other.map_err(|error| error.within(pair.input.display())),
        };
        reply.send((pixels, filtered)).ok();
    }
    Ok(())
}
