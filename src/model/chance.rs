//! lifecv's additions to the rules: births and survivals that only may happen, and bounds on the
//! population.

use std::ops::RangeInclusive;

use super::rule::Rule;
use crate::base::rng::Seed;

/// Rates and bounds are fractions with this denominator, so this value means 100%.
pub const WHOLE: u16 = 10_000;

/// The default leaves nothing to chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chance {
    /// `rates[alive][neighbours]` is how likely such a cell is to be alive next, whatever the rule.
    pub rates: [[Option<u16>; 9]; 2],
    /// The least and the greatest share of the board that may be alive.
    pub least: Option<u16>,
    pub most: Option<u16>,
    pub seed: Seed,
}

impl Chance {
    /// Each rate with the cell's state and its number of neighbours.
    pub fn rates(&self) -> impl Iterator<Item = (bool, u8, u16)> {
        let cases = [false, true]
            .into_iter()
            .flat_map(|alive| (0..=8).map(move |neighbours| (alive, neighbours)));
        cases.filter_map(|(alive, neighbours)| {
            Some((alive, neighbours, self.rate(alive, neighbours)?))
        })
    }

    pub fn rate(&self, alive: bool, neighbours: u8) -> Option<u16> {
        self.rates[usize::from(alive)][usize::from(neighbours)]
    }

    pub fn has_rates(&self) -> bool {
        self.rates().next().is_some()
    }

    pub fn has_bounds(&self) -> bool {
        self.least.is_some() || self.most.is_some()
    }

    /// Whether the same cells always have the same future.
    pub fn is_certain(&self) -> bool {
        !self.has_rates() && !self.has_bounds()
    }

    /// A rate of 0% or 100% is no matter of chance, so this moves such rates into `rule`, where
    /// they cost nothing to run.
    pub fn fold_into(mut self, mut rule: Rule) -> (Rule, Chance) {
        let (given, is_plain) = (self, rule.is_plain());
        for (alive, neighbours, rate) in
            given.rates().filter(|&(.., rate)| is_plain && (rate == 0 || rate == WHOLE))
        {
            rule = rule.with(alive, neighbours, None, rate == WHOLE);
            self.rates[usize::from(alive)][usize::from(neighbours)] = None;
        }
        (rule, if self.is_certain() { Chance::default() } else { self })
    }

    /// The populations that the bounds allow among so many cells.
    pub fn populations(&self, cells: u128) -> RangeInclusive<u128> {
        let most = cells * u128::from(self.most.unwrap_or(WHOLE)) / u128::from(WHOLE);
        (cells * u128::from(self.least.unwrap_or(0))).div_ceil(WHOLE.into()).min(most)..=most
    }
}
