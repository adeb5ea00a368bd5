//! Searching a box for an oscillator or a spaceship. The backtracker and the SAT solver take turns, as
//! each is sometimes a hundred times as quick as the other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::backtrack::{Backtracker, CELLS, Shortcuts, Step, Variable, implications};
use super::effort::Effort;
use super::formula::{Formula, Solved};
use super::puzzle::{self, Answer, CannotAsk, Filling, Outcome, Place, Puzzle, Slot, cells_in};
use super::symmetry::{BoxSymmetry, SymmetricBox};
use crate::analysis::objects::cycle::Cycle;
use crate::analysis::objects::physics::Physics;
use crate::base::geom::{Cell, Size};
use crate::model::pattern::Pattern;
use crate::model::rule::{Block, Rule};
use crate::model::topology::Topology;
use crate::model::world::World;

/// The backtracker's guesses in one unit of [`Effort`].
const GUESSES_PER_UNIT: u64 = 8;
/// A pattern and its images nearly always differ within the first so many places.
const COMPARED_PLACES: usize = 96;
/// The work of one turn. The solver gets its first only after the backtracker has had so many.
const TURN: u64 = 1 << 10;
const TURNS_BEFORE_SOLVER: u64 = 1 << 9;

/// A pattern with exactly this cycle, every phase of which is in a box of this size.
pub fn search(
    rule: Rule,
    cycle: Cycle,
    size: Size,
    symmetry: BoxSymmetry,
    effort: &mut Effort,
) -> Result<Answer, CannotAsk> {
    let world = World::new(Pattern::default(), Topology::Plane, rule.without_marks());
    puzzle::check(&world, size.area(), cycle.period)?;
    if !cycle.period.is_multiple_of(Physics::of(&world).beat) {
        return Err(CannotAsk::OddPeriod);
    }
    let boxes = symmetry.boxes(size, cycle.shift, &world.rule)?;
    let mut outcome = Outcome::None;
    // Nothing is faster than light.
    let is_possible = cycle.undirected().shift.x <= cycle.period.into();
    for (index, room) in boxes.iter().enumerate().filter(|_| is_possible) {
        let puzzle = puzzle_in(room, &world, cycle);
        let end = effort.left() - effort.left() / (boxes.len() - index) as u64;
        match fill(&puzzle, room, end, effort) {
            Solved::Yes(filling) => {
                return Ok(Answer {
                    outcome: Outcome::Found,
                    world: Some(puzzle.checked_world(&filling, None)?),
                    margin: None,
                });
            }
            Solved::No => {}
            Solved::NotYet => outcome = Outcome::Unknown,
        }
    }
    Ok(Answer { outcome, world: None, margin: None })
}

fn puzzle_in<'a>(room: &'a SymmetricBox, world: &'a World, cycle: Cycle) -> Puzzle<'a> {
    let (area, steps) = (room.size.area(), cycle.period as usize);
    let slot =
        move |at: usize, cell: Cell| match if at == steps { cell - cycle.shift } else { cell } {
            cell if area.contains(cell) => Slot::Open((at % steps, room.first_like(cell))),
            _ => Slot::Known(false),
        };
    let checked = vec![area.grown(1).joined(area.moved(cycle.shift)); steps];
    Puzzle { world, steps, checked, slot: Box::new(slot), cycle: Some(cycle) }
}

/// A puzzle's open places as numbered variables, line by line across the box's narrower way.
struct Numbering {
    variables: FxHashMap<Place, Variable>,
    places: Vec<Place>,
    /// One of the places up to this is alive, once a pattern has been slid as far as it will go.
    front: usize,
    /// The way from one line to the next.
    way: Cell,
}

