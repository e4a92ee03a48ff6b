//! Keeps what was dropped lately, since the next piece of work mostly wants the same again.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ops::Deref;
use std::rc::Rc;

use crate::gl::Storage;

const MOST_IDLE_ITEMS: usize = 16;
/// Or twice what is in use, if that is more: work on large data needs scratch as large.
const MOST_IDLE_BYTES: u64 = 512 << 20;

pub(super) struct Pool<T>(Rc<Stock<T>>);

struct Stock<T> {
    /// Oldest first.
    idle: RefCell<VecDeque<T>>,
    lent_bytes: Cell<u64>,
}

/// An item that returns to its pool when dropped, unless a host knows it: then it is
/// deleted if it is ours, and left alone if it is the host's.
pub(crate) struct Pooled<T: Storage> {
    item: Option<T>,
    pool: Pool<T>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Rc::new(Stock { idle: RefCell::default(), lent_bytes: Cell::default() }))
    }
}

impl<T: Storage> Pool<T> {
    pub fn take(&self, suits: impl Fn(&T) -> bool) -> Option<T> {
        let mut idle = self.0.idle.borrow_mut();
        let index = idle.iter().rposition(suits)?;
        idle.remove(index)
    }

    pub fn lend(&self, item: T) -> Pooled<T> {
        self.0.lent_bytes.update(|lent| lent + item.bytes());
        Pooled { item: Some(item), pool: Self(Rc::clone(&self.0)) }
    }

    pub fn clear(&self) {
        self.0.idle.borrow_mut().clear();
    }
}

impl<T: Storage> Deref for Pooled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.item.as_ref().expect("the item is taken only on drop")
    }
}

impl<T: Storage> Drop for Pooled<T> {
    fn drop(&mut self) {
        let Stock { idle, lent_bytes } = &*self.pool.0;
        lent_bytes.update(|lent| lent - self.item.as_ref().map_or(0, T::bytes));
        let (mut idle, most) = (idle.borrow_mut(), MOST_IDLE_BYTES.max(2 * lent_bytes.get()));
        idle.extend(self.item.take().filter(|it| !it.is_shared() && it.bytes() <= most));
        while idle.len() > MOST_IDLE_ITEMS || idle.iter().map(T::bytes).sum::<u64>() > most {
            idle.pop_front();
        }
    }
}
