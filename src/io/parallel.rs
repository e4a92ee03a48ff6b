//! Sharing one image's work among the cores.

use std::cell::Cell;
use std::sync::mpsc;
use std::thread;

use crate::error::Result;

thread_local! {
    static WORKS_ALONE: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Keeps this thread's reading and writing on it alone, for when every core has a file already.
#[cfg(feature = "headless")]
pub(crate) fn work_alone(alone: bool) {
    WORKS_ALONE.set(alone);
}

/// Runs `work` on every item, on all cores, and hands the results to `take` in order. Only a few
/// results wait at a time.
///
/// The threads end with the call, because a pool would hang a process that forks, as Python's do.
pub(super) fn map_in_order<I: Send, T: Send>(
    items: impl Iterator<Item = I>,
    work: impl Fn(I) -> Result<T> + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    const FEWEST_ITEMS_A_THREAD: usize = 2;
    let items: Vec<I> = items.collect();
    let count = items.len();
    let threads = if WORKS_ALONE.get() { 1 } else { cores().min(count / FEWEST_ITEMS_A_THREAD) };
    if threads <= 1 {
        return items.into_iter().try_for_each(|item| take(work(item)?));
    }
    let mut shares: Vec<Vec<I>> = (0..threads).map(|_| Vec::new()).collect();
    items.into_iter().enumerate().for_each(|(index, item)| shares[index % threads].push(item));
    thread::scope(|scope| {
        let start = |share: Vec<I>| {
            let (done, results) = mpsc::sync_channel(2);
            let work = &work;
            scope.spawn(move || share.into_iter().all(|item| done.send(work(item)).is_ok()));
            results
        };
        let queues: Vec<_> = shares.into_iter().map(start).collect();
        queues.iter().cycle().take(count).flat_map(|queue| queue.recv()).try_for_each(|r| take(r?))
    })
}
