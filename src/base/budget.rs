//! How much work may still be done. Work is counted and never timed, so that a slow machine gives
//! the same answer as a fast one.

/// The units of work that are left. One unit is about the work that HashLife does to advance one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfWork;

impl Budget {
    pub const UNLIMITED: Budget = Budget(u64::MAX);

    /// Whether the budget is so large that it can never run out. This stays true after some is spent.
    pub fn is_unlimited(self) -> bool {
        self.0 > u64::MAX / 2
    }

    pub fn check(self) -> Result<(), OutOfWork> {
        if self.0 == 0 { Err(OutOfWork) } else { Ok(()) }
    }

    /// Pays for work that is done already, and whose result stands even if nothing is left.
    pub fn deduct(&mut self, work: u64) {
        self.0 = self.0.saturating_sub(work);
    }

    /// Pays for work, and fails if nothing is left. Once it has failed it always will.
    pub fn spend(&mut self, work: u64) -> Result<(), OutOfWork> {
        self.deduct(work);
        self.check()
    }
}
