//! The leaves for rules of two states that depend on how the neighbours lie.
//!
//! Their circuits take ten times as long as Life's, however few cells a tile has. So it pays to
//! remember the futures of small squares, and to look up only those cells that are near a live one.

use super::arena::Full;
use super::store::{Id, Store, Writer};
use super::{HashLife, Leaf};
use crate::base::control::Control;
use crate::engine::Halt;
use crate::engine::circuit::Rules;
use crate::model::pattern::{Node, TILE_LEVEL, Tile};
use crate::model::rule::{Block, Rule};

const SIDE: usize = 8;

/// 8x8 cells. Each word has two rows, in its two lowest bytes.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Octet([u32; SIDE / 2]);

impl AsRef<[u32]> for Octet {
    fn as_ref(&self) -> &[u32] {
        &self.0
    }
}

impl Octet {
    fn of(row: impl Fn(usize) -> u32) -> Octet {
        Octet(std::array::from_fn(|pair| row(2 * pair) & 0xff | (row(2 * pair + 1) & 0xff) << 8))
    }

    fn row(&self, y: usize) -> u32 {
        self.0[y / 2] >> (y % 2 * 8) & 0xff
    }
}

fn rows_of(quarters: [&Octet; 4]) -> [u32; 2 * SIDE] {
    let half = |y: usize, side: usize| quarters[y / SIDE * 2 + side].row(y % SIDE);
    std::array::from_fn(|y| half(y, 0) | half(y, 1) << SIDE)
}

fn middle(rows: &[u32; 2 * SIDE]) -> Octet {
    Octet::of(|y| rows[y + SIDE / 2] >> (SIDE / 2))
}

impl Leaf for Octet {
    const LEVEL: u32 = SIDE.ilog2();
    const SQUARES_PER_UNIT: u64 = 32;

    fn centre(quarters: [&Octet; 4]) -> Octet {
        middle(&rows_of(quarters))
    }

    fn import(store: &mut Writer<Octet>, leaf: &Node) -> Result<Id, Full> {
        let tile = leaf.tile();
        store.import_parts(TILE_LEVEL, [0; 2], &|[x, y]| Octet::of(|row| tile[y + row] >> x))
    }

    fn export(store: &Store<Octet>, id: Id) -> Node {
        let mut tile = Tile::default();
        store.export_parts(id, TILE_LEVEL, [0; 2], &mut |[x, y], octet| {
            (0..SIDE).for_each(|row| tile[y + row] |= octet.row(row) << x)
        });
        Node::leaf(tile)
    }

    fn leap(
        engine: &mut HashLife<Octet>,
        rules: Rules,
        step: u32,
        control: &Control,
    ) -> Result<(), Halt> {
        let tables = rules.map(table_of);
        let evolve = |quarters: [&Octet; 4], generations| evolve(&tables, quarters, generations);
        engine.leap_by(rules, &evolve, step, control)
    }
}

/// For each three rows of four cells, the next states of the two in the middle.
type Table = [u8; 1 << 12];

fn table_of(rule: Rule) -> Table {
    // A block has its top left cell in its highest bit, and a row here has it in its lowest.
    let outcomes: [bool; 512] =
        std::array::from_fn(|bits| rule.outcome(Block((bits as u16).reverse_bits() >> 7)));
    let outcome =
        |bits: usize| u8::from(outcomes[bits & 0o7 | bits >> 1 & 0o70 | bits >> 2 & 0o700]);
    std::array::from_fn(|bits| outcome(bits) | outcome(bits >> 1) << 1)
}

/// The middle octet of four, up to four generations on. Each generation is known one cell further in.
fn evolve(tables: &[Table; 2], quarters: [&Octet; 4], generations: u32) -> Octet {
    let mut rows = rows_of(quarters);
    for (inset, table) in
        (SIDE / 2 + 1 - generations as usize..=SIDE / 2).zip(tables.iter().cycle())
    {
        let old = rows;
        for y in inset..2 * SIDE - inset {
            let [above, row, below] = [old[y - 1], old[y], old[y + 1]];
            let pair = |x: usize| {
                let four = |row: u32| (row >> (x - 1) & 15) as usize;
                u32::from(table[four(above) | four(row) << 4 | four(below) << 8]) << x
            };
            if above | row | below != 0 {
                rows[y] = (inset..2 * SIDE - inset).step_by(2).fold(0, |next, x| next | pair(x));
            }
        }
    }
    middle(&rows)
}
