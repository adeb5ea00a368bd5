//! Keeps the large parts of rules for as long as the program runs, each only once. So a rule is a
//! small value that is free to copy, and to compare.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Deref;
use std::sync::{LazyLock, Mutex};

use crate::base::lock::locked;

pub struct Interned<T: 'static>(&'static T);

pub struct Pool<T: 'static>(LazyLock<Mutex<HashSet<&'static T>>>);

impl<T: Eq + Hash> Pool<T> {
    pub const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    pub fn intern(&self, value: T) -> Interned<T> {
        let mut kept = locked(&self.0);
        let known = kept.get(&value).copied().unwrap_or_else(|| Box::leak(Box::new(value)));
        kept.insert(known);
        Interned(known)
    }
}

impl<T> Interned<T> {
    /// The value, as a reference that outlives this handle, unlike the one from `Deref`.
    pub fn get(self) -> &'static T {
        self.0
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Interned<T> {}

impl<T> Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}
