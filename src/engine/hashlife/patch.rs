//! The leaves for rules of many states. Each cell has to be looked up by itself, which is slow
//! beside a circuit, so it pays to remember the futures of far smaller squares.

use std::rc::Rc;

use super::arena::Full;
use super::memo::{Memo, Part, in_two_halves};
use super::store::{Id, Store, Writer};
use super::{HashLife, Leaf};
use crate::base::control::Control;
use crate::base::recent::Recent;
use crate::engine::Halt;
use crate::engine::circuit::Rules;
use crate::model::pattern::{Bytes, Node, State, TILE_LEVEL};
use crate::model::rule::Rule;

const SIDE: usize = 4;

/// Under a rule that has no such state, a cell in this one never changes, and is dead to its
/// neighbours. A ring of them makes a bounded board.
pub const WALL: State = State::MAX;

/// Each thread's memo has 2^this many answers.
const MEMO_BITS: u32 = 13;

/// 2x2 cells: a byte for each, in reading order.
type Quad = u32;

impl Part for Quad {
    #[inline(always)]
    fn bits(self) -> u64 {
        self.into()
    }
}

/// 4x4 cells, as four quads in reading order.
pub type Patch = [Quad; 4];

/// Which of a patch's bytes each of its cells is, in reading order.
const BYTE_OF: [usize; SIDE * SIDE] = [0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15];

#[inline(always)]
fn patch_of(cell: impl Fn(usize) -> State) -> Patch {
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
fn cells_of(patch: &Patch) -> [State; SIDE * SIDE] {
    let mut cells = [0; SIDE * SIDE];
    for (cell, &byte) in cells.iter_mut().zip(&BYTE_OF) {
        *cell = patch[byte / 4].to_le_bytes()[byte % 4];
    }
    cells
}

impl Leaf for Patch {
    const LEVEL: u32 = SIDE.ilog2();
    const WORK_PER_UNIT: u64 = 1;
    const PRICE_OF_UNIT: u64 = 2;

    fn work_to_step(_: [&Patch; 4]) -> u64 {
        1
    }

    fn centre([nw, ne, sw, se]: [&Patch; 4]) -> Patch {
        [nw[3], ne[2], sw[1], se[0]]
    }

    fn import(store: &mut Writer<Patch>, leaf: &Node) -> Result<Id, Full> {
        let bytes = leaf.to_bytes();
        let patch_at = |[x, y]: [usize; 2]| patch_of(|at| bytes[y + at / SIDE][x + at % SIDE]);
        store.import_parts(TILE_LEVEL, [0; 2], &patch_at)
    }

    fn export(store: &Store<Patch>, id: Id) -> Node {
        let mut bytes = Bytes::default();
        store.export_parts(id, TILE_LEVEL, [0; 2], &mut |[x, y], patch| {
            for (row, cells) in bytes[y..].iter_mut().zip(cells_of(patch).chunks_exact(SIDE)) {
                row[x..][..SIDE].copy_from_slice(cells);
            }
        });
        Node::from_bytes(&bytes)
    }

    fn leap(
        engine: &mut HashLife<Patch>,
        rules: Rules,
        generations: u64,
        control: &Control,
    ) -> Result<(), Halt> {
        thread_local!(static RECENT: Recent<Rule, Rc<Memo<Quad>>> = const { Recent::new() });
        let for_a_thread = || {
            let memo_for =
                |rule| RECENT.with(|it| it.get_or_make(rule, |_| Memo::new(MEMO_BITS).into()));
            let [even, odd] = rules.map(memo_for);
            move |quarters: [&Patch; 4], generations| {
                let first = |patch| even.get_or(patch, |it| next_middle(&rules[0], &it));
                let second = |patch| match generations {
                    1 => middle_quad(patch),
                    _ => odd.get_or(patch, |it| next_middle(&rules[1], &it)),
                };
                in_two_halves(quarters, first, second)
            }
        };
        engine.leap_by(rules, &for_a_thread, generations, control)
    }
}

/// The next generation of the middle quad of a patch.
#[inline(never)]
fn next_middle(rule: &Rule, patch: &Patch) -> Quad {
    /// How far each of 3x3 cells is from the first of them, among the cells of a patch.
    const OFFSETS: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];
    let wall = if rule.states() <= WALL.into() { WALL } else { 0 };
    let cells = cells_of(patch);
    let mut seen = cells;
    seen.iter_mut().for_each(|state| *state = if *state == wall { 0 } else { *state });
    const FIRSTS: [usize; 4] = [0, 1, SIDE, SIDE + 1];
    let mut next = rule.next_states(|cell, place| seen[FIRSTS[cell] + OFFSETS[place]]);
    for (next, middle) in next.iter_mut().zip(FIRSTS.map(|first| first + OFFSETS[4])) {
        *next = if cells[middle] == seen[middle] { *next } else { WALL };
    }
    u32::from_le_bytes(next)
}

#[inline(always)]
fn middle_quad([nw, ne, sw, se]: Patch) -> Quad {
    nw >> 24 | (ne >> 8 & 0xff00) | (sw << 8 & 0xff_0000) | se << 24
}
