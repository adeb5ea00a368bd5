//! Generations rules on the grid. Under these, a cell that dies passes through some dying states before it is
//! dead. The live cells are stepped as usual. Each slab has a few extra slabs, one for each binary digit of
//! how long each cell has been dying. A cell never reads its neighbours' digits.

use std::cell::Cell;

use super::kernel::CellUpdate;
use super::slab::Slab;
use crate::engine::circuit::{AnyCounts, Circuit, Row};
use crate::engine::simd::Vector;
use crate::model::rule::Rule;

/// The kernel is compiled for two numbers of digits: enough for most rules, and enough for all.
pub const FEW_DIGITS: usize = 2;
pub const ALL_DIGITS: usize = 8;

/// How many binary digits of age a rule needs, each of which takes an extra slab.
pub fn digits_for(rule: &Rule) -> usize {
    match rule.states() - 2 {
        0 => 0,
        oldest if oldest >> FEW_DIGITS == 0 => FEW_DIGITS,
        _ => ALL_DIGITS,
    }
}

/// How the cells of one slab change under Generations.
pub struct Decay<'a, const DIGITS: usize> {
    circuit: AnyCounts,
    /// The binary digits of each cell's age, lowest first. As in a pattern, the age is the state less one, or
    /// zero for a dead cell.
    ages: [&'a [Cell<u64>]; DIGITS],
    stride: usize,
    /// The digits of the last dying state's age, each as a word of all zeros or all ones.
    oldest: [u64; DIGITS],
}

impl<'a, const DIGITS: usize> Decay<'a, DIGITS> {
    pub fn new(rule: Rule, slabs: &'a mut [Slab]) -> Self {
        let stride = slabs[0].ring.stride;
        let ages: Vec<_> = slabs.iter_mut().map(|slab| slab.ring.shared_columns()).collect();
        Self {
            circuit: AnyCounts::new(rule),
            ages: std::array::from_fn(|digit| ages[digit]),
            stride,
            oldest: std::array::from_fn(|digit| {
                u64::from((rule.states() - 2) >> digit & 1).wrapping_neg()
            }),
        }
    }
}

impl<const DIGITS: usize> CellUpdate for Decay<'_, DIGITS> {
    const LIKES_PAIRS: bool = false;
    type Moment = ();

    #[inline(always)]
    fn moment(&self, _: &Slab, _: u64) {}

    #[inline(always)]
    fn apply<V: Vector>(&self, (): &(), rows: [Row<V>; 3], column: usize, word: usize) -> V {
        let at = column * self.stride + word;
        let (mut dying, mut is_younger, mut digits) =
            (V::splat(0), V::splat(0), [V::splat(0); DIGITS]);
        for ((digit, ages), &oldest) in digits.iter_mut().zip(&self.ages).zip(&self.oldest) {
            *digit = V::get(&ages[at..at + V::LANES]);
            dying = dying | *digit;
            is_younger = is_younger | (*digit ^ V::splat(oldest));
        }
        let lives = self.circuit.next(rows);
        let mut carry = dying | rows[1].cells.and_not(lives);
        for (&digit, ages) in digits.iter().zip(&self.ages) {
            ((digit ^ carry) & is_younger).set(&ages[at..at + V::LANES]);
            carry = carry & digit;
        }
        lives.and_not(dying)
    }
}
