//! How much work may still be done. Work is counted and never timed, so that a slow machine gives
//! the same answer as a fast one.

/// The units of work that are left. A unit is about what HashLife takes over one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfWork;

impl Budget {
    pub const UNLIMITED: Budget = Budget(u64::MAX);

    /// Whether it began far too large ever to be spent.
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
