//! Steps any rule of range 1, four cells at a time. Looking a cell up in a rule is slow, and most patterns have
//! few different squares of 4x4 cells, so the latest answers are remembered.

use std::cell::Cell;
use std::rc::Rc;

use super::memo::{Memo, joined};
use crate::base::recent::Recent;
use crate::model::pattern::State;
use crate::model::rule::Rule;

/// 2x2 cells: a byte for each, in reading order.
pub type Quad = u32;

/// 4x4 cells, as four quads in reading order.
pub type Patch = [Quad; 4];
pub const SIDE: usize = 4;

/// Under a rule that has no such state, a cell in this one never changes, and is dead to its
/// neighbours. A ring of them makes a bounded board.
pub const WALL: State = State::MAX;

/// Each thread's memo has 2^this many answers.
const MEMO_BITS: u32 = 14;

/// Which of a patch's bytes each of its cells is, in reading order.
const BYTE_OF: [usize; SIDE * SIDE] = [0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15];

/// From its cells, which are numbered in reading order.
#[inline(always)]
pub fn patch_of(cell: impl Fn(usize) -> State) -> Patch {
    let mut bytes = [[0; 4]; 4];
    for (place, &byte) in BYTE_OF.iter().enumerate() {
        bytes.as_flattened_mut()[byte] = cell(place);
    }
    let [nw, ne, sw, se] = bytes;
    let quad = u32::from_le_bytes;
    [quad(nw), quad(ne), quad(sw), quad(se)]
}

/// In reading order.
#[inline(always)]
pub fn cells_of(patch: &Patch) -> [State; SIDE * SIDE] {
    let mut cells = [0; SIDE * SIDE];
    for (cell, &byte) in cells.iter_mut().zip(&BYTE_OF) {
        *cell = patch[byte / 4].to_le_bytes()[byte % 4];
    }
    cells
}

#[inline(always)]
pub fn middle_of([nw, ne, sw, se]: Patch) -> Quad {
    nw >> 24 | (ne >> 8 & 0xff00) | (sw << 8 & 0xff_0000) | se << 24
}

/// A rule, and what one thread remembers of it.
pub struct QuadRule {
    rule: Rule,
    memo: Memo<2, Quad>,
    /// How many answers had to be worked out.
    pub misses: Cell<u64>,
}

impl QuadRule {
    /// The last few are kept, for what they remember.
    pub fn of(rule: Rule) -> Rc<Self> {
        thread_local!(static RECENT: Recent<Rule, Rc<QuadRule>> = const { Recent::new() });
        let make = |rule| {
            let memo = Memo::new(MEMO_BITS, work_out(&rule, 0, 0));
            Rc::new(Self { rule, memo, misses: Cell::new(0) })
        };
        RECENT.with(|recent| recent.get_or_make(rule, make))
    }

    /// The next generation of the middle quad of a patch.
    #[inline(always)]
    pub fn next(&self, [nw, ne, sw, se]: Patch) -> Quad {
        let (upper, lower) = (joined([nw, ne]), joined([sw, se]));
        self.memo.get_or(
            [upper, lower],
            #[inline(always)]
            || {
                self.misses.update(|misses| misses + 1);
                work_out(&self.rule, upper, lower)
            },
        )
    }
}

/// It is given the two halves of a patch, as those stay in registers.
#[inline(never)]
fn work_out(rule: &Rule, upper: u64, lower: u64) -> Quad {
    /// How far each of 3x3 cells is from the first of them, among the cells of a patch.
    const OFFSETS: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];
    let wall = if rule.states() <= WALL.into() { WALL } else { 0 };
    let cells =
        cells_of(&[upper as Quad, (upper >> 32) as Quad, lower as Quad, (lower >> 32) as Quad]);
    let mut seen = cells;
    seen.iter_mut().for_each(|state| *state = if *state == wall { 0 } else { *state });
    const FIRSTS: [usize; 4] = [0, 1, SIDE, SIDE + 1];
    let mut next = rule.next_states(|cell, place| seen[FIRSTS[cell] + OFFSETS[place]]);
    for (next, middle) in next.iter_mut().zip(FIRSTS.map(|first| first + OFFSETS[4])) {
        *next = if cells[middle] == seen[middle] { *next } else { WALL };
    }
    u32::from_le_bytes(next)
}
