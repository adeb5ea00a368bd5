//! The leaves for rules of many states. Each cell has to be looked up by itself, which is slow
//! beside a circuit, so it pays to remember the futures of far smaller squares.

use std::cell::RefCell;

use super::arena::Full;
use super::store::{Id, Store, Writer};
use super::{HashLife, Leaf};
use crate::base::control::Control;
use crate::engine::Halt;
use crate::engine::circuit::Rules;
use crate::model::pattern::{Bytes, Node, State, TILE_LEVEL};
use crate::model::rule::Rule;

const SIDE: usize = 4;

/// Under a rule that has no such state, a cell in this one never changes, and is dead to its
/// neighbours. A ring of them makes a bounded board.
pub const WALL: State = State::MAX;

/// 4x4 cells: byte `x` of element `y`.
pub type Patch = [u32; SIDE];

impl Leaf for Patch {
    const LEVEL: u32 = SIDE.ilog2();

    fn centre([nw, ne, sw, se]: [&Patch; 4]) -> Patch {
        [(nw[2], ne[2]), (nw[3], ne[3]), (sw[0], se[0]), (sw[1], se[1])]
            .map(|(west, east)| west >> 16 | east << 16)
    }

    fn import(store: &mut Writer<Patch>, leaf: &Node) -> Result<Id, Full> {
        let bytes = leaf.to_bytes();
        store.import_parts(TILE_LEVEL, [0; 2], &|[x, y]| {
            std::array::from_fn(|row| u32::from_le_bytes(bytes[y + row].as_chunks().0[x / SIDE]))
        })
    }

    fn export(store: &Store<Patch>, id: Id) -> Node {
        let mut bytes = Bytes::default();
        store.export_parts(id, TILE_LEVEL, [0; 2], &mut |[x, y], patch| {
            for (row, cells) in bytes[y..].iter_mut().zip(patch) {
                row[x..][..SIDE].copy_from_slice(&cells.to_le_bytes());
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
        let evolve = |quarters: [&Patch; 4], generations| evolve(&rules, quarters, generations);
        engine.leap_by(rules, &evolve, generations, control)
    }
}

/// The next generation of the middle 2x2 cells of a patch. The same few patches come again and again,
/// so each thread keeps the last answers.
struct Memo {
    rule: Option<Rule>,
    /// The entry of zeros that it begins with is true, as no rule here has B0.
    entries: Vec<(Patch, u32)>,
}

impl Memo {
    const BITS: u32 = 14;

    fn prepare(&mut self, rule: Rule) {
        if self.rule.replace(rule) != Some(rule) {
            self.entries = vec![Default::default(); 1 << Self::BITS];
        }
    }

    /// Two bytes for the upper row, and two for the lower.
    #[inline(always)]
    fn next(&mut self, rule: &Rule, patch: Patch) -> u32 {
        let half = |y: usize, factor: u64| {
            (u64::from(patch[y]) << 32 | u64::from(patch[y + 1])).wrapping_mul(factor)
        };
        let hash = half(0, 0x9e37_79b9_7f4a_7c15) ^ half(2, 0xbf58_476d_1ce4_e5b9);
        let entry = &mut self.entries[(hash >> (64 - Self::BITS)) as usize];
        if entry.0 != patch {
            *entry = (patch, next_middle(rule, patch));
        }
        entry.1
    }
}

fn next_middle(rule: &Rule, patch: Patch) -> u32 {
    let is_wall = |state| state == WALL && rule.states() <= WALL.into();
    let cells = patch.map(u32::to_le_bytes);
    let seen = cells.map(|row| row.map(|state| if is_wall(state) { 0 } else { state }));
    u32::from_le_bytes(std::array::from_fn(|at| {
        let (x, y) = (at % 2, at / 2);
        if is_wall(cells[y + 1][x + 1]) {
            WALL
        } else {
            rule.next_state(|place| seen[y + place / 3][x + place % 3])
        }
    }))
}

/// The middle patch of four, one generation on or two.
fn evolve(rules: &Rules, quarters: [&Patch; 4], generations: u32) -> Patch {
    const FRESH: Memo = Memo { rule: None, entries: Vec::new() };
    thread_local!(static MEMOS: RefCell<[Memo; 2]> = const { RefCell::new([FRESH; 2]) });
    let half = |y: usize, side: usize| u64::from(quarters[y / SIDE * 2 + side][y % SIDE]);
    let mut rows: [u64; 2 * SIDE] = std::array::from_fn(|y| half(y, 0) | half(y, 1) << 32);
    MEMOS.with_borrow_mut(|memos| {
        for (inset, rule) in (3 - generations as usize..3).zip(rules) {
            let memo = &mut memos[usize::from(*rule != rules[0])];
            memo.prepare(*rule);
            let old = std::mem::take(&mut rows);
            for y in (inset..2 * SIDE - inset).step_by(2) {
                for x in (inset..2 * SIDE - inset).step_by(2) {
                    let next = memo.next(
                        rule,
                        std::array::from_fn(|row| (old[y + row - 1] >> (8 * x - 8)) as u32),
                    );
                    rows[y] |= u64::from(next & 0xffff) << (8 * x);
                    rows[y + 1] |= u64::from(next >> 16) << (8 * x);
                }
            }
        }
    });
    std::array::from_fn(|y| (rows[y + 2] >> 16) as u32)
}
