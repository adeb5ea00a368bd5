//! Seeds. Everything random comes from one [`Seed`], through generators whose output is fixed
//! for good, so that a run can be replayed on any machine and in any later release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// What a stream of random numbers is for. Each value is mixed into the seed, so changing one would
/// change the cells that every existing seed gives.
#[derive(Clone, Copy)]
pub enum Purpose {
    Soup = 1,
    Edit = 2,
    Rates = 3,
    Bounds = 4,
    InitRow = 5,
    InitGrid = 6,
    RateRow = 7,
    RateColumn = 8,
    Census = 9,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed {
    /// The number that the user gave, or can give to replay the run.
    pub number: u64,
    key: u64,
}

impl Seed {
    pub fn new(number: u64) -> Self {
        Self::skipping(number, 0)
    }

    /// The seed that comes of starting lifecv's generator from `number` and discarding its first
    /// `skip` draws. The next two draws make the key.
    pub fn skipping(number: u64, skip: u64) -> Self {
        let mut rand48 = Rand48::new(number as u32);
        rand48.skip(skip);
        let draws = (rand48.draw() << 16) ^ scramble(rand48.draw());
        // Rand48 uses only the low 32 bits of `number`, so the high 32 are mixed in here.
        Self { number, key: draws ^ scramble(number >> 32) }
    }

    /// An independent seed for one purpose. `index` tells apart its uses, such as rows or generations.
    #[inline]
    pub fn branch(self, purpose: Purpose, index: u64) -> Seed {
        let key = scramble(self.key.wrapping_add(purpose as u64));
        Seed { key: scramble(key.wrapping_add(index.wrapping_mul(GOLDEN_RATIO))), ..self }
    }

    /// Two unrelated random words.
    #[inline]
    pub fn words(self) -> [u64; 2] {
        [self.key, scramble(self.key ^ GOLDEN_RATIO)]
    }

    pub fn stream(self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.key)
    }
}

/// A number from 0 up to but not including `limit`. We do not use the `rand` crate's ranges,
/// because their output may change between its releases.
pub fn below(limit: u64, stream: &mut impl Rng) -> u64 {
    ((u128::from(stream.next_u64()) * u128::from(limit)) >> 64) as u64
}

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's finaliser: a bijection in which every input bit reaches every output bit.
fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The generator behind POSIX `drand48`, which lifecv used.
struct Rand48(u64);

impl Rand48 {
    const MASK: u64 = (1 << 48) - 1;

    fn new(seed: u32) -> Self {
        Self(u64::from(seed) << 16 | 0x330e)
    }

    fn draw(&mut self) -> u64 {
        self.skip(1);
        self.0
    }

    /// Jumps ahead by squaring the step, so that a huge skip is no slower than a small one.
    fn skip(&mut self, mut draws: u64) {
        let (mut multiplier, mut increment) = (0x5_deec_e66d_u64, 0xb_u64);
        while draws > 0 {
            if draws & 1 == 1 {
                self.0 = self.0.wrapping_mul(multiplier).wrapping_add(increment) & Self::MASK;
            }
            increment = increment.wrapping_mul(multiplier.wrapping_add(1));
            multiplier = multiplier.wrapping_mul(multiplier);
            draws >>= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rand48_matches_glibc() {
        let figures = [
            (0, [0.170_828_036_106_289_72, 0.749_901_980_484_963_8]),
            (42, [0.744_525_000_061_006_6, 0.342_701_478_718_908]),
        ];
        for (seed, draws) in figures {
            let mut rand48 = Rand48::new(seed);
            assert_eq!(draws.map(|_| rand48.draw() as f64 / 2f64.powi(48)), draws);
        }
    }

    #[test]
    fn a_skip_equals_that_many_draws() {
        let (mut drawn, mut skipped) = (Rand48::new(7), Rand48::new(7));
        for _ in 0..1234 {
            drawn.draw();
        }
        skipped.skip(1234);
        assert_eq!(drawn.draw(), skipped.draw());
    }

    #[test]
    fn the_high_half_of_a_seed_counts() {
        assert_ne!(Seed::new(5).key, Seed::new(5 + (1 << 32)).key);
    }
}
