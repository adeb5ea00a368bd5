//! The leaves for rules of many states. Each cell has to be looked up by itself, which is slow
//! beside a circuit, so it pays to remember the futures of far smaller squares.

use super::arena::Full;
use super::store::{Id, Store, Writer};
use super::{HashLife, Leaf};
use crate::base::control::Control;
use crate::engine::Halt;
use crate::engine::circuit::Rules;
use crate::model::pattern::{Bytes, Node, State, TILE_LEVEL};

const SIDE: usize = 4;

/// 4x4 cells: byte `x` of element `y`.
pub type Patch = [u32; SIDE];

impl Leaf for Patch {
    const LEVEL: u32 = SIDE.ilog2();

    fn centre([nw, ne, sw, se]: [&Patch; 4]) -> Patch {
        [(nw[2], ne[2]), (nw[3], ne[3]), (sw[0], se[0]), (sw[1], se[1])]
            .map(|(west, east)| west >> 16 | east << 16)
    }

    fn import(store: &mut Writer<Patch>, leaf: &Node) -> Result<Id, Full> {
        import_part(store, &leaf.to_bytes(), TILE_LEVEL, [0; 2])
    }

    fn export(store: &Store<Patch>, id: Id) -> Node {
        let mut bytes = Bytes::default();
        export_part(store, id, &mut bytes, TILE_LEVEL, [0; 2]);
        Node::from_bytes(&bytes)
    }

    fn leap(
        engine: &mut HashLife<Patch>,
        rules: Rules,
        step: u32,
        control: &Control,
    ) -> Result<(), Halt> {
        let evolve = |quarters: [&Patch; 4], generations| evolve(&rules, quarters, generations);
        engine.leap_by(rules, &evolve, step, control)
    }
}

fn quarter([x, y]: [usize; 2], index: usize, level: u32) -> [usize; 2] {
    [x + ((index % 2) << (level - 1)), y + ((index / 2) << (level - 1))]
}

fn import_part(
    store: &mut Writer<Patch>,
    bytes: &Bytes,
    level: u32,
    at @ [x, y]: [usize; 2],
) -> Result<Id, Full> {
    if level == Patch::LEVEL {
        return store.leaf(&std::array::from_fn(|row| {
            u32::from_le_bytes(bytes[y + row].as_chunks().0[x / SIDE])
        }));
    }
    let mut quarters = [Id::EMPTY; 4];
    for (index, id) in quarters.iter_mut().enumerate() {
        *id = import_part(store, bytes, level - 1, quarter(at, index, level))?;
    }
    store.branch(quarters)
}

fn export_part(
    store: &Store<Patch>,
    id: Id,
    bytes: &mut Bytes,
    level: u32,
    at @ [x, y]: [usize; 2],
) {
    if id.is_leaf() {
        for (row, cells) in bytes[y..].iter_mut().zip(store.tile(id)) {
            row[x..][..SIDE].copy_from_slice(&cells.to_le_bytes());
        }
    } else if id != Id::EMPTY {
        for (index, id) in store.quarters(id).into_iter().enumerate() {
            export_part(store, id, bytes, level - 1, quarter(at, index, level));
        }
    }
}

/// The middle patch of four, one generation on or two.
fn evolve(rules: &Rules, quarters: [&Patch; 4], generations: u32) -> Patch {
    let row = |y: usize| [0, 1].map(|side| quarters[y / SIDE * 2 + side][y % SIDE].to_le_bytes());
    let mut cells: [[State; 2 * SIDE]; 2 * SIDE] =
        std::array::from_fn(|y| std::array::from_fn(|x| row(y)[x / SIDE][x % SIDE]));
    for (inset, rule) in (3 - generations as usize..3).zip(rules) {
        let old = cells;
        for y in inset..2 * SIDE - inset {
            for x in inset..2 * SIDE - inset {
                cells[y][x] = rule.next_state(|place| old[y + place / 3 - 1][x + place % 3 - 1]);
            }
        }
    }
    std::array::from_fn(|y| (u64::from_le_bytes(cells[y + 2]) >> 16) as u32)
}
