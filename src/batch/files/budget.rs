//! Bounds the pixels that a batch holds at once.

use std::cell::Cell;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::pixels::Pixels;

pub(super) struct Budget {
    limit: u64,
    held: Mutex<u64>,
    freed: Condvar,
}

impl Budget {
    pub(super) fn new(limit: u64) -> Self {
        Self { limit, held: Mutex::new(0), freed: Condvar::new() }
    }

    pub(super) fn share(&self) -> Share<'_> {
        Share { budget: self, pixels: Cell::new(0) }
    }
}

/// One file's part of a budget, which goes back when it is dropped.
pub(super) struct Share<'a> {
    budget: &'a Budget,
    pixels: Cell<u64>,
}

impl Share<'_> {
    /// Waits for room. A file over the whole limit waits until it is alone. Only the first claim
    /// counts, since to wait while holding a part could be to wait for ever.
    pub(super) fn claim(&self, pixels: u64) {
        if self.pixels.get() == 0 {
            let Budget { limit, held, freed } = self.budget;
            let is_full = |held: &mut u64| *held > 0 && held.saturating_add(pixels) > *limit;
            let held =
                freed.wait_while(held.lock().unwrap_or_else(PoisonError::into_inner), is_full);
            *held.unwrap_or_else(PoisonError::into_inner) += pixels;
            self.pixels.set(pixels);
        }
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        *self.budget.held.lock().unwrap_or_else(PoisonError::into_inner) -= self.pixels.get();
        self.budget.freed.notify_all();
    }
}

/// The memory of a worker's last image, for its next. It outlasts its share of the budget, so
/// only that of a small image is kept.
pub(super) struct Leftover {
    most_pixels: u64,
    bytes: Cell<Vec<u8>>,
}

impl Leftover {
    pub(super) fn new(most_pixels: u64) -> Self {
        Self { most_pixels, bytes: Cell::default() }
    }

    pub(super) fn keep(&self, pixels: Pixels) {
        if pixels.desc().size().area() <= self.most_pixels {
            self.bytes.set(pixels.into_bytes());
        }
    }

    pub(super) fn take(&self) -> Vec<u8> {
        self.bytes.take()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    use std::thread;

    use super::{Budget, Leftover};
    use crate::pixels::{Depth, ImageDesc, Layout, Pixels, Size};

    #[test]
    fn only_a_small_image_is_kept_as_a_leftover() {
        let leftover = Leftover::new(12);
        for (width, kept_bytes) in [(4, 36), (5, 0)] {
            let desc = ImageDesc::new(Size::new(width, 3), Layout::Rgb, Depth::U8);
            leftover.keep(Pixels::zeroed(desc).unwrap());
            assert_eq!(leftover.take().len(), kept_bytes);
        }
    }

    #[test]
    fn only_a_file_that_is_alone_exceeds_the_limit() {
        let (budget, held) = (&Budget::new(10), &AtomicU64::new(0));
        let hold = |pixels| {
            let share = budget.share();
            share.claim(pixels);
            share.claim(pixels);
            let others = held.fetch_add(pixels, SeqCst);
            thread::yield_now();
            held.fetch_sub(pixels, SeqCst);
            assert!(others == 0 || others + pixels <= 10);
        };
        thread::scope(|scope| {
            for pixels in [3, 4, 5, 6, 25] {
                scope.spawn(move || (0..50).for_each(|_| hold(pixels)));
            }
        });
    }
}
