//! Keeps what was asked for lately: programs by their recipes, and schedules by their graphs.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

/// The values that were used last, most recent first. Whoever holds one keeps it alive.
pub(super) struct Cache<Key, Value, const MOST: usize>(RefCell<VecDeque<(Key, Rc<Value>)>>);

impl<Key, Value, const MOST: usize> Default for Cache<Key, Value, MOST> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Key: Clone + PartialEq, Value, const MOST: usize> Cache<Key, Value, MOST> {
    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    pub fn holds(&self, key: &Key) -> bool {
        self.0.borrow().iter().any(|entry| entry.0 == *key)
    }

    pub fn get_or_make<E>(
        &self,
        key: &Key,
        make: impl FnOnce() -> Result<Value, E>,
    ) -> Result<Rc<Value>, E> {
        let mut entries = self.0.borrow_mut();
        let found = entries.iter().position(|entry| entry.0 == *key);
        let (key, value) = match found.and_then(|index| entries.remove(index)) {
            Some(entry) => entry,
            None => (key.clone(), Rc::new(make()?)),
        };
        entries.truncate(MOST - 1);
        entries.push_front((key, Rc::clone(&value)));
        Ok(value)
    }
}
