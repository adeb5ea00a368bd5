//! The leaves for every rule of two states but Life.
//!
//! Their circuits take several times as long as Life's, however few cells a tile has. So it pays to
//! remember the futures of small squares, and to look their cells up in a table, four at a time.

use std::array::from_fn;
use std::rc::Rc;

use super::arena::Full;
use super::store::{Id, Store, Writer};
use super::two_halves::in_two_halves;
use super::{HashLife, Leaf};
use crate::base::control::Control;
use crate::base::recent::Recent;
use crate::engine::Halt;
use crate::engine::circuit::Rules;
use crate::engine::memo::{Memo, joined};
use crate::model::pattern::{Node, TILE_LEVEL, Tile};
use crate::model::rule::{Block, Rule};

const SIDE: usize = 8;

/// 8x8 cells. Each word has four rows, as four bits for each column. So any 4x4 cells of those rows
/// are sixteen bits in a row.
type Octet = [u32; 2];

/// 16x16 cells, as four octets in reading order.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Octets([Octet; 4]);

impl AsRef<[u32]> for Octets {
    fn as_ref(&self) -> &[u32] {
        self.0.as_flattened()
    }
}

/// The lowest of each four bits, and the lowest two.
const ONE_ROW: u64 = 0x1111_1111_1111_1111;
const TWO_ROWS: u64 = 3 * ONE_ROW;

/// The lowest eight bits of `row`, four bits apart.
fn spread(row: u32) -> u32 {
    let halves = (row & 0xf) | (row & 0xf0) << 12;
    let pairs = (halves | halves << 6) & 0x0303_0303;
    (pairs | pairs << 3) & ONE_ROW as u32
}

fn gathered(word: u32) -> u32 {
    let bits = word & ONE_ROW as u32;
    let pairs = (bits | bits >> 3) & 0x0303_0303;
    let halves = (pairs | pairs >> 6) & 0x000f_000f;
    (halves | halves >> 12) & 0xff
}

/// The rows of four octets, two to a word. Each column still has four bits, so two such words slot together.
type Pairs = [u64; SIDE];

#[inline(always)]
fn pairs_of(octets: [Octet; 4]) -> Pairs {
    let half = |pair: usize, side: usize| u64::from(octets[pair / 4 * 2 + side][pair / 2 % 2]);
    let mut pairs = [0; SIDE];
    for (pair, rows) in pairs.iter_mut().enumerate() {
        *rows = (half(pair, 0) | half(pair, 1) << 32) >> (pair % 2 * 2) & TWO_ROWS;
    }
    pairs
}

/// The octet that begins so many cells down and to the right.
#[inline(always)]
fn octet_at(inset: usize, pairs: &Pairs) -> Octet {
    let mut words = [0; 2];
    for y in 0..SIDE {
        words[y / 4] |= (pairs[(inset + y) / 2] >> ((inset + y) % 2) & ONE_ROW) << (y % 4);
    }
    [(words[0] >> (4 * inset)) as u32, (words[1] >> (4 * inset)) as u32]
}

impl Leaf for Octets {
    const LEVEL: u32 = SIDE.ilog2() + 1;
    const WORK_PER_UNIT: u64 = 4;
    const PRICE_OF_UNIT: u64 = 12;

    /// The more octets have cells, the fewer of the small steps have been seen before.
    #[inline(always)]
    fn work_to_step(quarters: [&Octets; 4]) -> u64 {
        let mut live = 0;
        for leaf in quarters {
            for octet in leaf.0 {
                live += u64::from(octet != [0; 2]);
            }
        }
        1 + live * live / 80
    }

    fn centre([nw, ne, sw, se]: [&Octets; 4]) -> Octets {
        Octets([nw.0[3], ne.0[2], sw.0[1], se.0[0]])
    }

    fn import(store: &mut Writer<Octets>, leaf: &Node) -> Result<Id, Full> {
        let tile = leaf.tile();
        let word_at =
            |x: usize, y: usize| (0..4).fold(0, |all, row| all | spread(tile[y + row] >> x) << row);
        let octet_at = |x, y| [word_at(x, y), word_at(x, y + 4)];
        let leaf_at = |[x, y]: [usize; 2]| {
            Octets(from_fn(|it| octet_at(x + it % 2 * SIDE, y + it / 2 * SIDE)))
        };
        store.import_parts(tile, TILE_LEVEL, [0; 2], &leaf_at)
    }

