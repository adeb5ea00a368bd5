//! The work that one question may take. It is counted, so the answer is the same on every machine.

use crate::base::control::Control;

/// One unit is about a decision of the SAT solver: a few microseconds.
pub struct Effort {
    spent: u64,
    limit: u64,
    pub control: Control,
}

impl Effort {
    /// About a minute.
    pub const USUAL: u64 = 1 << 24;

    /// The work that has been done is reported to `control`.
    pub fn new(limit: u64, control: &Control) -> Self {
        Self { spent: 0, limit, control: control.clone() }
    }

    /// Nothing is left once the work has been cancelled.
    pub fn left(&self) -> u64 {
        if self.control.check().is_ok() { self.limit.saturating_sub(self.spent) } else { 0 }
    }

    /// Does `job` with only a part of the work that is left: one in so many `parts`.
    pub fn with_share<T>(&mut self, parts: u64, job: impl FnOnce(&mut Effort) -> T) -> T {
        let share = self.spent + self.left() / parts;
        let limit = std::mem::replace(&mut self.limit, share);
        let outcome = job(self);
        self.limit = limit;
        outcome
    }

    pub fn spend(&mut self, work: u64) {
        self.spent += work;
        self.control.report(self.spent);
    }
}
