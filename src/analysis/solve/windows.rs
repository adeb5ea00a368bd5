//! Working on a puzzle one small square at a time. That finds answers far too large for one formula,
//! and thins out those that have been found. When it fails it proves nothing.

use super::effort::Effort;
use super::formula::{Formula, Solved};
use super::puzzle::{Filling, Place, Puzzle, Slot, cells_in};
use crate::base::geom::{Area, Cell, Coord};

const SIDE: Coord = 6;
/// A square is solved with so many more cells round it, so that it leaves its neighbours a way on.
const LOOKAHEAD: Coord = 6;
/// When a square has no answer, what was settled round it may be changed: this far, and then further.
const REOPENED: [Coord; 13] = [0, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30];
const WORK_PER_SQUARE: u64 = 1 << 14;

const TIDIED_SIDE: Coord = 7;
const WORK_PER_TIDY: u64 = 1 << 10;

fn squares(area: Area, side: Coord, pitch: Coord) -> impl Iterator<Item = Area> {
    let starts = move |first: Coord, end: Coord| (first..end).step_by(pitch as usize);
    starts(area.y, area.bottom()).flat_map(move |y| {
        starts(area.x, area.right()).map(move |x| Area::new(Cell::new(x, y), side, side))
    })
}

fn open_places<'a>(puzzle: &'a Puzzle, area: Area) -> impl Iterator<Item = Place> + 'a {
    let slots =
        (0..puzzle.steps).flat_map(move |at| cells_in(area).map(move |cell| puzzle.at(at, cell)));
    slots.filter_map(|slot| if let Slot::Open(place) = slot { Some(place) } else { None })
}

/// Takes the places in `area` out of `filling`, and returns them.
fn reopen(puzzle: &Puzzle, area: Area, filling: &mut Filling) -> Filling {
    open_places(puzzle, area).filter_map(|place| filling.remove_entry(&place)).collect()
}

pub fn solve(puzzle: &Puzzle, effort: &mut Effort) -> Option<Filling> {
    let mut filling = Filling::default();
    for square in squares(puzzle.area(), SIDE, SIDE) {
        let attempt = |(reach, tries): (Coord, u64)| {
            let old = reopen(puzzle, square.grown(reach), &mut filling);
            // Nothing below the square is settled yet, so there is no need to reach far that way.
            let area = square.grown(LOOKAHEAD.max(reach + 1));
            let area = Area::new(area.corner(), area.width, square.bottom() + LOOKAHEAD - area.y);
            let solved = Formula::new(puzzle, area, &filling, effort).repair(
                &old,
                tries * WORK_PER_SQUARE,
                effort,
            );
            let Solved::Yes(found) = solved else {
                filling.extend(old);
                return None;
            };
            let due = old.into_keys().chain(open_places(puzzle, square));
            filling.extend(due.map(|place| (place, found.get(&place) == Some(&true))));
            Some(())
        };
        REOPENED.into_iter().zip(1..).find_map(attempt)?;
    }
    Some(filling)
}

/// Settles as dead each open place that `filling` lacks.
pub fn fill_with_dead(puzzle: &Puzzle, filling: &mut Filling) {
    open_places(puzzle, puzzle.area()).for_each(|place| _ = filling.entry(place).or_default());
}

fn live_at_first(filling: &Filling) -> usize {
    filling.iter().filter(|&(&(generation, _), &is_alive)| generation == 0 && is_alive).count()
}

/// Looks for an answer that has fewer live cells in `area`, and is the same elsewhere, for as long as
/// there is one. Each try may take `share`. Returns whether the last is proved the least.
pub fn thin_out(
    puzzle: &Puzzle,
    area: Area,
    filling: &mut Filling,
    share: u64,
    effort: &mut Effort,
) -> bool {
    let mut best = reopen(puzzle, area, filling);
    let mut is_least = live_at_first(&best) == 0;
    if !is_least {
        let mut formula = Formula::new(puzzle, area.grown(1), filling, effort);
        let more_than = formula.count(area, live_at_first(&best));
        is_least = loop {
            let Some(most) = live_at_first(&best).checked_sub(1) else { break true };
            formula.add([!more_than[most]]);
            match formula.solve(share, effort) {
                Solved::Yes(found) => best = found,
                Solved::No => break true,
                Solved::NotYet => break false,
            }
        };
    }
    filling.extend(best);
    is_least
}

/// A solver's first answer is about twice as dense as it need be.
pub fn tidy(puzzle: &Puzzle, filling: &mut Filling, effort: &mut Effort) {
    let area = puzzle.area();
    let end = effort.left().saturating_sub((1 << 16) + 16 * (area.width * area.height) as u64);
    for (side, pitch) in
        [(TIDIED_SIDE, TIDIED_SIDE - 1), (TIDIED_SIDE + 2, 5), (TIDIED_SIDE + 5, 6)]
    {
        for square in squares(area, side, pitch) {
            if effort.left() <= end {
                return;
            }
            thin_out(puzzle, square, filling, WORK_PER_TIDY, effort);
        }
    }
}
