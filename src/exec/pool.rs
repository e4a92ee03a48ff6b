//! Keeps what was dropped lately, since the next piece of work mostly wants the same again.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Deref;
use std::rc::Rc;

const MOST_IDLE_ITEMS: usize = 16;
const MOST_IDLE_BYTES: u64 = 512 << 20;

/// The idle items, oldest first, each with its size in bytes.
pub(super) struct Pool<T>(Rc<RefCell<VecDeque<(u64, T)>>>);

/// An item that returns to its pool when dropped.
pub(crate) struct Pooled<T> {
    item: Option<(u64, T)>,
    pool: Pool<T>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Rc::default())
    }
}

impl<T> Pool<T> {
    pub fn take(&self, suits: impl Fn(&T) -> bool) -> Option<T> {
        let mut idle = self.0.borrow_mut();
        let index = idle.iter().rposition(|(_, item)| suits(item))?;
        idle.remove(index).map(|(_, item)| item)
    }

    pub fn lend(&self, bytes: u64, item: T) -> Pooled<T> {
        Pooled { item: Some((bytes, item)), pool: Self(Rc::clone(&self.0)) }
    }

    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }
}

impl<T> Deref for Pooled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.item.as_ref().expect("the item is taken only on drop").1
    }
}

impl<T> Drop for Pooled<T> {
    fn drop(&mut self) {
        let mut idle = self.pool.0.borrow_mut();
        idle.extend(self.item.take().filter(|(bytes, _)| *bytes <= MOST_IDLE_BYTES));
        while idle.len() > MOST_IDLE_ITEMS
            || idle.iter().map(|it| it.0).sum::<u64>() > MOST_IDLE_BYTES
        {
            idle.pop_front();
        }
    }
}
