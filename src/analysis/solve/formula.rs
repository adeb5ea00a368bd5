//! A puzzle, or a part of one, as clauses for the SAT solver.

use std::cell::Cell as Counter;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::{FxHashMap, FxHashSet};

use super::clauses::{Cover, cover_of, outcomes_by_count};
use super::effort::Effort;
use super::puzzle::{Filling, Place, Puzzle, Slot, cells_in, prime_factors};
use crate::analysis::objects::cycle::Cycle;
use crate::base::control::Control;
use crate::base::geom::{Area, Cell};
use crate::model::rule::Block;

/// In units of [`Effort`].
const CONFLICT_WORK: u64 = 12;
const CLAUSES_PER_UNIT: u64 = 24;

pub enum Solved {
    Yes(Filling),
    No,
    NotYet,
}

/// Counts the solver's work, and stops it.
struct Meter {
    work: Counter<u64>,
    allowance: u64,
    control: Control,
}

impl Callbacks for Meter {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        *self.work.get_mut() += CONFLICT_WORK;
    }

    /// The solver asks before each decision.
    fn stop(&self) -> bool {
        self.work.replace(self.work.get() + 1) >= self.allowance || self.control.check().is_err()
    }
}

pub struct Formula<'a> {
    puzzle: &'a Puzzle<'a>,
    /// These open places are taken as known.
    settled: &'a Filling,
    solver: Solver<Meter>,
    truth: Lit,
    variables: FxHashMap<Place, Lit>,
    /// The sums of two or four cells that have been made, for the cells next door to share.
    sums: FxHashMap<(Vec<Lit>, usize), Vec<Lit>>,
    clause: Vec<Lit>,
    /// The clauses that have not been paid for.
    added: u64,
}

impl<'a> Formula<'a> {
    /// The rule holds at each checked cell that is in `area`.
    pub fn new(puzzle: &'a Puzzle<'a>, area: Area, settled: &'a Filling, effort: &Effort) -> Self {
        let meter = Meter { work: Counter::new(0), allowance: 0, control: effort.control.clone() };
        let mut solver = Solver::new(SolverOpts::default(), meter);
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        let mut formula = Self {
            puzzle,
            settled,
            solver,
            truth,
            variables: FxHashMap::default(),
            sums: FxHashMap::default(),
            clause: Vec::new(),
            added: 0,
        };
        for step in 0..puzzle.steps {
            formula.add_step(step, area, effort);
        }
        puzzle.cycle.into_iter().for_each(|cycle| formula.forbid_shorter(cycle));
        formula
    }

    fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// True if the cell is alive.
    pub fn literal(&mut self, generation: usize, cell: Cell) -> Lit {
        let is_alive = match self.puzzle.at(generation, cell) {
            Slot::Known(is_alive) => is_alive,
            Slot::Open(place) => match self.settled.get(&place) {
                Some(&is_alive) => is_alive,
                None => {
                    return *self
                        .variables
                        .entry(place)
                        .or_insert_with(|| Lit::new(self.solver.new_var_default(), true));
                }
            },
        };
        if is_alive { self.truth } else { !self.truth }
    }

