//! How much work a question may take. Work is counted and never timed, so that a slow machine
//! gives the same answer as a fast one.

use super::{Analyst, Unsettled};
use crate::engine::Halt;

/// What a search may spend: a few seconds.
pub const SEARCH_WORK: u64 = 1 << 25;
/// A finite board steps this many cells for one unit of work.
pub const BOARD_CELLS_PER_UNIT: u64 = 1 << 14;
/// A longer list outgrows the processor's caches, and is several times as slow to step.
const MOST_CACHED_CELLS: usize = 1 << 16;

/// The work that is left. One unit steps one square of HashLife, or one cell of a list.
pub struct Budget(pub u64);

impl Budget {
    pub const UNLIMITED: Budget = Budget(u64::MAX);

    /// Once this has failed it always will.
    pub fn spend(&mut self, work: u64) -> Result<(), Halt> {
        self.0 = self.0.saturating_sub(work);
        if self.0 == 0 { Err(Halt::OutOfWork) } else { Ok(()) }
    }

    /// Pays for one generation of a list of cells.
    pub fn spend_on_list(&mut self, cells: usize) -> Result<(), Halt> {
        let price = if cells > MOST_CACHED_CELLS { 4 } else { 1 };
        self.spend(price * cells as u64)
    }
}

impl Analyst {
    /// Runs `task` on a budget of its own. To run out of that, or of memory, is an answer.
    pub fn spending<T>(
        &mut self,
        work: u64,
        task: impl FnOnce(&mut Self) -> Result<Result<T, Unsettled>, Halt>,
    ) -> Result<Result<T, Unsettled>, Halt> {
        let outer = std::mem::replace(&mut self.budget, Budget(work));
        let outcome = task(self);
        self.budget = outer;
        let generation = self.simulator.generation();
        match outcome {
            Err(Halt::OutOfWork) => Ok(Err(Unsettled::TooMuchWork(generation))),
            Err(Halt::OutOfMemory { .. }) => Ok(Err(Unsettled::TooLarge(generation))),
            outcome => outcome,
        }
    }
}
