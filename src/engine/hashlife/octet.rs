//! The leaves for rules of two states that depend on how the neighbours lie.
//!
//! Their circuits take ten times as long as Life's, however few cells a tile has. So it pays to
//! remember the futures of small squares, and to look their cells up in a table, four at a time.

use std::sync::Arc;

use super::arena::Full;
use super::store::{Id, Store, Writer};
use super::{HashLife, Leaf};
use crate::base::control::Control;
use crate::base::recent::Recent;
use crate::engine::Halt;
use crate::engine::circuit::Rules;
use crate::model::pattern::{Node, TILE_LEVEL, Tile};
use crate::model::rule::{Block, Rule};

const SIDE: usize = 8;

/// 8x8 cells. Each word has a *pair* of rows: four bits for each column, of which the lowest two
/// are its cells. Two pairs then slot together, and any 4x4 cells are sixteen bits in a row.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Octet([u32; SIDE / 2]);

impl AsRef<[u32]> for Octet {
    fn as_ref(&self) -> &[u32] {
        &self.0
    }
}

/// The cells of a pair's upper row.
const UPPER: u64 = 0x1111_1111_1111_1111;

impl Octet {
    fn of(row: impl Fn(usize) -> u32) -> Octet {
        let spread = |row: u32| (0..SIDE).fold(0, |all, x| all | (row >> x & 1) << (4 * x));
        Octet(std::array::from_fn(|pair| spread(row(2 * pair)) | spread(row(2 * pair + 1)) << 1))
    }

    fn row(&self, y: usize) -> u32 {
        (0..SIDE).fold(0, |row, x| row | (self.0[y / 2] >> (4 * x + y % 2) & 1) << x)
    }
}

/// The pairs of rows of four octets.
type Pairs = [u64; SIDE];

#[inline(always)]
fn pairs_of(quarters: [&Octet; 4]) -> Pairs {
    let half = |pair: usize, side: usize| u64::from(quarters[pair / 4 * 2 + side].0[pair % 4]);
    std::array::from_fn(|pair| half(pair, 0) | half(pair, 1) << 32)
}

/// The octet that begins so many cells down and to the right.
#[inline(always)]
fn octet_at(inset: usize, pairs: &Pairs) -> Octet {
    Octet(std::array::from_fn(|pair| {
        let [upper, lower] = [inset, inset + 1].map(|y| pairs[pair + y / 2] >> (y % 2) & UPPER);
        ((upper | lower << 1) >> (4 * inset)) as u32
    }))
}

impl Leaf for Octet {
    const LEVEL: u32 = SIDE.ilog2();
    const SQUARES_PER_UNIT: u64 = 32;
    const PRICE_OF_UNIT: u64 = 20;

    fn centre(quarters: [&Octet; 4]) -> Octet {
        octet_at(SIDE / 2, &pairs_of(quarters))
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
        generations: u64,
        control: &Control,
    ) -> Result<(), Halt> {
        // Making a table takes longer than many leaps, so the last few are kept.
        thread_local!(static RECENT: Recent<Rule, Arc<Table>> = const { Recent::new() });
        let tables = rules.map(|rule| RECENT.with(|recent| recent.get_or_make(rule, table_of)));
        let evolve = |quarters: [&Octet; 4], generations| evolve(&tables, quarters, generations);
        engine.leap_by(rules, &|| evolve, generations, control)
    }
}

/// For each 4x4 cells, the next states of the 2x2 in the middle, as two columns of a pair.
type Table = [u8; 1 << 16];

fn table_of(rule: Rule) -> Arc<Table> {
    let outcome = |columns: usize| {
        let cell = |place: usize| (columns >> (place % 3 * 4 + place / 3) & 1) as u16;
        u8::from(rule.outcome(Block((0..9).fold(0, |bits, place| bits << 1 | cell(place)))))
    };
    let column: [u8; 1 << 12] = std::array::from_fn(|bits| outcome(bits) | outcome(bits >> 1) << 1);
    Arc::new(std::array::from_fn(|bits| column[bits & 0xfff] | column[bits >> 4] << 4))
}

/// The middle octet of four, up to four generations on.
fn evolve([even, odd]: &[Arc<Table>; 2], quarters: [&Octet; 4], generations: u32) -> Octet {
    let mut pairs = pairs_of(quarters);
    step::<7>(even, &mut pairs);
    if generations > 1 {
        step::<6>(odd, &mut pairs);
    }
    if generations > 2 {
        step::<5>(even, &mut pairs);
    }
    if generations > 3 {
        step::<4>(odd, &mut pairs);
    }
    octet_at(SIDE / 2 - generations as usize, &pairs)
}

/// Only `PAIRS` pairs of the next generation can be known, one cell in from every side. They are
/// moved up and left by that cell.
#[inline(always)]
fn step<const PAIRS: usize>(table: &Table, pairs: &mut Pairs) {
    for y in 0..PAIRS {
        let columns = pairs[y] | pairs[y + 1] << 2;
        let next = |x: usize| u64::from(table[usize::from((columns >> (8 * x)) as u16)]) << (8 * x);
        pairs[y] = (0..PAIRS).fold(0, |all, x| all | next(x));
    }
}
