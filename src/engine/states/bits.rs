//! A sheet of one bit a cell, for range rules of two states that count a square.
//!
//! Counts are *bit-sliced*: a number is a few vectors, one for each binary digit. Each row is added
//! across once. A running total then takes that row in at the bottom, and lets it go at the top.

use std::ops::Range;

use super::sheet::{Sheet, TilePart, Window};
use crate::base::geom::Area;
use crate::engine::simd::{Kernel, MAX_LANES, Simd, Vector};
use crate::model::pattern::{Node, Tile};
use crate::model::rule::{Family, RangeRule, Rule};

const LONGEST_RANGE: u32 = 31;

pub fn suits(rule: &Rule) -> bool {
    matches!(rule.family(), Family::Range(rule) if rule.states == 2 && rule.weights.is_square() && rule.range <= LONGEST_RANGE)
}

/// Each row has a dead word before it, and room for a vector after it.
#[derive(Default)]
pub struct Bits {
    stride: usize,
    words: Vec<u64>,
}

/// The bits from `columns.start` up to `columns.end`, of those that are in the word at `word`.
fn mask(columns: &Range<usize>, word: usize) -> u64 {
    let below = |x: usize| !u64::MAX.unbounded_shl(x.saturating_sub(64 * word).min(64) as u32);
    below(columns.end) & !below(columns.start)
}

impl Sheet for Bits {
    fn reset(&mut self, area: Area) {
        self.stride = (area.width as usize).div_ceil(64) + MAX_LANES + 2;
        self.words.clear();
        self.words.resize(self.stride * area.height as usize, 0);
    }

    fn paint(
        &mut self,
        leaf: &Node,
        TilePart { on_sheet: Window { columns, rows }, x, y }: TilePart,
    ) {
        let (word, shift, own) =
            (columns.start / 64 + 1, columns.start % 64, mask(&(0..columns.len()), 0));
        for (row, &bits) in rows.zip(&leaf.tile()[y..]) {
            let bits = u128::from(u64::from(bits) >> x & own) << shift;
            self.words[row * self.stride + word] |= bits as u64;
            self.words[row * self.stride + word + 1] |= (bits >> 64) as u64;
        }
    }

    fn leaf(&self, TilePart { on_sheet: Window { columns, rows }, x, y }: TilePart) -> Node {
        let (word, shift, own) =
            (columns.start / 64 + 1, columns.start % 64, mask(&(0..columns.len()), 0));
        let mut tile = Tile::default();
        for (row, bits) in rows.zip(&mut tile[y..]) {
            let [low, high] =
                [0, 1].map(|next| u128::from(self.words[row * self.stride + word + next]));
            *bits = ((((high << 64 | low) >> shift) as u64 & own) << x) as u32;
        }
        Node::leaf(tile)
    }

    fn live_columns(&self, y: usize, columns: &Range<usize>) -> Option<Range<usize>> {
        let row = &self.words[y * self.stride + 1..][..columns.end.div_ceil(64)];
        let (first, last) =
            (row.iter().position(|&it| it != 0)?, row.iter().rposition(|&it| it != 0)?);
        Some(
            64 * first + row[first].trailing_zeros() as usize
                ..64 * last + row[last].ilog2() as usize + 1,
        )
    }

    fn step(&self, rule: &Rule, to: &mut Self, window: Window, simd: Simd) {
        let Family::Range(rule) = rule.family() else { return };
        let (rule, from) = (&*rule, self);
        match rule.range {
            2 => simd.run(Step::<2, 3, 5> { rule, from, to, window }),
            3 => simd.run(Step::<3, 3, 6> { rule, from, to, window }),
            4 => simd.run(Step::<4, 4, 7> { rule, from, to, window }),
            5 => simd.run(Step::<5, 4, 7> { rule, from, to, window }),
            ..8 => simd.run(Step::<0, 4, 8> { rule, from, to, window }),
            _ => simd.run(Step::<0, 6, 12> { rule, from, to, window }),
        }
    }
}

/// A row's count has `ROW` digits, and a square's has `TOTAL`. A `RANGE` other than 0 is the rule's,
/// so that the compiler can unroll the count across.
struct Step<'a, const RANGE: u32, const ROW: usize, const TOTAL: usize> {
    rule: &'a RangeRule,
    from: &'a Bits,
    to: &'a mut Bits,
    window: Window,
}