    fn export(store: &Store<Octets>, id: Id) -> Node {
        let mut tile = Tile::default();
        store.export_parts(id, TILE_LEVEL, [0; 2], &mut |[x, y], Octets(octets)| {
            for (index, octet) in octets.iter().enumerate() {
                for (down, row) in tile[y + index / 2 * SIDE..][..SIDE].iter_mut().enumerate() {
                    *row |= gathered(octet[down / 4] >> (down % 4)) << (x + index % 2 * SIDE);
                }
            }
        });
        Node::leaf(tile)
    }

    fn leap(
        engine: &mut HashLife<Octets>,
        rules: Rules,
        generations: u64,
        control: &Control,
    ) -> Result<(), Halt> {
        // Making the tables takes longer than many leaps, so the last few are kept.
        thread_local!(static RECENT: Recent<Rules, Rc<Tables>> = const { Recent::new() });
        let for_a_thread = || {
            let tables = RECENT.with(|recent| recent.get_or_make(rules, Tables::new));
            move |quarters: [&Octets; 4], generations| tables.evolve(quarters, generations)
        };
        engine.leap_by(rules, &for_a_thread, generations, control)
    }
}

/// For each 4x4 cells, the next states of the 2x2 in the middle, as two columns of a pair.
type Table = [u8; 1 << 16];

fn table_of(rule: Rule) -> Rc<Table> {
    let outcome = |columns: usize| {
        let cell = |place: usize| (columns >> (place % 3 * 4 + place / 3) & 1) as u16;
        u8::from(rule.outcome(Block((0..9).fold(0, |bits, place| bits << 1 | cell(place)))))
    };
    let column: [u8; 1 << 12] = from_fn(|bits| outcome(bits) | outcome(bits >> 1) << 1);
    Rc::new(from_fn(|bits| column[bits & 0xfff] | column[bits >> 4] << 4))
}

/// The memo has 2^this many answers, which about fill a second-level cache.
const MEMO_BITS: u32 = 14;

/// The most generations by which four octets can tell the one in their middle.
const REACH: u32 = SIDE as u32 / 2;

struct Tables {
    even: Rc<Table>,
    odd: Rc<Table>,
    /// For the whole of that reach.
    memo: Memo<4, Octet>,
}

impl Tables {
    fn new([first, second]: Rules) -> Rc<Self> {
        let even = table_of(first);
        let odd = if second == first { even.clone() } else { table_of(second) };
        Rc::new(Self { even, odd, memo: Memo::new(MEMO_BITS, Octet::default()) })
    }

    fn evolve(&self, [a, b, c, d]: [&Octets; 4], generations: u32) -> Octets {
        let first = generations.min(REACH);
        let quarters = [&a.0, &b.0, &c.0, &d.0];
        Octets(in_two_halves(
            quarters,
            #[inline(always)]
            |it| self.middle(it, first),
            #[inline(always)]
            |it| self.middle(it, generations - first),
        ))
    }

    #[inline(always)]
    fn middle(&self, octets: [Octet; 4], generations: u32) -> Octet {
        match generations {
            REACH => {
                let words =
                    [joined(octets[0]), joined(octets[1]), joined(octets[2]), joined(octets[3])];
                self.memo.get_or(words, || self.stepped(octets, REACH))
            }
            _ => self.stepped(octets, generations),
        }
    }

    #[inline(never)]
    fn stepped(&self, octets: [Octet; 4], generations: u32) -> Octet {
        let mut pairs = pairs_of(octets);
        if generations > 0 {
            step::<7>(&self.even, &mut pairs);
        }
        if generations > 1 {
            step::<6>(&self.odd, &mut pairs);
        }
        if generations > 2 {
            step::<5>(&self.even, &mut pairs);
        }
        if generations > 3 {
            step::<4>(&self.odd, &mut pairs);
            // This is the usual case, and is quicker with an inset that the compiler knows.
            return octet_at(0, &pairs);
        }
        octet_at((REACH - generations) as usize, &pairs)
    }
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