impl Numbering {
    fn of(puzzle: &Puzzle, room: &SymmetricBox) -> Self {
        let mut cells: Vec<_> =
            cells_in(room.size.area()).filter(|&cell| room.first_like(cell) == cell).collect();
        let extent = |along: fn(&Cell) -> i128| cells.iter().map(along).max();
        let by_rows = extent(|cell| cell.x) <= extent(|cell| cell.y);
        let shift = puzzle.cycle.unwrap_or(Cycle::STILL).shift;
        let way = if by_rows { Cell::new(0, 1) } else { Cell::new(1, 0) };
        // A spaceship is searched from its nose, which is the more constrained end.
        let sign = if way.x * shift.x + way.y * shift.y > 0 { -1 } else { 1 };
        let line = |cell: &Cell| sign * (way.x * cell.x + way.y * cell.y);
        cells.sort_by_key(|cell| (line(cell), *cell));
        let places: Vec<_> =
            cells.iter().flat_map(|&cell| (0..puzzle.steps).map(move |at| (at, cell))).collect();
        let first_line =
            places.iter().take_while(|(_, cell)| line(cell) == line(&cells[0])).count();
        let front = if room.can_slide(way) { first_line } else { places.len() };
        Self { variables: places.iter().copied().zip(2..).collect(), places, front, way }
    }

    /// A pattern's mirror image is as good as itself, and so is an oscillator that begins in another phase.
    fn shortcuts(&self, puzzle: &Puzzle, room: &SymmetricBox) -> Shortcuts {
        let shift = puzzle.cycle.unwrap_or(Cycle::STILL).shift;
        let phases = if shift == Cell::default() { puzzle.steps } else { 1 };
        let mut symmetries = Vec::new();
        for turn in room.turns_that_keep([self.way, shift], &puzzle.world.rule) {
            for later in (0..phases).step_by(Physics::of(puzzle.world).beat as usize) {
                let image = |&(at, cell): &Place| {
                    self.variable(puzzle, (at + later) % puzzle.steps, room.turned(cell, turn))
                };
                symmetries.push(self.places.iter().take(COMPARED_PLACES).map(image).collect());
            }
        }
        // The first changes nothing.
        symmetries.remove(0);
        Shortcuts { front: self.front as Variable + 1, symmetries }
    }

    fn variable(&self, puzzle: &Puzzle, at: usize, cell: Cell) -> Variable {
        match puzzle.at(at, cell) {
            Slot::Known(is_alive) => is_alive.into(),
            Slot::Open(place) => self.variables[&place],
        }
    }

    fn constraints(&self, puzzle: &Puzzle, room: &SymmetricBox) -> Vec<(u32, [Variable; CELLS])> {
        let (mut seen, beat) = (FxHashSet::default(), Physics::of(puzzle.world).beat as usize);
        let cells = cells_in(puzzle.area()).filter(|&cell| room.first_like(cell) == cell);
        let constraints = cells.flat_map(|cell| {
            (0..puzzle.steps).map(move |at| {
                let mut variables = [self.variable(puzzle, at + 1, cell); CELLS];
                variables
                    .iter_mut()
                    .zip(Block::offsets())
                    .for_each(|(it, by)| *it = self.variable(puzzle, at, cell + by));
                ((at % beat) as u32, variables)
            })
        });
        constraints.filter(|constraint| seen.insert(*constraint)).collect()
    }

    /// For each shorter cycle, the pairs of variables that would be alike under it, cell by cell.
    fn pairs(&self, puzzle: &Puzzle) -> Vec<Vec<Vec<[usize; 2]>>> {
        let of_cell = |cell: Cell, (sooner, shift): (usize, Cell)| {
            let pair = |at: usize| {
                [(at, cell), (at + sooner, cell + shift)]
                    .map(|(at, cell)| self.variable(puzzle, at, cell) as usize)
            };
            (0..=puzzle.steps - sooner).map(pair).collect()
        };
        let shorter = puzzle.shorter_cycles();
        cells_in(puzzle.area())
            .map(|cell| shorter.iter().map(|&cycle| of_cell(cell, cycle)).collect())
            .collect()
    }
}

