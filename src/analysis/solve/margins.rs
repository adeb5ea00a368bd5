//! The two questions that start from a pattern, and may reach some way beyond it: its parents, and
//! its completions.

use super::effort::Effort;
use super::formula::{Formula, Solved};
use super::puzzle::{self, Answer, CannotAsk, Filling, MOST_CELLS, Outcome, Puzzle, Slot};
use super::windows;
use crate::analysis::objects::cycle::Cycle;
use crate::analysis::objects::physics::Physics;
use crate::base::geom::{Area, Cell, Coord};
use crate::model::pattern::{Pattern, State};
use crate::model::world::World;

/// The state, under History, of a cell that is marked and dead.
const MARKED_DEAD: State = 4;
/// In more cells than the first of these, a parent is looked for square by square before the whole is
/// tried. In more than the second, the whole is never tried.
const MOST_CELLS_AT_ONCE: [Coord; 2] = [1000, 20_000];
const FIRST_SHARE: u64 = 1 << 13;

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Without one, it grows as needed.
    pub margin: Option<u32>,
    pub fewest: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// Every generation keeps within the margin. That is quicker to search than the next.
    Tight,
    /// Only the answer itself must.
    Exact,
    /// Nothing is asked of what lies beyond the margin. If even that has no answer, no margin has one.
    Loose,
}

struct Question<'a> {
    /// It has the source's cells, and the answer's generation.
    world: &'a World,
    bounds: Area,
    steps: usize,
    /// For a completion, the cells that must be dead.
    kept_dead: Option<Pattern>,
}

/// A pattern that becomes exactly `source` after so many generations.
pub fn parent(
    source: &World,
    generations: u64,
    options: Options,
    effort: &mut Effort,
) -> Result<Answer, CannotAsk> {
    let source = source.unmarked();
    // Where empty space flashes, what the cells mean depends on whether the generation is odd.
    let generation = (source.generation + generations) % Physics::of(&source).beat;
    let bounds = source.cells.bounds().unwrap_or(Area::new(source.topology.middle(), 1, 1));
    let world = &World { generation, ..source.clone() };
    let question = Question { world, bounds, steps: generations as usize, kept_dead: None };
    question.check(options)?;
    // Single steps back are far quicker than several at once. But one of them may be a dead end, so a failure proves nothing.
    let may_go_singly = generations > 1 && options.margin.is_none() && !options.fewest;
    let step_back = |effort: &mut Effort| {
        (0..generations).try_fold(source, |later, _| parent(&later, 1, options, effort).ok()?.world)
    };
    match may_go_singly.then(|| effort.with_share(4, step_back)).flatten() {
        Some(found) => {
            let margin = Some(question.margin_of(&found.cells));
            Ok(Answer { outcome: Outcome::Found, world: Some(found), margin })
        }
        None => question.ask(options, effort),
    }
}

/// A still life, or an oscillator of just that period, that has all of `source`'s live cells.
pub fn complete(
    source: &World,
    period: u64,
    options: Options,
    effort: &mut Effort,
) -> Result<Answer, CannotAsk> {
    let kept_dead =
        source.cells.map_states(|state| (source.rule.has_marks() && state == MARKED_DEAD).into());
    let world = &source.unmarked();
    let bounds = world.cells.bounds().ok_or(CannotAsk::Empty)?;
    if !period.is_multiple_of(Physics::of(world).beat) {
        return Err(CannotAsk::OddPeriod);
    }
    let bounds = kept_dead.bounds().map_or(bounds, |marked| marked.joined(bounds));
    let question = Question { world, bounds, steps: period as usize, kept_dead: Some(kept_dead) };
    question.check(options)?;
    question.ask(options, effort)
}

