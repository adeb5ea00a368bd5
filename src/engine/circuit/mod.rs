//! Rules as logic circuits, which step one cell for each bit of a vector.
//!
//! Each row is first added across: a cell and its two neighbours make a number from 0 to 3. Three
//! such sums, one above another, make the *total* of the 3x3 block, which counts the cell itself.

mod batch;
mod blocks;
mod compiled;
mod decisions;
mod life;
mod lookup;

pub use batch::{BATCH, Batch, SCATTERED, STACKED};
pub use blocks::AnyBlocks;
pub use life::{Life, TwoRows};
pub use lookup::Lookup;

use super::simd::Vector;
use crate::model::rule::Rule;

/// The rules for the next generation and the one after, which then take turns. They differ only
/// where an endless background flashes.
pub type Rules = [Rule; 2];

/// The rules, with no B0, that take an endless board on from `generation`.
pub fn rules_from(rule: Rule, generation: u64) -> Rules {
    [generation, generation + 1].map(|at| rule.against_background(at))
}

/// Evaluates `$body` with the fastest circuits for some [`Rules`]. It is a macro so that the body is
/// compiled for each kind of circuit.
macro_rules! with_circuits {
    ($rules:expr, |$circuits:pat_param| $body:expr) => {{
        use $crate::engine::circuit::{AnyBlocks, AnyCounts, Life};
        use $crate::model::rule::Rule;
        let rules: [Rule; 2] = $rules;
        if rules.iter().all(|rule| rule.acts_like(&Rule::LIFE)) {
            let $circuits = &[Life; 2];
            $body
        } else if rules.iter().all(Rule::is_totalistic) {
            let $circuits = &rules.map(AnyCounts::new);
            $body
        } else {
            let $circuits = &rules.map(AnyBlocks::of);
            $body
        }
    }};
}
pub(super) use with_circuits;

/// A row of cells, their left and right neighbours, and the two binary digits of each three's sum.
/// Whatever a circuit does not use, the compiler does not work out.
#[derive(Clone, Copy)]
pub struct Row<V> {
    left: V,
    pub cells: V,
    right: V,
    ones: V,
    twos: V,
}

/// What is known of a row that is stepped as one of a pair.
#[derive(Clone, Copy)]
pub struct Paired<V> {
    /// The row with the one above it, and with the one below.
    pub with_above: TwoRows<V>,
    pub with_below: TwoRows<V>,
    /// Whether the other of the pair is the one below.
    pub is_upper: bool,
}

impl<V: Vector> Row<V> {
    #[inline(always)]
    pub fn new(left: V, cells: V, right: V) -> Self {
        // Two XORs suit AMD's processors better than `V::odd`, if the next column shares one. If not, the compiler joins them.
        let (ones, twos) = (left ^ cells ^ right, V::majority(left, cells, right));
        Self { left, cells, right, ones, twos }
    }

    /// The same as `new`, with `left` added last. The row to the right then begins with the same sum, which the compiler
    /// works out only once.
    #[inline(always)]
    pub fn adding_last(left: V, cells: V, right: V) -> Self {
        Self { left, cells, right, ..Self::new(cells, right, left) }
    }

    /// For words whose end cells do not matter, as those get no neighbours from the next words.
    #[inline(always)]
    pub fn within_words(cells: V) -> Self {
        Self::new(cells.wrapping_add(cells), cells, cells.shr(1))
    }
}

pub trait Circuit {
    /// Whether it is much faster on a batch of rows than on each alone.
    const LIKES_BATCHES: bool = false;

    /// The next state of the middle row.
    fn next<V: Vector>(&self, rows: [Row<V>; 3]) -> V;

    /// The same for a row that is stepped as one of a pair, which may share some of the work.
    #[inline(always)]
    fn next_paired<V: Vector>(&self, rows: [Row<V>; 3], _: Paired<V>) -> V {
        self.next(rows)
    }

    /// [`Circuit::next`] from plain words, whose end cells do not matter. It is only for a circuit that goes by counts. That
    /// may be given columns for rows, which spares two sums of three.
    #[inline(always)]
    fn next_by_columns<V: Vector>(&self, [above, row, below]: [V; 3]) -> V {
        let column = Row::new(above, row, below);
        let west = Row { ones: column.ones.shl(1), twos: column.twos.shl(1), ..column };
        let east = Row { ones: column.ones.shr(1), twos: column.twos.shr(1), ..column };
        self.next([west, column, east])
    }

    /// The same as [`Circuit::next`] for each row of a batch.
    #[inline(always)]
    fn next_each<V: Vector, const ROWS: usize>(&self, batch: &mut Batch<V, ROWS>) -> [V; BATCH] {
        let mut next = [V::splat(0); BATCH];
        for (y, cells) in next.iter_mut().enumerate() {
            *cells = self.next(batch.around(y));
        }
        next
    }
}

/// The binary digits of the 3x3 total, lowest first.
#[inline(always)]
pub fn total<V: Vector>([above, row, below]: [Row<V>; 3]) -> [V; 4] {
    let ones = V::odd(above.ones, row.ones, below.ones);
    let carry = V::majority(above.ones, row.ones, below.ones);
    let twos = V::odd(above.twos, row.twos, below.twos);
    let fours = V::majority(above.twos, row.twos, below.twos);
    let second_carry = twos & carry;
    [ones, twos ^ carry, fours ^ second_carry, fours & second_carry]
}

/// Any rule that goes by the total, as a polynomial over the bits: XOR adds and AND multiplies.
#[derive(Clone, Copy)]
pub struct AnyCounts {
    /// `terms[t]` multiplies the digits that are set in the number `t`. Its first word is a
    /// constant, and its second is multiplied by the cell as well. Each is all zeros or all ones.
    terms: [[u64; 2]; 10],
}

impl AnyCounts {
    pub fn new(rule: Rule) -> Self {
        let mut terms = [[0; 2]; 10];
        for total in 0..10 {
            // A dead cell cannot have a total of 9, nor a live one of 0. Any value will do there.
            let if_dead = rule.next(false, total as u8);
            let if_alive = total > 0 && rule.next(true, total as u8 - 1);
            let mut term = [if_dead, if_dead != if_alive].map(|set| u64::from(set).wrapping_neg());
            // This total also switches on every term made of only some of its digits, so the effect of those
            // terms is cancelled here.
            for lower in (0..total).filter(|lower| lower & total == *lower) {
                term = [term[0] ^ terms[lower][0], term[1] ^ terms[lower][1]];
            }
            terms[total] = term;
        }
        Self { terms }
    }

    /// Terms `first` and `first + 1`, which differ by the factor `ones`.
    #[inline(always)]
    fn pair<V: Vector>(&self, first: usize, ones: V, cells: V) -> V {
        let ([a, b], [c, d]) = (self.terms[first], self.terms[first + 1]);
        let even = V::splat(a).xor_and(cells, V::splat(b));
        even.xor_and(ones, V::splat(c).xor_and(cells, V::splat(d)))
    }
}

impl Circuit for AnyCounts {
    #[inline(always)]
    fn next<V: Vector>(&self, rows: [Row<V>; 3]) -> V {
        let ([ones, twos, fours, eights], cells) = (total(rows), rows[1].cells);
        let low = self.pair(0, ones, cells).xor_and(twos, self.pair(2, ones, cells));
        let high = self.pair(4, ones, cells).xor_and(twos, self.pair(6, ones, cells));
        low.xor_and(fours, high).xor_and(eights, self.pair(8, ones, cells))
    }
}