/// It stops when only `end` of the work is left.
fn fill(puzzle: &Puzzle, room: &SymmetricBox, end: u64, effort: &mut Effort) -> Solved {
    let numbering = Numbering::of(puzzle, room);
    let physics = Physics::of(puzzle.world);
    let rules = &physics.rules[..physics.beat as usize];
    let tables = rules.iter().map(|rule| implications(|block| rule.outcome(Block(block))));
    let tables = tables.reduce(|even, odd| [even, odd].concat()).unwrap_or_default();
    let (constraints, pairs) = (numbering.constraints(puzzle, room), numbering.pairs(puzzle));
    let moves = puzzle.cycle.is_some_and(Cycle::moves);
    let has_full_period = |values: &[u8]| {
        let differs = |pairs: &Vec<[usize; 2]>| pairs.iter().any(|&[a, b]| values[a] != values[b]);
        match moves {
            true => (0..pairs[0].len())
                .all(|cycle| pairs.iter().any(|of_cell| differs(&of_cell[cycle]))),
            false => pairs.iter().any(|of_cell| of_cell.iter().all(differs)),
        }
    };

    let (variables, shortcuts) = (numbering.places.len() + 2, numbering.shortcuts(puzzle, room));
    let mut backtracker = Backtracker::new(&tables, &constraints, variables, shortcuts);
    let (nothing, mut formula) = (Filling::default(), None);
    for turn in 0.. {
        if effort.left() <= end {
            break;
        }
        let mut guesses = TURN * GUESSES_PER_UNIT;
        loop {
            match backtracker.run(&mut guesses) {
                Step::Filled if has_full_period(&backtracker.values) => {
                    return Solved::Yes(
                        numbering
                            .places
                            .iter()
                            .zip(&backtracker.values[2..])
                            .map(|(&place, &it)| (place, it == 1))
                            .collect(),
                    );
                }
                Step::Filled => guesses = guesses.saturating_sub(1),
                Step::Exhausted => return Solved::No,
                Step::Paused => break,
            }
        }
        effort.spend(TURN);
        if turn >= TURNS_BEFORE_SOLVER && turn % 64 == 0 {
            let formula = formula.get_or_insert_with(|| {
                let mut formula = Formula::new(puzzle, puzzle.area(), &nothing, effort);
                let front: Vec<_> = numbering.places[..numbering.front]
                    .iter()
                    .map(|&(at, cell)| formula.literal(at, cell))
                    .collect();
                formula.add(front);
                formula
            });
            if let solved @ (Solved::Yes(_) | Solved::No) = formula.solve(16 * TURN, effort) {
                return solved;
            }
        }
    }
    Solved::NotYet
}

#[cfg(test)]
#[test]
fn the_backtracker_s_shortcuts_lose_nothing_that_the_sat_solver_finds() {
    use crate::testing::{Dice, seeds};
    let mut answers = [0; 2];
    for seed in seeds(150) {
        let mut dice = Dice::new(seed);
        let rule = *dice.pick(&["B3/S23", "B2/S", "B34/S34", "B2-a/S12", "B2/S34H", "B013/S23"]);
        let world = World::new(Pattern::default(), Topology::Plane, rule.parse().unwrap());
        let (period, x, y) = *dice.pick(&[(2, 0, 0), (4, 0, 0), (2, 0, 1), (2, -2, 0), (4, 1, 1)]);
        let cycle = Cycle { period, shift: Cell::new(x, y) };
        let size = Size::new(3 + dice.below(2) as u32, 3 + dice.below(3) as u32);
        let symmetry: BoxSymmetry = dice.pick(&["C1", "C1", "C2", "D2_+"]).parse().unwrap();
        for room in symmetry.boxes(size, cycle.shift, &world.rule).unwrap_or_default() {
            let (puzzle, nothing) = (puzzle_in(&room, &world, cycle), Filling::default());
            let mut effort = Effort::new(Effort::USUAL, &Default::default());
            let mut formula = Formula::new(&puzzle, puzzle.area(), &nothing, &effort);
            let exists = matches!(formula.solve(1 << 20, &mut effort), Solved::Yes(_));
            let is_found = matches!(fill(&puzzle, &room, 0, &mut effort), Solved::Yes(_));
            assert_eq!(is_found, exists, "seed {seed}: {rule}, {cycle:?} in {size:?}");
            answers[usize::from(exists)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 10), "{answers:?}");
}
