//! Any rule at all, as a polynomial in the nine cells: XOR adds and AND multiplies.
//!
//! It takes the same time for every rule, and so serves those that have no small diagram. Of its
//! 512 terms, each four in a row differ only in the last two cells of the block. Those four can be
//! summed in just 16 ways, so each way is worked out once and then looked up.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::{BATCH, Batch};
use crate::engine::simd::Vector;
use crate::model::rule::{Block, Rule};

pub struct Polynomial {
    /// A bit for each term, four to a byte. Term `t` multiplies the live cells of `Block(t)`.
    terms: [u8; 128],
}

impl Polynomial {
    pub fn new(rule: Rule) -> Self {
        let mut present: Vec<bool> = Block::all().map(|block| rule.outcome(block)).collect();
        // A block also switches on every term made of only some of its live cells, so the effect of those
        // terms is cancelled here.
        for cell in (0..9).map(|place| 1 << place) {
            for term in (0..present.len()).filter(|term| term & cell != 0) {
                present[term] ^= present[term ^ cell];
            }
        }
        let four = |at: usize| (0..4).map(|bit| u8::from(present[4 * at + bit]) << bit).sum();
        Self { terms: std::array::from_fn(four) }
    }

    #[inline(always)]
    pub(super) fn next<V: Vector, const ROWS: usize>(&self, cells: &Batch<V, ROWS>) -> [V; BATCH] {
        let dead = V::splat(0);
        // The 16 sums, and each of them times the third cell from the end. Clearing these tables
        // would add a third to the time.
        let mut plain = [[MaybeUninit::<V>::uninit(); BATCH]; 16];
        let mut times_third = [[MaybeUninit::<V>::uninit(); BATCH]; 16];
        for y in 0..BATCH {
            let [_, _, below] = cells.around(y);
            let mut sums = [dead; 16];
            let terms = [V::splat(!0), below.right, below.cells, below.right & below.cells];
            for (bit, &term) in terms.iter().enumerate() {
                for lower in 0..1 << bit {
                    sums[1 << bit | lower] = sums[lower] ^ term;
                }
            }
            for (way, &sum) in sums.iter().enumerate() {
                plain[way][y].write(sum);
                times_third[way][y].write(sum & below.left);
            }
        }

        // The terms are taken eight bytes at a time, as that many places in the tables just fit in registers.
        let mut parts = [[MaybeUninit::<V>::uninit(); 16]; BATCH];
        for (part, ways) in self.terms.as_chunks::<8>().0.iter().enumerate() {
            for y in 0..BATCH {
                let [_, row, _] = cells.around(y);
                let mut factors = [dead; 4];
                for (factor, &[a, b]) in factors.iter_mut().zip(ways.as_chunks().0) {
                    let (a, b) =
                        (plain[usize::from(a % 16)][y], times_third[usize::from(b % 16)][y]);
                    // SAFETY: the loop above wrote all of both tables.
                    *factor = unsafe { a.assume_init() ^ b.assume_init() };
                }
                parts[y][part].write(evaluate(factors, [row.right, row.cells]));
            }
        }

        let mut next = [dead; BATCH];
        for y in 0..BATCH {
            let [above, row, _] = cells.around(y);
            // SAFETY: the loop above wrote all 16 parts of each row.
            let parts = unsafe { parts[y].as_ptr().cast::<[V; 16]>().read() };
            next[y] = evaluate(parts, [row.left, above.right, above.cells, above.left]);
        }
        next
    }
}

/// The sum of each `factors[t]` times the `cells` that are set in the number `t`, by Horner's rule.
#[inline(always)]
fn evaluate<V: Vector, const T: usize, const C: usize>(mut factors: [V; T], cells: [V; C]) -> V {
    for (done, &cell) in cells.iter().enumerate() {
        for pair in 0..T >> (done + 1) {
            factors[pair] = factors[2 * pair].xor_and(cell, factors[2 * pair + 1]);
        }
    }
    factors[0]
}
