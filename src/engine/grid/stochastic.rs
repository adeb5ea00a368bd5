//! Births and survivals by chance, a whole vector of cells at a time.
//!
//! A cell lives if a random fraction is below its rate. All the cells of a vector compare the two
//! together, a batch of binary digits at a time. The first batch nearly always settles them all.
//!
//! Each word of the board has a random stream of its own, seeded from the generation, the row and
//! the column. So the outcome does not depend on the vector width or on how the board is cut up,
//! and a halo's copy of a row agrees with the row itself.

use super::kernel::CellUpdate;
use super::order::Order;
use super::slab::Slab;
use crate::base::rng::{Purpose, Seed};
use crate::engine::circuit::{Row, total};
use crate::engine::simd::Vector;
use crate::model::chance::{Chance, WHOLE};
use crate::model::rule::Rule;

const BATCH: usize = 12;
const BATCHES: usize = 3;
const STREAMS: usize = 3;

/// A set of the values 0 to 3, one bit each, that the two low digits of the 3x3 total may have.
type LowSet = u8;

/// The cells that agree in their state and in the two high digits of their total. Whatever else
/// there is to know about one of them depends only on the two low digits.
#[derive(Clone, Copy, Default)]
struct Class {
    /// The total's fours and eights, and the cell, as words of all zeros or all ones.
    inputs: [u64; 3],
    /// The members of the class that are sure to live.
    certain: LowSet,
    /// The members that live by chance, at some rate.
    chancy: LowSet,
    /// For each binary digit of a rate, the highest first, the members whose rate has that digit set.
    digits: [[LowSet; BATCH]; BATCHES],
}

pub struct Stochastic {
    /// The classes that have members with rates come first, and there are `chancy` of them.
    classes: Vec<Class>,
    chancy: usize,
    seed: Seed,
}

impl Stochastic {
    pub fn new(rule: Rule, chance: &Chance) -> Self {
        let mut classes = vec![Class::default(); 6];
        for (alive, neighbours) in (0..=8).flat_map(|count| [(false, count), (true, count)]) {
            let total = neighbours + u8::from(alive);
            let class = &mut classes[usize::from(total / 4) * 2 + usize::from(alive)];
            class.inputs =
                [total & 4 != 0, total & 8 != 0, alive].map(|set| u64::from(set).wrapping_neg());
            let member = 1 << (total % 4);
            let Some(rate) = chance.rate(alive, neighbours) else {
                class.certain |= if rule.next(alive, neighbours) { member } else { 0 };
                continue;
            };
            class.chancy |= member;
            let fraction = (u64::from(rate) << (BATCH * BATCHES)) / u64::from(WHOLE);
            for (place, digit) in class.digits.as_flattened_mut().iter_mut().rev().enumerate() {
                *digit |= if fraction >> place & 1 == 1 { member } else { 0 };
            }
        }
        classes.retain(|class| class.certain | class.chancy != 0);
        classes.sort_by_key(|class| class.chancy == 0);
        Self {
            chancy: classes.partition_point(|class| class.chancy != 0),
            classes,
            seed: chance.seed,
        }
    }
}

/// For each [`LowSet`], the cells whose low digits are in it.
#[inline(always)]
fn low_sets<V: Vector>(ones: V, twos: V) -> [V; 16] {
    let alone =
        [V::splat(!0).and_not(ones | twos), ones.and_not(twos), twos.and_not(ones), ones & twos];
    let mut sets = [V::splat(0); 16];
    for set in 1..16usize {
        sets[set] = sets[set & (set - 1)] | alone[set.trailing_zeros() as usize];
    }
    sets
}

pub struct Moment {
    /// Two random words for each row, laid out like a column of the slab.
    rows: [Vec<u64>; 2],
    /// Two more for each stream of each column.
    columns: Vec<[[u64; 2]; STREAMS]>,
}

impl CellUpdate for Stochastic {
    /// The bits of one random word go to 64 cells side by side, so the cells must lie in the plain order.
    const ORDER: Order = Order::Plain;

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
        let words = |stream: usize| seed.branch(Purpose::RateColumn, stream as u64).words();
        let columns = (0..slab.ring.columns)
            .map(|column| std::array::from_fn(|stream| words(column * STREAMS + stream)));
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
        let (none, sets) = (V::splat(0), low_sets(ones, twos));
        let (mut next, mut undecided, mut members) = (none, none, [none; 6]);
        for (members, class) in members.iter_mut().zip(&self.classes) {
            let [four, eight, alive] = class.inputs;
            let strangers = (fours ^ V::splat(four))
                | (eights ^ V::splat(eight))
                | (rows[1].cells ^ V::splat(alive));
            *members = V::splat(!0).and_not(strangers);
            next = next.xor_and(*members, sets[usize::from(class.certain % 16)]);
            undecided = undecided.xor_and(*members, sets[usize::from(class.chancy % 16)]);
        }
        // Each draw from a stream depends on the one before, so several streams take turns to keep the CPU
        // busy.
        let of_row = [V::load(&moment.rows[0][word..]), V::load(&moment.rows[1][word..])];
        let mut streams = [Xoroshiro(of_row); STREAMS];
        for (Xoroshiro(state), [first, second]) in streams.iter_mut().zip(moment.columns[column]) {
            *state =
                [state[0].wrapping_add(V::splat(first)), state[1].wrapping_add(V::splat(second))];
        }
        for batch in 0..BATCHES {
            if undecided.is_zero() {
                break;
            }
            let mut digits = [none; BATCH];
            for (&members, class) in members.iter().zip(&self.classes[..self.chancy]) {
                for (digit, set) in digits.iter_mut().zip(&class.digits[batch]) {
                    *digit = digit.xor_and(members, sets[usize::from(set % 16)]);
                }
            }
            // Adding random digits to the rate carries out of the top just as often as they would
            // be below it. Only where every pair differs can a lower batch still send up a carry.
            let (mut carry, mut passes_on) = (none, undecided);
            for (place, &digit) in digits.iter().rev().enumerate() {
                let random = streams[place % STREAMS].next();
                (carry, passes_on) =
                    (V::majority(digit, random, carry), passes_on & (digit ^ random));
            }
            (next, undecided) = (next.xor_and(undecided, carry), passes_on);
        }
        next
    }
}

/// Blackman and Vigna's xoroshiro128+, with a separate stream in each lane.
#[derive(Clone, Copy)]
struct Xoroshiro<V>([V; 2]);

impl<V: Vector> Xoroshiro<V> {
    #[inline(always)]
    fn next(&mut self) -> V {
        let (first, both) = (self.0[0], self.0[0] ^ self.0[1]);
        self.0 = [V::odd(first.rotate_left(24), both, both.shl(16)), both.rotate_left(37)];
        self.0[0].wrapping_add(self.0[1])
    }
}
