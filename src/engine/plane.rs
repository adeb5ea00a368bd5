//! Runs the plane on whichever engine is cheaper: HashLife where things repeat, and otherwise tiles.
//!
//! Nothing in a pattern shows which that is, so HashLife is put on trial. For each leap it is
//! allowed the work that tiles would take. If it runs out, tiles take over, until they have done so
//! much that another failed trial would hardly show. Work is counted and never timed.

use super::circuit::{Rules, rules_from};
use super::hashlife::HashLife;
use super::tiles::{BYTES_PER_TILE, TILES_PER_UNIT, Tiles, is_clear_of_limit};
use super::{Halt, Resources};
use crate::base::control::Control;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;

/// A shorter run is too short for HashLife to gain by.
const SHORTEST_TRIAL: u64 = 128;
/// After a failed trial, the next waits until tiles have done this many times the work that it
/// wasted, or have four times that ahead of them.
const PATIENCE: u64 = 32;
/// A small pattern is reckoned to be this many tiles larger, as it soon may be.
const LIKELY_GROWTH: u64 = 48;
/// Moving a tile between the engines takes about as long as stepping it this often.
const HANDOVER: u64 = 32;
/// Under a rule that does not go by counts, the gates take so long that hashing hardly shows, and
/// HashLife gains sooner. So its trial begins with credit: this many tiles for each generation of
/// the run. A pattern that defeats it keeps far more than that awake.
const GRANT: u64 = 4;

pub struct Plane {
    resources: Resources,
    rules: Rules,
    cells_in: CellsIn,
    /// It is kept while it is not the cells_in, for what it has learnt.
    hashlife: Option<HashLife>,
    /// The work that the last failed trial wasted, in tiles.
    wasted: u64,
    /// Of 256 of a pattern's tiles, how many were awake when that was last known.
    wakefulness: u64,
    /// The work that HashLife is allowed and has not done, in tiles.
    credit: u64,
    /// The generations that it has taken, or is taking, and has not yet been allowed work for.
    unpaid: u64,
}

/// Who has the present cells.
enum CellsIn {
    Neither(Pattern),
    Tiles(Box<Tiles>),
    HashLife,
}

impl Plane {
    pub fn new(resources: Resources) -> Self {
        Self {
            resources,
            rules: [Rule::LIFE; 2],
            cells_in: CellsIn::Neither(Pattern::default()),
            hashlife: None,
            wasted: 0,
            wakefulness: 256,
            credit: 0,
            unpaid: 0,
        }
    }

    pub fn load(&mut self, cells: &Pattern) {
        *self = Self { hashlife: self.hashlife.take(), ..Self::new(self.resources) };
        self.cells_in = CellsIn::Neither(cells.clone());
    }

    pub fn pattern(&mut self) -> Pattern {
        match &mut self.cells_in {
            CellsIn::Neither(cells) => cells.clone(),
            CellsIn::Tiles(tiles) => tiles.pattern(),
            CellsIn::HashLife => self.hashlife.as_ref().map(HashLife::pattern).unwrap_or_default(),
        }
    }

    /// Runs `generation` up to `target`, or as far as it can on `work_left`. `rule` may change only
    /// with a load.
    pub fn advance(
        &mut self,
        rule: Rule,
        generation: &mut u64,
        target: u64,
        work_left: &mut u64,
        control: &Control,
    ) -> Result<(), Halt> {
        let mut longest = longest_leap(target - *generation);
        if target - *generation < SHORTEST_TRIAL && !matches!(self.cells_in, CellsIn::Tiles(_)) {
            let cells = self.pattern();
            self.move_to_tiles(&cells, Tiles::needed_for(&cells));
        }
        while *generation < target {
            control.check()?;
            if *work_left == 0 {
                return Err(Halt::OutOfWork);
            }
            let remaining = target - *generation;
            self.rules = rules_from(rule, *generation);

            *generation += match &self.cells_in {
                CellsIn::Tiles(tiles)
                    if !self.is_trial_due(tiles, remaining) && tiles.len() <= self.most_tiles() =>
                {
                    self.run_tiles(remaining, work_left)
                }
                CellsIn::HashLife | CellsIn::Neither(_) => {
                    self.leap(remaining.trailing_zeros(), longest, remaining, work_left, control)?
                }
                // A new trial begins with a leap that is long enough to tell by.
                CellsIn::Tiles(_) => {
                    longest = longest_leap(remaining);
                    self.leap(remaining.ilog2(), longest, remaining, work_left, control)?
                }
            };
            control.report(*generation);
        }
        Ok(())
    }