    /// At least one of these is true.
    pub fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
        self.added += 1;
    }

    fn add_step(&mut self, step: usize, area: Area, effort: &Effort) {
        let (world, checked) = (self.puzzle.world, self.puzzle.checked[step]);
        let (rule, mut seen) =
            (world.rule_at(world.generation + step as u64), FxHashSet::default());
        let by_count = outcomes_by_count(&rule).ok_or_else(|| cover_of(&rule));
        // On a torus, a window may reach round to the other side.
        let area = if world.topology.has_seams() { Some(area) } else { area.overlap(checked) };
        let is_checked = |&cell: &Cell| {
            world.topology.charts(checked).iter().any(|it| it.area_on_board(checked).contains(cell))
        };
        let cells =
            area.into_iter().flat_map(cells_in).filter_map(|cell| world.topology.locate(cell));
        for cell in cells
            .filter(|cell| seen.insert(*cell) && (!world.topology.has_seams() || is_checked(cell)))
        {
            // A formula that is cut short here is never solved, as no work is left.
            if effort.left() == 0 {
                return;
            }
            match &by_count {
                Ok(outcomes) => self.add_by_count(step, cell, outcomes),
                Err(cover) => self.add_by_cubes(step, cell, cover),
            }
        }
    }

    /// The rule at one cell, through the count of its neighbours. Its short clauses are several times
    /// quicker to search with than the cubes' long ones.
    fn add_by_count(&mut self, step: usize, cell: Cell, outcomes: &[[bool; 9]; 2]) {
        // Cells go in pairs, across and down. A cell and its partner have half of their neighbours in
        // common, and listing those alike lets them share the sum.
        let Cell { x, y } = cell;
        let (left, top, far_x, far_y) = (x & !1, y & !1, 2 * x - (x ^ 1), 2 * y - (y ^ 1));
        #[rustfmt::skip]
        let neighbours = [
            (left, y - 1), (left + 1, y - 1), (left, y + 1), (left + 1, y + 1),
            (far_x, top), (far_x, top + 1), (far_x, far_y), (x ^ 1, y),
        ];
        let neighbours = neighbours.map(|(x, y)| self.literal(step, Cell::new(x, y)));
        // Above this count, more neighbours make no difference.
        let most = (1..9)
            .rfind(|&count| outcomes.iter().any(|it| it[count] != it[count - 1]))
            .unwrap_or(0);
        let more_than = self.sum(&neighbours, most);
        let (now, next, never) =
            (self.literal(step, cell), self.literal(step + 1, cell), !self.truth);
        let [dead, live] = outcomes.map(|row| row.map(Some));
        let either =
            std::array::from_fn(|count| dead[count].filter(|_| dead[count] == live[count]));
        for (unless, outcomes) in [(now, dead), (!now, live), (never, either)] {
            let mut low = 0;
            for run in outcomes[..=most].chunk_by(|a, b| a == b) {
                let (fewer, high) =
                    (usize::checked_sub(low, 1).map(|it| more_than[it]), low + run.len() - 1);
                let outside =
                    [fewer.map_or(never, |it| !it), more_than.get(high).map_or(never, |&it| it)];
                if let Some(is_alive) = run[0] {
                    self.add(
                        outside.into_iter().chain([unless, if is_alive { next } else { !next }]),
                    );
                }
                low = high + 1;
            }
        }
    }

    /// The rule at one cell, whatever the rule.
    fn add_by_cubes(&mut self, step: usize, cell: Cell, cover: &Cover) {
        let mut block = [self.truth; 9];
        Block::offsets()
            .zip((0..9).rev())
            .for_each(|(by, bit)| block[bit] = self.literal(step, cell + by));
        let (next, truth) = (self.literal(step + 1, cell), self.truth);
        let [live, dead] = [self.truth, !self.truth]
            .map(|it| (0..9).fold(0, |bits, bit| bits | u16::from(block[bit] == it) << bit));
        for (cubes, result) in
            cover.iter().zip([!next, next]).filter(|(_, result)| *result != truth)
        {
            for cube in cubes
                .iter()
                .filter(|cube| cube.cared & ((live & !cube.bits) | (dead & cube.bits)) == 0)
            {
                let open = (0..9).filter(|bit| (cube.cared & !live & !dead) >> bit & 1 == 1);
                self.add(
                    open.map(
                        |bit| if cube.bits >> bit & 1 == 1 { !block[bit] } else { block[bit] },
                    )
                    .chain([result]),
                );
            }
        }
    }

    /// A literal that can be true only if `a` and `b` differ.
    fn differ(&mut self, a: Lit, b: Lit) -> Lit {
        if a == b || a == !b {
            return if a == b { !self.truth } else { self.truth };
        }
        let witness = self.fresh();
        self.add([!witness, a, b]);
        self.add([!witness, !a, !b]);
        witness
    }

    /// Rules out the empty pattern and every shorter period. An oscillator must have a cell with the
    /// full period, so that unrelated parts of periods 2 and 3 do not pass for period 6.
    fn forbid_shorter(&mut self, cycle: Cycle) {
        let (period, area) = (self.puzzle.steps, self.puzzle.area());
        let first: Vec<_> = cells_in(area).map(|cell| self.literal(0, cell)).collect();
        self.add(first);
        let shorter = self.puzzle.shorter_cycles();
        if cycle.moves() || prime_factors(period).count() < 2 {
            for (sooner, shift) in shorter {
                let pairs = Vec::from_iter(
                    cells_in(area)
                        .map(|cell| [self.literal(0, cell), self.literal(sooner, cell + shift)]),
                );
                let witnesses: Vec<_> = pairs.into_iter().map(|[a, b]| self.differ(a, b)).collect();
                self.add(witnesses);
            }
            return;
        }
        let mut full_periods = Vec::new();
        for cell in cells_in(area) {
            let (has_full_period, states) =
                (self.fresh(), Vec::from_iter((0..period).map(|at| self.literal(at, cell))));
            for &(sooner, _) in &shorter {
                let witnesses: Vec<_> = (sooner..period)
                    .map(|at| self.differ(states[at], states[at - sooner]))
                    .collect();
                self.add(witnesses.into_iter().chain([!has_full_period]));
            }
            full_periods.push(has_full_period);
        }
        self.add(full_periods);
    }

    /// The open cells of the first generation that are in `area`, counted: literal `n` is true if more
    /// than `n` of them are alive. There are no more than `most` literals.
    pub fn count(&mut self, area: Area, most: usize) -> Vec<Lit> {
        let mut cells: Vec<_> = cells_in(area).map(|cell| self.literal(0, cell)).collect();
        let mut seen = FxHashSet::default();
        cells.retain(|it| it.var() != self.truth.var() && seen.insert(*it));
        self.sum(&cells, most)
    }

    /// Literal `n` of the sum is true just if more than `n` of `literals` are.
    fn sum(&mut self, literals: &[Lit], most: usize) -> Vec<Lit> {
        if literals.len() <= 1 {
            return literals.into();
        }
        let shared = (literals.len() <= 4).then(|| (literals.to_vec(), most));
        if let Some(known) = shared.as_ref().and_then(|key| self.sums.get(key)) {
            return known.clone();
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        // Each says "at least so many", from none to one more than there can be.
        let [left, right] = [left, right]
            .map(|half| [vec![self.truth], self.sum(half, most), vec![!self.truth]].concat());
        let total: Vec<_> = (0..most.min(literals.len())).map(|_| self.fresh()).collect();
        for (i, a) in left.windows(2).enumerate() {
            for (j, b) in right.windows(2).enumerate() {
                if let Some(&as_many) = (i + j).checked_sub(1).and_then(|it| total.get(it)) {
                    self.add([!a[0], !b[0], as_many]);
                }
                if let Some(&more) = total.get(i + j) {
                    self.add([a[1], b[1], !more]);
                }
            }
        }
        self.sums.extend(shared.map(|key| (key, total.clone())));
        total
    }

    /// Takes up to `share` of the work that is left. It can be asked again, and goes on with what it has learnt.
    pub fn solve(&mut self, share: u64, effort: &mut Effort) -> Solved {
        self.solve_assuming(&[], share, effort)
    }

    /// Looks for an answer that keeps most of an `old` one. Whenever there is none, the solver says
    /// which of the kept cells are to blame, and only those are let go.
    pub fn repair(&mut self, old: &Filling, share: u64, effort: &mut Effort) -> Solved {
        let as_before = |(place, &is_alive): (&Place, &bool)| {
            self.variables.get(place).map(|&it| if is_alive { it } else { !it })
        };
        let mut kept: Vec<Lit> = old.iter().filter_map(as_before).collect();
        kept.sort_unstable();
        loop {
            match self.solve_assuming(&kept, share, effort) {
                Solved::No if !self.solver.unsat_core().is_empty() => {
                    kept.retain(|&it| !self.solver.unsat_core().contains(&!it))
                }
                solved => return solved,
            }
        }
    }

    fn solve_assuming(&mut self, assumed: &[Lit], share: u64, effort: &mut Effort) -> Solved {
        effort.spend(std::mem::take(&mut self.added) / CLAUSES_PER_UNIT);
        let meter = self.solver.cb_mut();
        (meter.work, meter.allowance) = (Counter::new(0), share.min(effort.left()));
        if meter.allowance == 0 {
            return Solved::NotYet;
        }
        let outcome = self.solver.solve_limited(assumed);
        effort.spend(self.solver.cb().work.get());
        let filled = self
            .variables
            .iter()
            .map(|(&place, &literal)| (place, self.solver.value_lit(literal) == lbool::TRUE));
        match outcome {
            _ if outcome == lbool::TRUE => Solved::Yes(filled.collect()),
            _ if outcome == lbool::FALSE => Solved::No,
            _ => Solved::NotYet,
        }
    }
}
