//! Keeps the last few things that were slow to make, such as the table for a rule.

use std::cell::RefCell;

pub struct Recent<K, T>(RefCell<Vec<(K, T)>>);

impl<K: Copy + PartialEq, T: Clone> Recent<K, T> {
    const MOST: usize = 4;

    pub const fn new() -> Self {
        Self(RefCell::new(Vec::new()))
    }

    pub fn get_or_make(&self, key: K, make: impl FnOnce(K) -> T) -> T {
        let mut kept = self.0.borrow_mut();
        if let Some((_, made)) = kept.iter().find(|(known, _)| *known == key) {
            return made.clone();
        }
        let made = make(key);
        kept.truncate(Self::MOST - 1);
        kept.insert(0, (key, made.clone()));
        made
    }
}
