//! B3/S23 in as few gates as we have found.
//!
//! A cell lives if the total is 3, or if it is 4 and the cell is alive. Let L be how many of the three
//! rows' `ones` are set and H how many of their `twos`, so that the total is L + 2H. Then each L leaves
//! just one H that will do:
//!
//! | L | H | total | cell  |
//! |---|---|-------|-------|
//! | 0 | 2 | 4     | alive |
//! | 1 | 1 | 3     | any   |
//! | 2 | 1 | 4     | alive |
//! | 3 | 0 | 3     | any   |

use super::{Circuit, Paired, Row};
use crate::engine::simd::Vector;

#[derive(Clone, Copy)]
pub struct Life;

impl Circuit for Life {
    /// A number from 0 to 3 is known by whether it is odd and whether it is *mixed* (1 or 2). So
    /// the table says: H is odd just when L is mixed; H is mixed just when L is not 3; and L is
    /// odd or the cell is alive.
    #[inline(always)]
    fn next<V: Vector>(&self, [above, row, below]: [Row<V>; 3]) -> V {
        if V::HAS_THREE_INPUT_GATES {
            return TwoRows::new(above, row).next_by_three_input_gates(below, row.cells);
        }
        let low_odd = V::odd(above.ones, row.ones, below.ones);
        let low_mixed = mixed(above.ones, row.ones, below.ones);
        let high_odd = V::odd(above.twos, row.twos, below.twos);
        let high_mixed = mixed(above.twos, row.twos, below.twos);
        let low_is_three = low_odd.and_not(low_mixed);
        (high_mixed ^ low_is_three).and_not(high_odd ^ low_mixed) & (low_odd | row.cells)
    }

    /// Once it is known whether H is odd, the pair's own rows tell the rest of the table. If L is mixed, H is 1
    /// unless both of their `twos` are set. If not, the three `ones` are alike, and an even H is 2 if either
    /// `twos` is set. This takes 23 two-input gates for the pair, where [`Life::next`] takes 24.
    #[inline(always)]
    fn next_paired<V: Vector>(&self, rows: [Row<V>; 3], paired: Paired<V>) -> V {
        let ([above, row, below], Paired { with_above, with_below, is_upper }) = (rows, paired);
        let (pair, outside) = if is_upper { (with_below, above) } else { (with_above, below) };
        if V::HAS_THREE_INPUT_GATES {
            return pair.next_by_three_input_gates(outside, row.cells);
        }
        let low_odd = with_above.ones_differ ^ below.ones;
        let low_mixed = with_above.ones_differ | with_below.ones_differ;
        let high_odd = pair.twos_differ ^ outside.twos;
        let high_fits = (pair.odd_with_ones | low_mixed) ^ pair.both_twos;
        high_fits.and_not(high_odd ^ low_mixed) & (low_odd | row.cells)
    }
}

/// Set where one or two of the inputs are.
#[inline(always)]
fn mixed<V: Vector>(a: V, b: V, c: V) -> V {
    (a ^ b) | (b ^ c)
}

/// What two rows, one above the other, tell of the total for the cells of either. The first four fields are for
/// two-input gates, and the rest for three-input ones.
#[derive(Clone, Copy)]
pub struct TwoRows<V> {
    ones_differ: V,
    twos_differ: V,
    both_twos: V,
    /// Whether an odd number are set, of the two `twos` and the lower row's `ones`.
    odd_with_ones: V,

    ones: [V; 2],
    /// The two `twos` in another order. One that is set alone comes first if the upper row's `ones` is set, and
    /// otherwise second.
    twos: [V; 2],
    /// Whether most are set, of the two `ones` and the second of those `twos`.
    most_with_ones: V,
}

impl<V: Vector> TwoRows<V> {
    #[inline(always)]
    pub fn new(upper: Row<V>, lower: Row<V>) -> Self {
        let twos_differ = upper.twos ^ lower.twos;
        let first = V::majority(upper.ones, upper.twos, lower.twos);
        let second = V::odd(first, upper.twos, lower.twos);
        Self {
            ones_differ: upper.ones ^ lower.ones,
            twos_differ,
            both_twos: upper.twos & lower.twos,
            odd_with_ones: twos_differ ^ lower.ones,
            ones: [upper.ones, lower.ones],
            twos: [first, second],
            most_with_ones: V::majority(second, upper.ones, lower.ones),
        }
    }

    /// The next state of the `cells` of either row, given the row on its other side. This takes four gates, and the
    /// three in [`TwoRows::new`] serve both rows.
    ///
    /// The table says that H, plus half of L rounded up, is 2. Call the sum of that half and our second two the *part*.
    /// Our first two and the outside row's make up the rest. A part of 1 needs one of them, and a part of 2 needs neither.
    ///
    /// The order of our `twos` takes care of the other parts. If the part is 0, both rows are empty, so the last gate
    /// finds a dead cell and an even L. If it is 3, our first two is set as well, which is one too many.
    #[inline(always)]
    fn next_by_three_input_gates(self, outside: Row<V>, cells: V) -> V {
        let low_odd = V::odd(self.ones[0], self.ones[1], outside.ones);
        let part_is_two_or_more = V::majority(self.twos[1], self.most_with_ones, outside.ones);
        V::just_one(part_is_two_or_more, self.twos[0], outside.twos) & (low_odd | cells)
    }
}
