//! Runs the plane on whichever engine is cheaper: HashLife where things repeat, and otherwise a
//! stepper.
//!
//! Nothing in a pattern shows which that is, so HashLife is put on trial. A few generations on the stepper
//! show what it has to beat. For each leap it is then allowed the work that the stepper would take. If it
//! runs out, the stepper takes over, until another failed trial would hardly show. Work is counted and never
//! timed.
//!
//! With many states it runs a bounded board too, as a part of the plane that has a wall round it.

use super::circuit::rules_from;
use super::hashlife::{HashLife, Leaf};
use super::pace::Pace;
use super::quads::{Patch, WALL};
use super::stepper::Stepper;
use super::{Engine, Extent, Halt, Resources, Run};
use crate::base::geom::Size;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;

/// After a failed trial, the next waits until the stepper has done this many times the work that it
/// wasted, or has twice that ahead of it.
const PATIENCE: u64 = 16;

/// HashLife does most of its learning in the first leap of a trial, so that one is allowed the work
/// of this many more. A soup pays for that and gains nothing, so it is kept to about a twentieth of a
/// second, or to a quarter of the leap if that is more.
const HEAD_START: u64 = 3;
const LONGEST_HEAD_START: u64 = 1 << 19;

/// A leap of up to this many generations is soon over if HashLife is doing well, so it need show no
/// progress.
const QUICK_LEAP: u64 = 1 << 14;

/// Cells of a higher price go straight to HashLife, as it might be done before the stepper had begun.
const HIGHEST_PACED_PRICE: u64 = 1024;

/// All work here is in tile steps.
pub(super) struct Plane<S: Stepper, L> {
    /// The plane, or a bounded board.
    topology: Topology,
    resources: Resources,
    cells_in: CellsIn<S>,
    /// It is kept while the stepper has the cells, for what it has learnt.
    hashlife: Option<HashLife<L>>,
    pace: Pace,
    /// The price of the cells, when that was last asked.
    price: u64,
    /// The work that the last failed trial wasted.
    wasted: u64,
    /// The work that HashLife is allowed and has not done.
    credit: u64,
    /// The generations that it has taken, or is taking, and has not yet been allowed work for.
    unpaid: u64,
}

/// Where the present cells are.
enum CellsIn<S> {
    Neither(Pattern),
    Stepper(S),
    HashLife,
}

impl<S: Stepper, L: Leaf> Engine for Plane<S, L> {
    fn load(&mut self, cells: &Pattern) {
        let (topology, hashlife) = (self.topology, self.hashlife.take());
        *self = Self { topology, hashlife, ..Self::new(self.resources) };
        self.cells_in = CellsIn::Neither(cells.clone());
    }

    fn pattern(&mut self) -> Pattern {
        match &mut self.cells_in {
            CellsIn::Neither(cells) => cells.clone(),
            CellsIn::Stepper(stepper) => stepper.pattern(),
            CellsIn::HashLife => {
                let cells = self.hashlife.as_ref().map(HashLife::pattern).unwrap_or_default();
                self.topology.size().map_or(cells.clone(), |size| cells.within(size.area()))
            }
        }
    }

    fn extent(&mut self) -> Extent {
        match &mut self.cells_in {
            CellsIn::Stepper(stepper) => stepper.extent(),
            _ => Extent::of(&self.pattern()),
        }
    }

    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        let mut longest = Self::longest_leap(run.remaining());
        let is_short = run.remaining() < S::SHORTEST_TRIAL;
        let may_step = match self.cells_in {
            CellsIn::Neither(_) => true,
            CellsIn::HashLife => is_short,
            CellsIn::Stepper(_) => false,
        };
        if may_step {
            let cells = self.pattern();
            self.price = S::price_of(&cells, run.rule);
            if is_short || self.price <= HIGHEST_PACED_PRICE {
                self.move_to_stepper(&cells, run.rule);
            }
        }
        while run.goes_on()? {
            let remaining = run.remaining();
            if !matches!(self.cells_in, CellsIn::Stepper(_)) {
                if self.leap(longest, run)? {
                    longest = longest.max(QUICK_LEAP);
                }
            } else if !self.step(run)? {
                longest = Self::longest_leap(remaining);
                self.leap(longest, run)?;
            }
        }
        Ok(())
    }
}

/// Whether [`Plane::walled_in`] can run such a board and rule.
pub(super) fn can_wall_in(topology: Topology, rule: &Rule) -> bool {
    let has_spare_state = (3..=WALL.into()).contains(&rule.states());
    matches!(topology, Topology::Bounded(_))
        && has_spare_state
        && rule.range() == 1
        && !rule.has_b0()
}

impl<S: Stepper> Plane<S, Patch> {
    pub fn walled_in(topology: Topology, resources: Resources) -> Self {
        Self { topology, ..Self::new(resources) }
    }
}