    fn is_trial_due(&self, tiles: &Tiles, remaining: u64) -> bool {
        let ahead = tiles.last_work.saturating_mul(remaining);
        let has_waited = tiles.work.max(ahead / 4) / PATIENCE >= self.wasted;
        // So tiles take some generations between any two trials, and a run always gets on.
        remaining >= SHORTEST_TRIAL && has_waited && !tiles.is_waking()
    }

    /// While both engines hold anything, each may have half of the memory.
    fn most_tiles(&self) -> usize {
        self.resources.memory / 2 / BYTES_PER_TILE
    }

    /// Tiles do not take a pattern that is mostly copies of a few squares, or that is too near the
    /// limit of the plane for them to ignore it.
    fn suits_tiles(&self, cells: &Pattern, count: u64) -> bool {
        count <= self.most_tiles() as u64 / 2
            && (count < 4096 || count as usize * 32 < cells.bytes_beyond(&Pattern::default()))
            && is_clear_of_limit(cells)
    }

    /// Returns whether the present `cells`, which need `count` tiles, suit them.
    fn move_to_tiles(&mut self, cells: &Pattern, count: u64) -> bool {
        if !self.suits_tiles(cells, count) {
            return false;
        }

        let tiles = Tiles::new(cells, Topology::Plane, self.resources.simd);
        // The dead tiles round the cells count too. With no room to step, they would hand straight back.
        if tiles.len() > self.most_tiles() {
            return false;
        }
        self.hashlife.take_if(|hashlife| hashlife.fullness() > 0.5);
        self.cells_in = CellsIn::Tiles(tiles.into());
        true
    }

    /// Runs for a millisecond or so, and returns how many generations that was.
    fn run_tiles(&mut self, remaining: u64, work_left: &mut u64) -> u64 {
        let most_tiles = self.most_tiles();
        let CellsIn::Tiles(tiles) = &mut self.cells_in else { return 0 };
        let before = tiles.work;
        let end = before + self.wasted.clamp(1 << 8, 1 << 15);
        let taken =
            tiles.advance(self.rules, remaining, &|it| it.work < end && it.len() <= most_tiles);
        let spent = tiles.work - before;

        *work_left = work_left.saturating_sub(spent.div_ceil(TILES_PER_UNIT));
        self.wakefulness = (256 * tiles.last_work / tiles.len() as u64).max(1);
        taken
    }

    /// Takes 2^`step` of the `remaining` generations on HashLife, or 2^`longest` if that is fewer,
    /// and returns as much. Or else it hands over to tiles.
    fn leap(
        &mut self,
        step: u32,
        longest: u32,
        remaining: u64,
        work_left: &mut u64,
        control: &Control,
    ) -> Result<u64, Halt> {
        let step = step.min(longest);
        // A leap that fails leaves the cells as they were, so they are counted only once.
        let (mut count, mut paid) = (None, 0);
        if !matches!(self.cells_in, CellsIn::HashLife) {
            let cells = self.pattern();
            self.cells_in = CellsIn::Neither(cells.clone());
            self.hashlife.get_or_insert_with(|| HashLife::new(self.resources)).load(&cells)?;
            self.cells_in = CellsIn::HashLife;
            count = Some(Tiles::needed_for(&cells));
            if !self.rules.iter().all(Rule::is_totalistic) {
                paid = remaining.saturating_mul(GRANT);
            }
            self.credit = paid;
            // The short leaps that begin a run say little of the long ones, so it gets a start.
            self.unpaid = 1 << (longest - 2);
        }
        self.unpaid += 1 << step;
        loop {
            match self.leap_on_credit(step, work_left, control) {
                Err(Halt::OutOfWork) if *work_left > 0 => {}
                outcome => return outcome.map(|()| 1 << step),
            }
            let count = *count.get_or_insert_with(|| Tiles::needed_for(&self.pattern()));
            if self.unpaid > 0 {
                let awake = count.saturating_mul(self.wakefulness) / 256 + LIKELY_GROWTH;
                self.credit = awake.saturating_mul(std::mem::take(&mut self.unpaid));
                paid = self.credit.saturating_add(paid);
                continue;
            }
            let cells = self.pattern();
            if self.move_to_tiles(&cells, count) {
                self.wasted = paid.saturating_add(count * HANDOVER);
                return Ok(0);
            }
            self.credit = u64::MAX;
        }
    }

