//! Keeps what was dropped lately, since the next piece of work mostly wants the same again.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Deref;
use std::rc::Rc;

use crate::gl::Storage;

const MOST_IDLE_ITEMS: usize = 16;
const MOST_IDLE_BYTES: u64 = 512 << 20;

/// The idle items, oldest first.
pub(super) struct Pool<T>(Rc<RefCell<VecDeque<T>>>);

/// An item that returns to its pool when dropped, unless a host knows it: then it is
/// deleted if it is ours, and left alone if it is the host's.
pub(crate) struct Pooled<T: Storage> {
    item: Option<T>,
    pool: Pool<T>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Rc::default())
    }
}

impl<T: Storage> Pool<T> {
    pub fn take(&self, suits: impl Fn(&T) -> bool) -> Option<T> {
        let mut idle = self.0.borrow_mut();
        let index = idle.iter().rposition(suits)?;
        idle.remove(index)
    }

    pub fn lend(&self, item: T) -> Pooled<T> {
        Pooled { item: Some(item), pool: Self(Rc::clone(&self.0)) }
    }

    pub fn clear(&self) {
        self.0.borrow_mut().clear();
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
        let mut idle = self.pool.0.borrow_mut();
        idle.extend(self.item.take().filter(|it| !it.is_shared() && it.bytes() <= MOST_IDLE_BYTES));
        while idle.len() > MOST_IDLE_ITEMS
            || idle.iter().map(T::bytes).sum::<u64>() > MOST_IDLE_BYTES
        {
            idle.pop_front();
        }
    }
}