impl<S: Stepper, L: Leaf> Plane<S, L> {
    pub fn new(resources: Resources) -> Self {
        Self {
            topology: Topology::Plane,
            resources,
            cells_in: CellsIn::Neither(Pattern::default()),
            hashlife: None,
            pace: Pace::UNKNOWN,
            price: 0,
            wasted: 0,
            credit: 0,
            unpaid: 0,
        }
    }

    /// A run begins with a leap of an eighth at most. A trial that fails then wastes only part of the
    /// run's work, and a long run has progress to show.
    fn longest_leap(generations: u64) -> u64 {
        1 << (generations / 8).max(S::SHORTEST_TRIAL).ilog2()
    }

    /// `cells` as HashLife is to have them.
    fn with_wall(&self, cells: &Pattern) -> Pattern {
        let Some(board) = self.topology.size().map(Size::area) else { return cells.clone() };
        let ring = Pattern::solid(board.grown(1)).without(&Pattern::solid(board));
        cells.union(&ring.in_state(WALL))
    }

    /// Runs the stepper for a millisecond or so. Returns false if it is HashLife's turn instead.
    fn step(&mut self, run: &mut Run) -> Result<bool, Halt> {
        let CellsIn::Stepper(stepper) = &mut self.cells_in else { return Ok(false) };
        let (before, first, remaining) = (stepper.effort(), run.generation, run.remaining());
        let ahead =
            (before.last_generation + self.pace.rise_over(remaining)).saturating_mul(remaining);
        let has_waited = before.total.max(ahead / 2) / PATIENCE >= self.wasted;
        // So the stepper takes some generations between any two trials, and a run always gets on.
        if remaining >= S::SHORTEST_TRIAL && has_waited && self.pace.is_known(before, remaining) {
            return Ok(false);
        }
        match stepper.step(run, (before.total / 2).clamp(1 << 6, 1 << 15)) {
            Err(Halt::OutOfMemory { .. }) => return Ok(false),
            outcome => outcome?,
        }
        self.pace.observe(before, stepper.effort(), run.generation - first);
        Ok(true)
    }

    /// Returns whether the stepper could take the present `cells`.
    fn move_to_stepper(&mut self, cells: &Pattern, rule: Rule) -> bool {
        // While both engines hold anything, each may have half of the memory.
        let half = Resources { memory: self.resources.memory / 2, ..self.resources };
        let stepper = S::suits(cells, half).then(|| S::new(cells, self.topology, rule, half));
        let Some(Ok(stepper)) = stepper else { return false };
        self.hashlife.take_if(|hashlife| hashlife.fullness() > 0.5);
        (self.cells_in, self.pace) = (CellsIn::Stepper(stepper), Pace::UNKNOWN);
        true
    }

    /// Gives HashLife the cells, and its head start for leaps of up to `longest`.
    fn begin_trial(&mut self, longest: u64, run: &Run) -> Result<(), Halt> {
        let cells = self.pattern();
        self.price = S::price_of(&cells, run.rule);
        let leap = self.work_for_each_of(run.remaining()).saturating_mul(longest);
        self.credit = leap.saturating_mul(HEAD_START).min(LONGEST_HEAD_START).max(leap / 4);
        self.unpaid = 0;
        let walled = self.with_wall(&cells);
        self.cells_in = CellsIn::Neither(cells);
        self.hashlife.get_or_insert_with(|| HashLife::new(self.resources)).load(&walled)?;
        self.cells_in = CellsIn::HashLife;
        Ok(())
    }

    /// Takes up to `longest` generations on HashLife, or else hands over to the stepper. Returns
    /// whether HashLife took far less work than the stepper would have.
    fn leap(&mut self, longest: u64, run: &mut Run) -> Result<bool, Halt> {
        let generations = HashLife::<L>::longest_leap_in(run.remaining().min(longest));
        let is_new = !matches!(self.cells_in, CellsIn::HashLife);
        let loaded = if is_new { self.begin_trial(longest, run) } else { Ok(()) };
        // A leap that fails leaves the cells as they were, so they are priced only once.
        let (mut is_priced, mut spent) = (is_new, 0);
        self.unpaid = self.unpaid.saturating_add(generations);
        loop {
            let before = self.credit;
            let outcome = loaded.clone().and_then(|()| self.leap_on_credit(generations, run));
            spent += before - self.credit;

            let halt = match outcome {
                Err(halt @ (Halt::OutOfWork | Halt::OutOfMemory { .. })) => halt,
                outcome => {
                    outcome.map(|()| run.took(generations))?;
                    return Ok(spent <= self.work_for_each_of(0).saturating_mul(generations) / 4);
                }
            };
            run.budget.check()?;
            if !std::mem::replace(&mut is_priced, true) {
                self.price = S::price_of(&self.pattern(), run.rule);
            }
            let fits = halt == Halt::OutOfWork;
            if fits && self.unpaid > 0 {
                let each = self.work_for_each_of(generations);
                self.credit = each.saturating_mul(std::mem::take(&mut self.unpaid));
                continue;
            }
            let cells = self.pattern();
            if self.move_to_stepper(&cells, run.rule) {
                self.wasted =
                    if fits { spent.saturating_add(self.price * S::HANDOVER) } else { u64::MAX };
                return Ok(false);
            }
            if !fits {
                return Err(halt);
            }
            self.credit = u64::MAX;
        }
    }

