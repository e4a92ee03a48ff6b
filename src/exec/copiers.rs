//! Threads that share large copies. One core alone is a fifth as fast as the bus, and a thread takes
//! longer to start than a frame takes to copy.

use std::cell::{LazyCell, OnceCell};
use std::num::NonZero;
use std::thread::{self, JoinHandle};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// A thread takes longer to wake than to copy less.
const LEAST_BYTES_A_THREAD: usize = 256 << 10;

/// They belong to one context, which no forked process may use either.
pub(super) struct Copiers {
    /// To count the cores reads files, so it waits for the first copy.
    helpers: LazyCell<usize>,
    /// Started by the first large copy.
    started: OnceCell<Option<(ThreadPool, Vec<JoinHandle<()>>)>>,
}

impl Default for Copiers {
    /// With the caller, half of the cores.
    fn default() -> Self {
        let helpers = || (thread::available_parallelism().map_or(1, NonZero::get) - 1) / 2;
        Self { helpers: LazyCell::new(helpers), started: OnceCell::new() }
    }
}

impl Copiers {
    /// Copies the second of each pair to the first.
    pub fn copy(&self, mut rows: Vec<(&mut [u8], &[u8])>) {
        let copy = |rows: &mut [(&mut [u8], &[u8])]| {
            rows.iter_mut().for_each(|(to, from)| to.copy_from_slice(from))
        };
        let bytes: usize = rows.iter().map(|(_, from)| from.len()).sum();
        let shares = (bytes / LEAST_BYTES_A_THREAD).min(*self.helpers + 1);
        // While it waited, a worker of the host's own pool would run the host's jobs in our context.
        if shares > 1
            && rayon_core::current_thread_index().is_none()
            && let Some((pool, _)) = self.started.get_or_init(|| self.start())
        {
            let share = rows.len().div_ceil(shares);
            let (own, others) = rows.split_at_mut(share);
            pool.in_place_scope(|scope| {
                others.chunks_mut(share).for_each(|rows| scope.spawn(|_| copy(rows)));
                copy(own);
            });
        } else {
            copy(&mut rows);
        }
    }

    fn start(&self) -> Option<(ThreadPool, Vec<JoinHandle<()>>)> {
        let mut threads = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(*self.helpers).spawn_handler(|worker| {
            let named = thread::Builder::new().name("texelflow copy".to_owned());
            named.spawn(|| worker.run()).map(|thread| threads.push(thread))
        });
        Some((builder.build().ok()?, threads))
    }
}

impl Drop for Copiers {
    /// A host may unload the library next.
    fn drop(&mut self) {
        if let Some((pool, threads)) = self.started.take().flatten() {
            drop(pool);
            threads.into_iter().for_each(|thread| drop(thread.join()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn copies_with_threads() -> bool {
        let copiers = Copiers { helpers: LazyCell::new(|| 3), started: OnceCell::new() };
        let from: Vec<u8> = (0..3_000_001_u32).map(|it| (it % 251) as u8).collect();
        let mut to = vec![0; from.len()];
        copiers.copy(to.chunks_mut(70_001).zip(from.chunks(70_001)).collect());
        assert!(to == from);
        copiers.started.get().is_some()
    }

    #[test]
    fn a_large_copy_is_shared_unless_the_caller_works_for_a_pool() {
        assert!(copies_with_threads());
        let hosts = ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        assert!(!hosts.install(copies_with_threads));
    }
}
