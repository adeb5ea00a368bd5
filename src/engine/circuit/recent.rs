//! Circuits and tables take longer to make than most steps do, so those of the last few rules are kept.

use std::cell::RefCell;

use crate::model::rule::Rule;

pub struct Recent<T>(RefCell<Vec<(Rule, T)>>);

impl<T: Clone> Recent<T> {
    const MOST: usize = 4;

    pub const fn new() -> Self {
        Self(RefCell::new(Vec::new()))
    }

    pub fn get_or_make(&self, rule: Rule, make: impl FnOnce(Rule) -> T) -> T {
        let mut kept = self.0.borrow_mut();
        if let Some((_, made)) = kept.iter().find(|(known, _)| *known == rule) {
            return made.clone();
        }
        let made = make(rule);
        kept.truncate(Self::MOST - 1);
        kept.insert(0, (rule, made.clone()));
        made
    }
}