impl<const RANGE: u32, const ROW: usize, const TOTAL: usize> Kernel
    for Step<'_, RANGE, ROW, TOTAL>
{
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Step { rule, from, to, window: Window { columns, rows } } = self;
        let (range, none) = (if RANGE > 0 { RANGE } else { rule.range } as usize, V::splat(0));
        // A total is in a span if it reaches just one of its ends. Each end is kept inverted: add that
        // and 1 to a total, and it carries out of the top if it reaches the end.
        let mut ends: [Vec<[V; TOTAL]>; 2] = [Vec::new(), Vec::new()];
        for (ends, alive) in ends.iter_mut().zip([false, true]) {
            for end in rule.totals(alive).flat_map(|span| [*span.start(), span.end() + 1]) {
                let end = end.clamp(0, (2 * range as i32 + 1).pow(2) + 1);
                let mut digits = [none; TOTAL];
                for (place, digit) in digits.iter_mut().enumerate() {
                    *digit = V::splat(((!end >> place & 1) as u64).wrapping_neg());
                }
                ends.push(digits);
            }
        }
        let mut recent = vec![[none; ROW]; 2 * range + 1];
        for word in (columns.start / 64..columns.end.div_ceil(64)).step_by(V::LANES) {
            let own: [u64; MAX_LANES] = std::array::from_fn(|lane| mask(&columns, word + lane));
            let (own, mut total, mut oldest) = (V::load(&own), [none; TOTAL], 0);
            recent.fill([none; ROW]);
            for entering in rows.start - range..rows.end + range {
                let new = count_across::<V, ROW>(
                    &from.words[entering * from.stride + word..][..V::LANES + 2],
                    range as u32,
                );
                exchange(&mut total, &new, &recent[oldest]);
                recent[oldest] = new;
                oldest = if oldest == 2 * range { 0 } else { oldest + 1 };
                if entering >= rows.start + range {
                    let mut fates = [none; 2];
                    for (fate, ends) in fates.iter_mut().zip(&ends) {
                        for digits in ends {
                            let mut carry = V::splat(!0);
                            for place in 0..TOTAL {
                                carry = V::majority(total[place], digits[place], carry);
                            }
                            *fate = *fate ^ carry;
                        }
                    }
                    let at = (entering - range) * from.stride + word + 1;
                    (V::choose(V::load(&from.words[at..]), fates[1], fates[0]) & own)
                        .store(&mut to.words[at..]);
                }
            }
        }
    }
}

/// For each cell of all but the first and the last of `words`, the live ones within `range` of it.
#[inline(always)]
fn count_across<V: Vector, const ROW: usize>(words: &[u64], range: u32) -> [V; ROW] {
    let (west, cells, east) = (V::load(words), V::load(&words[1..]), V::load(&words[2..]));
    let mut count = [V::splat(0); ROW];
    // Round a lone ship, most of the rows in range are dead.
    if (west | cells | east).is_zero() {
        return count;
    }
    count[0] = cells;
    for by in 1..range + 1 {
        let (left, right) = (cells.shl(by) | west.shr(64 - by), cells.shr(by) | east.shl(64 - by));
        let mut carry = V::majority(count[0], left, right);
        count[0] = V::odd(count[0], left, right);
        for digit in &mut count[1..] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }
    count
}

/// Adds `new` to `total`, and takes `old` from it.
#[inline(always)]
fn exchange<V: Vector, const ROW: usize, const TOTAL: usize>(
    total: &mut [V; TOTAL],
    new: &[V; ROW],
    old: &[V; ROW],
) {
    let (mut borrow, mut carry) = (V::splat(0), V::splat(0));
    for place in 0..TOTAL {
        // Above a row's digits, the difference is all its sign.
        let mut difference = borrow;
        if place < ROW {
            difference = V::odd(new[place], old[place], borrow);
            borrow = V::choose(new[place] ^ old[place], old[place], borrow);
        }
        (total[place], carry) =
            (V::odd(total[place], difference, carry), V::majority(total[place], difference, carry));
    }
}
