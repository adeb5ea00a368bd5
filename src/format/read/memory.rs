//! The memory that a reading may take, and whether anyone still waits for it.

use super::error::Cause;
use crate::base::control::Control;
use crate::format::ReadOptions;

/// `check_ahead` makes a trial allocation only for more than this many bytes.
const LARGE_BYTES: usize = 32 << 20;

pub struct MemoryBudget {
    limit: usize,
    spent: usize,
    control: Control,
}

impl MemoryBudget {
    pub fn new(options: &ReadOptions) -> Self {
        let limit = options.memory.unwrap_or(usize::MAX);
        Self { limit, spent: 0, control: options.control.clone() }
    }

    /// Counts memory that is kept until the reading ends. After one failure, every check fails.
    pub fn spend(&mut self, bytes: usize) -> Result<(), Cause> {
        self.spent = self.spent.saturating_add(bytes);
        self.check(0)
    }

    /// Fails if the reading was cancelled, or if `bytes` on top of those already spent would pass
    /// the limit.
    pub fn check(&self, bytes: usize) -> Result<(), Cause> {
        self.control.check()?;
        if self.spent.saturating_add(bytes) > self.limit {
            return Err(Cause::OutOfMemory { limit: self.limit });
        }
        Ok(())
    }

    /// [`MemoryBudget::check`] for memory that is about to be taken in small pieces. If the system
    /// refused one of those the program would abort, so it is first asked for all of them at once.
    pub fn check_ahead(&self, bytes: usize) -> Result<(), Cause> {
        self.check(bytes)?;
        let mut trial = Vec::<u8>::new();
        if bytes > LARGE_BYTES && trial.try_reserve_exact(bytes).is_err() {
            return Err(Cause::SystemOutOfMemory);
        }
        std::hint::black_box(trial);
        Ok(())
    }
}
