//! What every question is answered with: an engine, the objects met so far, and a budget of work.

use super::limits::{SEARCH_WORK, WRONG_GUESS_PENALTY, default_limit, price_of_board};
use super::objects::catalogue::Catalogue;
use crate::base::budget::{Budget, OutOfWork};
use crate::base::control::{Cancelled, Control};
use crate::base::job::JobFailed;
use crate::base::text::grouped;
use crate::engine::simulator::Simulator;
use crate::engine::{Halt, Resources};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::world::World;

/// Why no end was found.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unsettled {
    #[error("the pattern never settles: it grows without end")]
    Grows,
    #[error("the pattern is not seen to settle within {} generations", grouped(*.0))]
    OutOfTime(u64),
    #[error("the pattern has too many cells to follow at generation {}", grouped(*.0))]
    TooLarge(u64),
    #[error("the pattern is not seen to settle, and is too much work to follow past generation {}", grouped(*.0))]
    TooMuchWork(u64),
    #[error("the pattern settles, but with a period of over 2^64 generations")]
    PeriodTooLong,
    #[error("chance has a part in this board's future")]
    Chancy,
}

/// Why a question has no answer: the pattern was not seen to settle, or the work was halted.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoAnswer {
    #[error(transparent)]
    Unsettled(#[from] Unsettled),
    #[error(transparent)]
    Halt(#[from] Halt),
}

impl NoAnswer {
    /// For a caller that can report an unsettled pattern, and must pass a halt on.
    pub fn unsettled(self) -> Result<Unsettled, Halt> {
        match self {
            NoAnswer::Unsettled(why) => Ok(why),
            NoAnswer::Halt(halt) => Err(halt),
        }
    }
}

impl From<Cancelled> for NoAnswer {
    fn from(cause: Cancelled) -> Self {
        Halt::from(cause).into()
    }
}

impl From<OutOfWork> for NoAnswer {
    fn from(cause: OutOfWork) -> Self {
        Halt::from(cause).into()
    }
}

impl From<JobFailed> for NoAnswer {
    fn from(cause: JobFailed) -> Self {
        Halt::from(cause).into()
    }
}

/// For a caller that can do without the answer, and must pass a halt on.
pub fn if_known<T>(outcome: Result<T, NoAnswer>) -> Result<Option<T>, Halt> {
    outcome.map(Some).or_else(|why| why.unsettled().map(|_| None))
}

/// Keeps an engine and the objects that it has met, so that each question is quicker than the last.
pub struct Analyst {
    pub(super) simulator: Simulator,
    pub(super) catalogue: Catalogue,
    pub(super) control: Control,
    /// What is left for the task in hand.
    pub(super) budget: Budget,
    /// What a search is given, unless its limit is longer than usual.
    pub(super) search_work: u64,
    /// The age at which a pattern on an endless board is first watched one generation at a time.
    pub(super) first_watch: u64,
    /// Whether to try a slow proof for ash of many periods, when the quick ones fail.
    pub(super) is_thorough: bool,
}

impl Analyst {
    pub fn new(resources: Resources, control: &Control) -> Self {
        let nothing = World::new(Pattern::default(), Topology::Plane, Rule::LIFE);
        Self {
            simulator: Simulator::new(nothing, resources),
            catalogue: Catalogue::default(),
            control: control.clone(),
            budget: Budget::UNLIMITED,
            search_work: SEARCH_WORK,
            first_watch: 4096,
            is_thorough: true,
        }
    }

    pub fn advanced(&mut self, world: &World, generations: u64) -> Result<World, Halt> {
        self.simulator.set(world);
        self.run_on(world.topology, generations)?;
        Ok(self.simulator.world().clone())
    }

    /// Advances the world that the simulator has, whose board is given, and leaves it there.
    pub(super) fn run_on(&mut self, topology: Topology, generations: u64) -> Result<(), Halt> {
        if let Some(size) = topology.size() {
            self.budget.spend(price_of_board(size.count(), generations))?;
        }
        self.simulator.budget = self.budget;
        let outcome = self.simulator.advance(generations, &self.control);
        self.budget = self.simulator.budget;
        outcome
    }

    /// Runs `task` on a budget of its own. Running out of that, or of memory, is a finding about
    /// the pattern, so it is returned as [`Unsettled`] and not as a [`Halt`].
    pub(super) fn spending<T>(
        &mut self,
        work: u64,
        task: impl FnOnce(&mut Self) -> Result<T, NoAnswer>,
    ) -> Result<T, NoAnswer> {
        let outer = std::mem::replace(&mut self.budget, Budget(work));
        let outcome = task(self);
        self.budget = outer;
        let generation = self.simulator.generation();
        outcome.map_err(|why| match why {
            NoAnswer::Halt(Halt::OutOfWork) => Unsettled::TooMuchWork(generation).into(),
            NoAnswer::Halt(Halt::OutOfMemory { .. }) => Unsettled::TooLarge(generation).into(),
            why => why,
        })
    }

    /// What `task` finds, or `None` if `work` is not enough for it.
    pub(super) fn if_affordable<T>(
        &mut self,
        work: u64,
        task: impl FnOnce(&mut Self) -> Result<Option<T>, Halt>,
    ) -> Result<Option<T>, Halt> {
        if_known(self.spending(work, |analyst| Ok(task(analyst)?))).map(Option::flatten)
    }

    /// Runs a `task` that looks for objects where there may be none. Lists of cells are priced low, so
    /// that large ash can be afforded. A guess that comes to nothing pays their true price.
    pub(super) fn guessing<T>(
        &mut self,
        task: impl FnOnce(&mut Self) -> Result<Option<T>, Halt>,
    ) -> Result<Option<T>, Halt> {
        let before = self.budget.0;
        let found = task(self)?;
        if found.is_none() {
            self.budget.spend((before - self.budget.0).saturating_mul(WRONG_GUESS_PENALTY))?;
        }
        Ok(found)
    }

    /// Whoever asks for a longer search than usual is given more work, in proportion.
    pub(super) fn work_for(&self, start: &World, limit: u64) -> u64 {
        self.search_work.saturating_mul(limit.div_ceil(default_limit(start.topology).max(1)).max(1))
    }

    /// The work for making sense of what a search has found, which goes over its ground again.
    pub(super) fn work_after(&self, start: &World, limit: u64) -> u64 {
        self.work_for(start, limit).saturating_mul(3)
    }
}
