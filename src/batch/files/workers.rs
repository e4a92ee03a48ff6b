//! The threads of a batch. A worker takes a file from decoding to encoding, and in between hands
//! its pixels to one of the few threads that have a context.

use std::cell::Cell;
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::budget::{Budget, Leftover};
use super::further::Further;
use super::resets::through_resets;
use super::{Pair, create_folder};
use crate::engine::{Gpu, Options};
use crate::error::{ErrorKind, Result, ensure, error};
use crate::io::{self, FileFormat, ReadOptions, Warnings, WriteOptions};
use crate::pixels::{Pixels, Size};

/// Enough for a 20-megapixel photo with each worker on 16 cores.
const PIXELS_IN_FLIGHT: u64 = 400_000_000;
/// Spare workers keep the cores busy while others wait for the GPU. More would crowd its threads.
const CORES_A_SPARE_WORKER: usize = 4;
/// Copying a photo to the GPU and back takes a thread about this share of what its codecs take.
/// Each further context slows the others, as the driver and the GPU take them in turn.
const CORES_A_CONTEXT: usize = 8;
const MOST_CONTEXTS: usize = 4;
/// Fewer files do not repay the opening of another context.
const FILES_A_CONTEXT: usize = 32;

/// Pixels that wait for the filter. They go back with the result, for their worker to reuse.
struct Order<'a> {
    pair: &'a Pair,
    pixels: Pixels,
    reply: Sender<(Pixels, Result<Vec<Pixels>>)>,
}

type Filter<'a> = dyn Fn(&Gpu, &Pixels, FileFormat) -> Result<Vec<Pixels>> + Sync + 'a;

pub(super) struct WorkerPool<'a> {
    pub(super) pairs: &'a [Pair],
    pub(super) read: &'a ReadOptions,
    pub(super) write: &'a WriteOptions,
    pub(super) further: &'a [Further],
    pub(super) keeps_existing: bool,
    pub(super) warnings: &'a Warnings,
    pub(super) filter: &'a Filter<'a>,
    pub(super) report: &'a (dyn Fn(Result<()>) + Sync),
}

impl<'a> WorkerPool<'a> {
    pub(super) fn run(&self, options: &Options) -> Result<()> {
        let (cores, files) = (io::cores(), self.pairs.len());
        let workers = files.min(cores + cores.div_ceil(CORES_A_SPARE_WORKER));
        let (next, budget) = (&AtomicUsize::new(0), &Budget::new(PIXELS_IN_FLIGHT));
        thread::scope(|scope| {
            let (counter, orders) = mpsc::channel();
            for counter in vec![counter; workers] {
                scope.spawn(move || {
                    let leftover = Leftover::new(PIXELS_IN_FLIGHT / workers as u64);
                    while let Some(pair) = self.pairs.get(next.fetch_add(1, Ordering::Relaxed))
                        && let Some(outcome) =
                            self.convert(pair, budget, &leftover, &counter).transpose()
                    {
                        (self.report)(outcome);
                    }
                });
            }
            // The first files are decoded while this opens.
            let gpu = options.headless()?;
            let wanted =
                cores.div_ceil(CORES_A_CONTEXT).min(files / FILES_A_CONTEXT).min(MOST_CONTEXTS);
            let contexts = if gpu.info().is_software() { 1 } else { wanted };
            let orders = Arc::new(Mutex::new(orders));
            let open_another = |_| {
                let orders = Arc::clone(&orders);
                scope.spawn(move || match options.headless() {
                    Ok(gpu) if !gpu.info().is_software() => self.serve(gpu, options, &orders),
                    _ => Ok(()),
                })
            };
            let others: Vec<_> = (1..contexts).map(open_another).collect();
            self.serve(gpu, options, &orders)
                .inspect_err(|_| next.store(files, Ordering::Relaxed))?;
            others
                .into_iter()
                .try_for_each(|other| other.join().unwrap_or_else(|p| resume_unwind(p)))
        })
    }

    /// `None` if orders are no longer served.
    fn convert(
        &self,
        pair: &'a Pair,
        budget: &Budget,
        leftover: &Leftover,
        counter: &Sender<Order<'a>>,
    ) -> Result<Option<()>> {
        let share = budget.share();
        let make_room = |size: Size| {
            share.claim(size.area());
            let at_once = (self.pairs.len() as u64).min(PIXELS_IN_FLIGHT / size.area());
            io::work_alone(2 * at_once > io::cores() as u64);
            leftover.take()
        };
        let is_unserved = Cell::new(false);
        let filter = |pixels| {
            let (reply, answer) = mpsc::channel();
            counter.send(Order { pair, pixels, reply }).ok();
            let answer = answer.recv().inspect_err(|_| is_unserved.set(true));
            let (pixels, results) = answer.map_err(|_| error!(Context, "the run has ended"))?;
            leftover.keep(pixels);
            let (results, wanted) = (results?, 1 + self.further.len());
            let given = results.len();
            ensure!(
                given == wanted,
                Argument,
                "the filter gave {given} results for {wanted} folders"
            );
            Ok(results)
        };
        let outcome = if self.read.all_pages {
            self.for_each_output(pair, |index, output, options| {
                let pages = io::read_pages(pair.input.clone(), self.read.clone());
                let filter = |pixels: Pixels| {
                    make_room(pixels.desc().size());
                    Ok(filter(pixels)?.swap_remove(index))
                };
                io::write_pages(output, pages.map(|page| page?.map(filter)), options)
            })
        } else {
            let (pixels, metadata) = io::read_with_room(&pair.input, self.read, &make_room)?;
            filter(pixels).and_then(|results| {
                self.for_each_output(pair, |index, output, options| {
                    io::write(output, &results[index], &metadata, options)
                })
            })
        };
        if is_unserved.get() { Ok(None) } else { outcome.map(Some) }
    }

    /// `write` gets the index of each result that is to be written.
    fn for_each_output(
        &self,
        pair: &Pair,
        write: impl Fn(usize, &Path, &WriteOptions) -> Result<()>,
    ) -> Result<()> {
        let further = self.further.iter().map(|it| (it.output_of(pair), &it.write));
        let outputs = [(pair.output.clone(), self.write)].into_iter().chain(further);
        for (index, (output, options)) in outputs.enumerate() {
            if !(self.keeps_existing && output.is_file()) {
                output.parent().map_or(Ok(()), create_folder)?;
                let mut options = options.clone().format(pair.format);
                options.warnings = Some(self.warnings.clone());
                write(index, &output, &options)?;
            }
        }
        Ok(())
    }

    fn serve(
        &self,
        mut gpu: Gpu,
        options: &Options,
        orders: &Mutex<Receiver<Order>>,
    ) -> Result<()> {
        let next_order = || orders.lock().ok()?.recv().ok();
        while let Some(Order { pair, pixels, reply }) = next_order() {
            let name = pair.input.display();
            let filter = |gpu: &Gpu| (self.filter)(gpu, &pixels, pair.format);
            let filtered = match through_resets(&mut gpu, options, &name, filter)? {
                Err(error) if error.kind() == ErrorKind::Shader => return Err(error),
                // One file may hold data by its type, among others that hold colour.
                Err(error)
                    if error.refuses_data && (self.read.data || !pixels.desc().is_data()) =>
                {
                    return Err(error);
                }
                other => other.map_err(|error| error.within(name)),
            };
            reply.send((pixels, filtered)).ok();
        }
        Ok(())
    }
}