    /// What the stepper is likely to take for each of the next `generations`.
    fn work_for_each_of(&self, generations: u64) -> u64 {
        self.pace.work_at(self.price) + self.pace.rise_over(generations) + S::LIKELY_GROWTH
    }

    fn leap_on_credit(&mut self, generations: u64, run: &mut Run) -> Result<(), Halt> {
        let allowed = (self.credit / L::PRICE_OF_UNIT).min(run.budget.0);
        let Some(hashlife) = self.hashlife.as_mut().filter(|_| allowed > 0) else {
            return Err(Halt::OutOfWork);
        };
        let (rules, before) = (rules_from(run.rule, run.generation), run.budget.0);
        let leap = |it: &mut HashLife<_>| it.leap(rules, generations, run.control);
        let outcome = hashlife.on_allowance(allowed, &mut run.budget, leap);
        self.credit -= (before - run.budget.0) * L::PRICE_OF_UNIT;
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::budget::Budget;
    use crate::base::control::Control;
    use crate::base::geom::Cell;
    use crate::base::rng::Seed;
    use crate::engine::hashlife::Octets;
    use crate::engine::simd::Simd;
    use crate::engine::states::Blocks;
    use crate::engine::tiles::stepper::TileStepper;
    use crate::model::pattern::{Soup, Tile};
    use crate::testing::{Dice, library_pattern, seeds};

    #[test]
    fn edits_and_handovers_in_both_directions_change_no_result() {
        let mut handovers = std::collections::BTreeSet::new();
        for seed in seeds(12) {
            let (mut dice, control) = (Dice::new(seed), Control::default());
            let memory = *dice.pick(&[4 << 20, 64 << 20]);
            let mut plane =
                Plane::<TileStepper, Tile>::new(Resources { memory, ..Resources::default() });
            let mut oracle = HashLife::<Tile>::new(Resources::default());
            let size = Size::square(20 + dice.below(200) as u32);
            let mut cells = Soup { size, density: 0.4, seed: Seed::new(seed) }.pattern();
            for _ in 0..2 {
                // The second time round, this lands on what has gone to sleep.
                cells = cells.union(&library_pattern("acorn").moved(Cell::new(9, 9)));
                plane.load(&cells);
                oracle.load(&cells).unwrap();
                for _ in 0..4 {
                    let step = *dice.pick(&[0, 1, 5, 9, 12, 15]);
                    let was_on_tiles = matches!(plane.cells_in, CellsIn::Stepper(_));
                    plane.advance(&mut Run::new(Rule::LIFE, 1 << step, &control)).unwrap();
                    oracle.leap([Rule::LIFE; 2], 1 << step, &control).unwrap();
                    cells = plane.pattern();
                    assert_eq!(cells, oracle.pattern(), "seed {seed}");
                    handovers.insert((was_on_tiles, matches!(plane.cells_in, CellsIn::Stepper(_))));
                }
            }
        }
        assert_eq!(handovers.len(), 4, "{handovers:?}");
    }

    /// The first run also leaves its answers in this thread's memo, where the others find them.
    fn assert_spent_alike<S: Stepper, L: Leaf>(cells: &Pattern, rule: Rule, generations: u64) {
        let state_after = |threads, simd| {
            let mut plane = Plane::<S, L>::new(Resources { threads, simd, ..Resources::default() });
            plane.load(cells);
            let control = Control::default();
            let mut run = Run { budget: Budget(1 << 40), ..Run::new(rule, generations, &control) };
            plane.advance(&mut run).unwrap();
            (run.budget, plane.credit)
        };
        let first = state_after(1, Simd::best());
        assert_eq!(
            [1, 2, 5].map(|threads| state_after(threads, Simd::best())),
            [first; 3],
            "{rule}"
        );
        Simd::available()
            .for_each(|simd| assert_eq!(state_after(1, simd), first, "{rule}, {simd:?}"));
    }

    #[test]
    fn a_budget_is_spent_alike_on_any_processor_and_threads_whatever_they_have_run_before() {
        assert_spent_alike::<TileStepper, Tile>(&library_pattern("acorn"), Rule::LIFE, 1 << 20);
        let soup = Soup { size: Size::square(30), density: 0.4, seed: Seed::new(1) }.pattern();
        assert_spent_alike::<Blocks, Patch>(&soup, "LifeHistory".parse().unwrap(), 300);
        assert_spent_alike::<TileStepper, Octets>(&soup, "B3/S2-i34q".parse().unwrap(), 3000);
    }
}
