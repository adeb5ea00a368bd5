//! What a stepper has shown of a pattern, from which its work can be foretold. All work is in tile steps.

use super::stepper::Effort;

/// The pace is taken as known after this much work, or after this part of the run.
const ENOUGH_WORK: u64 = 1 << 15;
const ENOUGH_OF_RUN: u64 = 32;

/// Work seldom goes on rising for long, so no more of a rise than this is foretold.
const HIGHEST_RISE: f64 = 256.0;

#[derive(Clone, Copy)]
pub struct Pace {
    /// Of 256 parts of the pattern, how many were awake.
    wakefulness: u64,
    /// How much more work each generation took than the one before.
    growth: f64,
    /// The generations that have been seen.
    generations: u64,
}

impl Pace {
    pub const UNKNOWN: Pace = Pace { wakefulness: 256, growth: 0.0, generations: 0 };

    /// Takes note of the latest `generations`, given the stepper's effort before and after them.
    pub fn observe(&mut self, before: Effort, after: Effort, generations: u64) {
        self.wakefulness = (256 * after.last_generation / after.all_awake.max(1)).max(1);
        if self.generations > 0 {
            let earlier = before.total as f64 / self.generations as f64;
            let latest = (after.total - before.total) as f64 / generations as f64;
            // The middles of those two stretches are half of their total length apart.
            self.growth =
                2.0 * (latest - earlier).max(0.0) / (self.generations + generations) as f64;
        }
        self.generations += generations;
    }

    /// Whether enough has been seen, for a run that has so many generations `remaining`.
    pub fn is_known(&self, effort: Effort, remaining: u64) -> bool {
        effort.is_known
            && (effort.total >= ENOUGH_WORK || self.generations >= remaining / ENOUGH_OF_RUN)
    }

    /// The work for one generation of cells that would take `price` if nothing slept.
    pub fn work_at(&self, price: u64) -> u64 {
        price.saturating_mul(self.wakefulness) / 256
    }

    /// How much more than that each of the next `generations` will take, on average.
    pub fn rise_over(&self, generations: u64) -> u64 {
        (self.growth * generations as f64 / 2.0).min(HIGHEST_RISE) as u64
    }
}

#[cfg(test)]
#[test]
fn steady_growth_is_foretold() {
    // Generation g takes 100 + g, and a quarter of the pattern is awake.
    let after = |g: u64| Effort {
        total: 100 * g + g * g / 2,
        last_generation: 100 + g,
        all_awake: 4 * (100 + g),
        is_known: true,
    };
    let mut pace = Pace::UNKNOWN;
    pace.observe(after(0), after(20), 20);
    pace.observe(after(20), after(30), 10);
    assert_eq!([pace.work_at(1000), pace.rise_over(100), pace.rise_over(1 << 60)], [250, 50, 256]);
    assert!(pace.is_known(after(30), 900) && !pace.is_known(after(30), 9000));
}
