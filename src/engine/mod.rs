//! Stepping. The engines keep cells in whatever form is fastest, and trade them as patterns.

mod board;
mod circuit;
pub mod dish;
mod grid;
mod hashlife;
mod memo;
mod memory;
mod pace;
mod plane;
mod quads;
pub mod simd;
pub mod simulator;
mod states;
mod stepper;
#[cfg(test)]
mod tests;
mod tiles;
pub mod tracked;

use crate::base::budget::{Budget, OutOfWork};
use crate::base::control::{Cancelled, Control};
use crate::base::job::JobFailed;
use crate::base::threads;
use crate::model::chance::Chance;
use crate::model::pattern::{Pattern, Soup};
use crate::model::rule::Rule;
use simd::Simd;

/// What every engine does. Each is made for one kind of board and one family of rules.
trait Engine: Send {
    /// Replaces the cells, which must all lie on the board.
    fn load(&mut self, cells: &Pattern);

    /// Takes `run` to its target, or says why it stopped short. The rule and the chances may change
    /// only with a load.
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt>;

    fn pattern(&mut self) -> Pattern;

    /// An engine has its own version of this if it can tell without making a pattern.
    fn extent(&mut self) -> Extent {
        Extent::of(&self.pattern())
    }

    /// An engine for huge boards has its own version of this, which never holds the cells twice.
    fn load_soup(&mut self, soup: &Soup) -> Result<(), Halt> {
        // A pattern takes under two bits a cell.
        if !memory::can_spare((soup.size.count() / 4) as usize) {
            return Err(Halt::NoRoomForBoard);
        }
        self.load(&soup.pattern());
        Ok(())
    }

    /// Likewise.
    fn into_pattern(mut self: Box<Self>) -> Pattern {
        self.pattern()
    }
}

/// How large a pattern is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    pub population: u128,
    /// The leaves of its tree that have any cells.
    pub leaves: u64,
}

impl Extent {
    pub fn of(cells: &Pattern) -> Self {
        Self { population: cells.population(), leaves: cells.tile_count() }
    }
}

/// Some generations that an engine is to take, and how far it has come.
struct Run<'a> {
    rule: Rule,
    chance: Chance,
    generation: u64,
    target: u64,
    /// The grid and the tiles of a finite board do not spend it, as their price is known in advance.
    budget: Budget,
    control: &'a Control,
}

impl<'a> Run<'a> {
    /// From generation 0, with nothing left to chance and no limit on the work.
    fn new(rule: Rule, target: u64, control: &'a Control) -> Self {
        let (chance, budget) = (Chance::default(), Budget::UNLIMITED);
        Self { rule, chance, generation: 0, target, budget, control }
    }

    fn remaining(&self) -> u64 {
        self.target - self.generation
    }

    /// Whether there is further to go. It is an error if there is, and the run must stop.
    fn goes_on(&self) -> Result<bool, Halt> {
        if self.remaining() > 0 {
            self.control.check()?;
            self.budget.check()?;
        }
        Ok(self.remaining() > 0)
    }

    fn took(&mut self, generations: u64) {
        self.generation += generations;
        self.control.report(self.generation);
    }
}

/// How to use the machine. Results never depend on it.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub simd: Simd,
    pub threads: usize,
    /// The most bytes that an engine may hold, except on a torus or a bounded board.
    pub memory: usize,
}

impl Resources {
    /// What is left of them under `ulimit -v`, for an engine that may overshoot before it checks.
    fn within_reach(mut self) -> Self {
        while self.memory > 1 << 20 && !memory::can_spare(self.memory.saturating_mul(3) / 2) {
            self.memory /= 2;
            self.threads = 1;
        }
        self
    }

    fn out_of_memory(&self) -> Halt {
        Halt::OutOfMemory { mebibytes: self.memory >> 20 }
    }
}

impl Default for Resources {
    fn default() -> Self {
        let threads = threads::cores();
        Self { simd: Simd::best(), threads, memory: 2048 << 20 }
    }
}

/// Why a run stopped short. The cells are then those of a whole, earlier generation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("interrupted")]
    Cancelled,
    #[error("the generation would pass the limit of 2^62")]
    GenerationLimit,
    #[error("the pattern would spread past the limit of 2^62 on a coordinate")]
    CoordinateLimit,
    #[error("the pattern does not fit in {mebibytes} MiB of memory")]
    OutOfMemory { mebibytes: usize },
    #[error("there is not enough memory for the board")]
    NoRoomForBoard,
    #[error("the pattern takes more work than was allowed")]
    OutOfWork,
    #[error(transparent)]
    Failed(#[from] JobFailed),
}

impl From<Cancelled> for Halt {
    fn from(_: Cancelled) -> Self {
        Halt::Cancelled
    }
}

impl From<OutOfWork> for Halt {
    fn from(_: OutOfWork) -> Self {
        Halt::OutOfWork
    }
}