    fn leap_on_credit(
        &mut self,
        step: u32,
        work_left: &mut u64,
        control: &Control,
    ) -> Result<(), Halt> {
        let allowed = (self.credit / TILES_PER_UNIT).min(*work_left);
        let Some(hashlife) = self.hashlife.as_mut().filter(|_| allowed > 0) else {
            return Err(Halt::OutOfWork);
        };
        let (rules, before) = (self.rules, *work_left);
        let outcome = hashlife.on_allowance(allowed, work_left, |it| it.leap(rules, step, control));
        self.credit -= (before - *work_left) * TILES_PER_UNIT;
        outcome
    }
}

/// A long run takes at least sixteen leaps, which costs little and gives it progress to show.
fn longest_leap(generations: u64) -> u32 {
    (generations / 16).max(SHORTEST_TRIAL).ilog2()
}

#[cfg(test)]
#[test]
fn edits_and_handovers_in_both_directions_change_no_result() {
    use crate::base::geom::{Cell, Size};
    use crate::base::rng::Seed;
    use crate::model::pattern::Soup;
    use crate::testing::{Dice, library_pattern, seeds};
    let mut handovers = std::collections::BTreeSet::new();
    for seed in seeds(12) {
        let (mut dice, control) = (Dice::new(seed), Control::default());
        let memory = *dice.pick(&[4 << 20, 64 << 20]);
        let mut plane = Plane::new(Resources { memory, ..Resources::default() });
        let mut oracle = HashLife::new(Resources::default());
        let size = Size::square(20 + dice.below(200) as u32);
        let mut cells = Soup { size, density: 0.4, seed: Seed::new(seed) }.pattern();
        for _ in 0..2 {
            // The second time round, this lands on what has gone to sleep.
            cells = cells.union(&library_pattern("acorn").moved(Cell::new(9, 9)));
            plane.load(&cells);
            oracle.load(&cells).unwrap();
            for _ in 0..4 {
                let step = *dice.pick(&[0, 1, 5, 9, 12, 15]);
                let was_on_tiles = matches!(plane.cells_in, CellsIn::Tiles(_));
                plane.advance(Rule::LIFE, &mut 0, 1 << step, &mut { u64::MAX }, &control).unwrap();
                oracle.leap([Rule::LIFE; 2], step, &control).unwrap();
                cells = plane.pattern();
                assert_eq!(cells, oracle.pattern(), "seed {seed}");
                handovers.insert((was_on_tiles, matches!(plane.cells_in, CellsIn::Tiles(_))));
            }
        }
    }
    assert_eq!(handovers.len(), 4, "{handovers:?}");
}

#[cfg(test)]
#[test]
fn a_budget_is_spent_alike_on_any_number_of_threads() {
    let left_after = |threads| {
        let mut plane = Plane::new(Resources { threads, ..Resources::default() });
        plane.load(&crate::testing::library_pattern("acorn"));
        let mut work_left = 1 << 40;
        plane.advance(Rule::LIFE, &mut 0, 1 << 20, &mut work_left, &Control::default()).unwrap();
        work_left
    };
    assert_eq!([2, 5].map(left_after), [left_after(1); 2]);
}
