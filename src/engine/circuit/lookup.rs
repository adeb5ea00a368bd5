//! Any rule at all, by looking each cell's block up in a table.
//!
//! It takes the same time for every rule, and so serves those that have no small diagram. A vector looks up one
//! cell for each of its bytes, so it takes eight turns: one for each *place* in a byte.

use super::{Circuit, Row};
use crate::base::recent::Recent;
use crate::engine::simd::{EACH_BYTE, Vector};
use crate::model::rule::{Block, Rule};

/// A bit for each block. Here a block's cells are in reading order from its *lowest* bit, as they are in a row. So its
/// first two rows choose a byte, and its last a bit of that.
#[derive(Clone, Copy)]
pub struct Lookup([u8; 64]);

impl Lookup {
    /// Making the table takes longer than a small step, so the last few are kept.
    pub fn of(rule: Rule) -> Self {
        thread_local!(static RECENT: Recent<Rule, Lookup> = const { Recent::new() });
        let make = |rule: Rule| {
            let mut table = [0; 64];
            for Block(bits) in Block::all().filter(|&block| rule.outcome(block)) {
                let cells = usize::from(bits.reverse_bits() >> (u16::BITS - 9));
                table[cells % 64] |= 1 << (cells / 64);
            }
            Self(table)
        };
        RECENT.with(|recent| recent.get_or_make(rule, make))
    }

    /// The next state of the cell at `place` in each byte, with the other places clear. Its block is in the lowest
    /// bits of the bytes that are given.
    #[inline(always)]
    pub fn next_at<V: Vector>(&self, place: u32, first_rows: V, last_row: V) -> V {
        V::look_up(&self.0, first_rows, last_row) & V::splat(EACH_BYTE << place)
    }
}

impl Circuit for Lookup {
    #[inline(always)]
    fn next<V: Vector>(&self, [above, row, below]: [Row<V>; 3]) -> V {
        let all_but_last = [
            above.left,
            above.cells,
            above.right,
            row.left,
            row.cells,
            row.right,
            below.left,
            below.cells,
        ];
        let mut next = V::splat(0);
        for (place, block) in (0..).zip(transposed(all_but_last)) {
            let last_cell = below.right.shr(place).shl(2) & V::splat(4 * EACH_BYTE);
            next = next
                | self.next_at(place, block, block.shr(6) & V::splat(3 * EACH_BYTE) | last_cell);
        }
        next
    }
}

/// Within each byte, bit `i` of vector `j` changes places with bit `j` of vector `i`.
#[inline(always)]
fn transposed<V: Vector>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    let [[a, b], [c, d], [e, f], [g, h]] = traded(1, [[a, b], [c, d], [e, f], [g, h]]);
    let [[a, c], [b, d], [e, g], [f, h]] = traded(2, [[a, c], [b, d], [e, g], [f, h]]);
    let [[a, e], [b, f], [c, g], [d, h]] = traded(4, [[a, e], [b, f], [c, g], [d, h]]);
    [a, b, c, d, e, f, g, h]
}

#[inline(always)]
fn traded<V: Vector>(length: u32, mut pairs: [[V; 2]; 4]) -> [[V; 2]; 4] {
    for [first, second] in &mut pairs {
        first.trade_runs(second, length);
    }
    pairs
}