impl Question<'_> {
    /// The cells within `margin` of the source. On a finite board they are never more than it has.
    fn within(&self, margin: Coord) -> Area {
        let (topology, grown) = (self.world.topology, self.bounds.grown(margin));
        topology.clip(grown).unwrap_or(self.bounds)
    }

    fn is_within(&self, cell: Cell, margin: Coord) -> bool {
        let (topology, area) = (self.world.topology, self.within(margin));
        let [width, height] = topology
            .sides()
            .map(|side| side.filter(|_| topology.has_seams()).map_or(Coord::MAX, Coord::from));
        (cell.x - area.x).rem_euclid(width) < area.width
            && (cell.y - area.y).rem_euclid(height) < area.height
    }

    /// The least margin that holds all of `cells`.
    fn margin_of(&self, cells: &Pattern) -> u32 {
        let mut margin = 0;
        for cell in cells.cells() {
            while !self.is_within(cell, margin.into()) {
                margin += 1;
            }
        }
        margin
    }

    fn puzzle(&self, margin: Coord, reach: Reach, steps: usize) -> Puzzle<'_> {
        let World { topology, cells, rule, .. } = self.world;
        // How much further than the margin a generation may reach, at the speed of light.
        let spread = move |at: usize| match reach {
            Reach::Exact if self.kept_dead.is_some() => at.min(steps - at) as Coord,
            Reach::Exact => at as Coord,
            _ => 0,
        };
        let checked = |step: usize| match (reach, topology.size()) {
            (Reach::Loose, _) if self.kept_dead.is_none() => {
                self.within(margin + (steps - step) as Coord - 1)
            }
            (Reach::Loose, _) => self.within(margin),
            (_, Some(size)) if rule.has_b0() => size.area(),
            _ => self.within(margin + spread(step).max(spread(step + 1)) + 1),
        };
        let slot = move |at: usize, cell: Cell| match &self.kept_dead {
            None if at == steps => Slot::Known(cells.is_alive(cell)),
            Some(_) if at.is_multiple_of(steps) && cells.is_alive(cell) => Slot::Known(true),
            Some(dead) if at.is_multiple_of(steps) && dead.is_alive(cell) => Slot::Known(false),
            _ if reach == Reach::Loose || self.is_within(cell, margin + spread(at)) => {
                Slot::Open((at % steps, cell))
            }
            _ => Slot::Known(false),
        };
        let repeats = self.kept_dead.is_some() && reach != Reach::Loose;
        let cycle = repeats.then_some(Cycle { period: steps as u64, ..Cycle::STILL });
        Puzzle {
            world: self.world,
            steps,
            checked: (0..steps).map(checked).collect(),
            slot: Box::new(slot),
            cycle,
        }
    }

    fn check(&self, options: Options) -> Result<(), CannotAsk> {
        let is_whole_board = self.world.rule.has_b0() && self.world.topology.size().is_some();
        let asked = if is_whole_board {
            self.world.topology.area()
        } else {
            self.within(options.margin.unwrap_or(0).into())
        };
        puzzle::check(self.world, asked, self.steps as u64)
    }

    fn ask(&self, options: Options, effort: &mut Effort) -> Result<Answer, CannotAsk> {
        let mut margin = options.margin.map_or(self.steps.min(3) as Coord + 1, Coord::from);
        loop {
            let without_world = |outcome, margin| Ok(Answer { outcome, world: None, margin });
            let (area, board) = (self.within(margin), self.world.topology.area());
            let is_everywhere = (area.width, area.height) == (board.width, board.height);
            let is_last = options.margin.is_some() || is_everywhere;
            let found = match self.fill(margin, Reach::Tight, effort) {
                Err(Failure::Here) if is_last && self.steps > 1 => {
                    self.fill(margin, Reach::Exact, effort)
                }
                found => found,
            };
            let larger = self.within(2 * margin);
            return match found {
                Ok(filling) => self.answer(margin, filling, options.fewest, effort),
                Err(Failure::Orphan) => without_world(Outcome::Orphan, None),
                Err(Failure::Here)
                    if is_everywhere && self.steps == 1 && self.kept_dead.is_none() =>
                {
                    without_world(Outcome::Orphan, None)
                }
                Err(Failure::Anywhere) => without_world(Outcome::None, None),
                Err(Failure::Here) if is_last => without_world(Outcome::None, Some(margin as u32)),
                Err(Failure::Here)
                    if larger.width * larger.height * self.steps as Coord <= MOST_CELLS =>
                {
                    margin *= 2;
                    continue;
                }
                Err(_) => without_world(Outcome::Unknown, Some(margin as u32)),
            };
        }
    }

    /// Takes turns at looking for an answer, and at proving that none can exist.
    fn fill(&self, margin: Coord, reach: Reach, effort: &mut Effort) -> Result<Filling, Failure> {
        let (puzzle, nothing) = (self.puzzle(margin, reach, self.steps), Filling::default());
        let (cells, is_parent) =
            (puzzle.area().width * puzzle.area().height, self.kept_dead.is_none());
        if is_parent && self.steps == 1 && cells > MOST_CELLS_AT_ONCE[0] {
            match windows::solve(&puzzle, effort) {
                Some(filling) => return Ok(filling),
                None if cells > MOST_CELLS_AT_ONCE[1] => return Err(Failure::OutOfWork),
                None => {}
            }
        }
        // The source's own rectangle is the quickest to prove a Garden of Eden by.
        let loose = match is_parent {
            true => vec![
                (self.puzzle(0, Reach::Loose, 1), Failure::Orphan),
                (self.puzzle(margin, Reach::Loose, 1), Failure::Orphan),
            ],
            false => vec![(self.puzzle(margin, Reach::Loose, self.steps), Failure::Anywhere)],
        };
        let mut search = Some(Formula::new(&puzzle, puzzle.area(), &nothing, effort));
        let (mut proofs, mut proof, mut share) = (loose.iter(), None, FIRST_SHARE);
        while effort.left() > 0 {
            match search.as_mut().map(|search| search.solve(share, effort)) {
                Some(Solved::Yes(filling)) => return Ok(filling),
                Some(Solved::No) => search = None,
                _ => {}
            }
            proof = proof.or_else(|| {
                proofs
                    .next()
                    .map(|(it, failure)| (Formula::new(it, it.area(), &nothing, effort), *failure))
            });
            match proof.as_mut().map(|(formula, failure)| (formula.solve(share, effort), *failure))
            {
                Some((Solved::No, failure)) => return Err(failure),
                Some((Solved::Yes(_), _)) => proof = None,
                None if search.is_none() => break,
                _ => {}
            }
            share += share / 2;
        }
        Err(if search.is_none() { Failure::Here } else { Failure::OutOfWork })
    }

    fn answer(
        &self,
        margin: Coord,
        mut filling: Filling,
        fewest: bool,
        effort: &mut Effort,
    ) -> Result<Answer, CannotAsk> {
        let exact = self.puzzle(margin, Reach::Exact, self.steps);
        // What a tighter puzzle left out was dead.
        windows::fill_with_dead(&exact, &mut filling);
        windows::tidy(&exact, &mut filling, effort);
        let is_proved =
            !fewest || windows::thin_out(&exact, exact.area(), &mut filling, u64::MAX, effort);
        let world =
            exact.checked_world(&filling, self.kept_dead.is_none().then_some(&self.world.cells))?;
        Ok(Answer {
            outcome: if is_proved { Outcome::Found } else { Outcome::Unknown },
            world: Some(world),
            margin: Some(margin as u32),
        })
    }
}

#[derive(Clone, Copy)]
enum Failure {
    /// There is no answer within this margin.
    Here,
    Anywhere,
    Orphan,
    OutOfWork,
}
