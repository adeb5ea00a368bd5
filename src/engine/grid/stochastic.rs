//! Births and survivals by chance, a whole vector of cells at a time.
//!
//! A cell lives if a random fraction is below its rate. All the cells of a vector compare the two
//! together, one binary digit at a time, and half of those still undecided drop out at each digit.
//!
//! Each word of the board has a random stream of its own, seeded from the generation, the row and
//! the column. So the outcome does not depend on the vector width or on how the board is cut up,
//! and a halo's copy of a row agrees with the row itself.

use super::kernel::Law;
use super::slab::Slab;
use crate::chance::{Chance, WHOLE};
use crate::engine::circuit::{AnyRule, Circuit, Row, total};
use crate::engine::simd::Vector;
use crate::rng::{Purpose, Seed};
use crate::rule::Rule;

/// A rate is compared to this many binary digits, in groups between looks at who is left.
const DIGITS: usize = 32;
const GROUP: usize = 4;
const MOST_CASES: usize = 18;

/// One state and neighbour count that has a rate. Every word here is all zeros or all ones.
#[derive(Clone, Copy)]
struct Case {
    /// The four digits of the 3x3 total, and then the cell.
    inputs: [u64; 5],
    /// The rate's digits, the highest first.
    digits: [u64; DIGITS],
}

pub struct Stochastic {
    /// The rule, less the cases that have rates.
    certain: AnyRule,
    cases: Vec<Case>,
    seed: Seed,
}

impl Stochastic {
    pub fn new(mut rule: Rule, chance: &Chance) -> Self {
        let spread = |number: u64, bit: usize| (number >> bit & 1).wrapping_neg();
        let mut cases = Vec::new();
        for (alive, neighbours, rate) in chance.rates() {
            rule = rule.with(alive, neighbours, false);
            let inputs = u64::from(neighbours + u8::from(alive)) | u64::from(alive) << 4;
            let fraction = (u64::from(rate) << DIGITS) / u64::from(WHOLE);
            cases.push(Case {
                inputs: std::array::from_fn(|bit| spread(inputs, bit)),
                digits: std::array::from_fn(|digit| spread(fraction, DIGITS - 1 - digit)),
            });
        }
        Self { certain: AnyRule::new(rule), cases, seed: chance.seed }
    }
}

pub struct Moment {
    /// Two random words for each row, laid out like a column of the slab.
    rows: [Vec<u64>; 2],
    columns: Vec<[u64; 2]>,
}

impl Law for Stochastic {
    type Moment = Moment;

    fn moment(&self, slab: &Slab, generation: u64) -> Moment {
        let seed = self.seed.branch(Purpose::Rates, generation);
        let height = slab.board.height as usize;
        let mut rows = [vec![0; slab.row_words.len()], vec![0; slab.row_words.len()]];
        let mut y = (slab.rows.start + slab.halo * (height - 1)) % height;
        for &word in &slab.row_words {
            [rows[0][word], rows[1][word]] = seed.branch(Purpose::RateRow, y as u64).words();
            y = if y + 1 == height { 0 } else { y + 1 };
        }
        let columns =
            (0..slab.columns as u64).map(|column| seed.branch(Purpose::RateColumn, column).words());
        Moment { rows, columns: columns.collect() }
    }

    #[inline(always)]
    fn apply<V: Vector>(
        &self,
        moment: &Moment,
        rows: [Row<V>; 3],
        column: usize,
        word: usize,
    ) -> V {
        let [ones, twos, fours, eights] = total(rows);
        let (none, all) = (V::splat(0), V::splat(!0));
        // The cells in each case, and in any of them.
        let (mut members, mut undecided) = ([none; MOST_CASES], none);
        for (members, case) in members.iter_mut().zip(&self.cases) {
            *members = all;
            for (input, wanted) in
                [ones, twos, fours, eights, rows[1].cells].into_iter().zip(case.inputs)
            {
                *members = members.and_not(input ^ V::splat(wanted));
            }
            undecided = undecided | *members;
        }

        let mut next = self.certain.next(rows);
        let [first, second] = moment.columns[column];
        let mut stream = Xoroshiro([
            V::load(&moment.rows[0][word..]).wrapping_add(V::splat(first)),
            V::load(&moment.rows[1][word..]).wrapping_add(V::splat(second)),
        ]);
        for group in 0..DIGITS / GROUP {
            if undecided.is_zero() {
                break;
            }
            let mut rate_digits = [none; GROUP];
            for (&members, case) in members.iter().zip(&self.cases) {
                for (digit, &wanted) in
                    rate_digits.iter_mut().zip(&case.digits.as_chunks::<GROUP>().0[group])
                {
                    *digit = digit.xor_and(members, V::splat(wanted));
                }
            }
            for rate_digit in rate_digits {
                // Where the digits first differ, the fraction is lower just if the rate's is 1.
                let decided = undecided & (rate_digit ^ stream.next());
                next = next.xor_and(decided, rate_digit);
                undecided = undecided ^ decided;
            }
        }
        next
    }
}

/// Blackman and Vigna's xoroshiro128+, with a separate stream in each lane.
struct Xoroshiro<V>([V; 2]);

impl<V: Vector> Xoroshiro<V> {
    #[inline(always)]
    fn next(&mut self) -> V {
        let (first, both) = (self.0[0], self.0[0] ^ self.0[1]);
        self.0 = [V::odd(first.rotate_left(24), both, both.shl(16)), both.rotate_left(37)];
        self.0[0].wrapping_add(self.0[1])
    }
}
