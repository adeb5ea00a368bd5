//! How fast to run. Speed follows the clock, never the frame rate.

use std::time::Duration;

use crate::settings::Speed;
use crate::words::grouped;

/// The rates that Slower and Faster stop at.
const RATES: [u64; 13] = [1, 2, 5, 10, 20, 30, 60, 120, 250, 500, 1000, 10_000, 100_000];

impl Speed {
    pub fn faster(self) -> Speed {
        let Speed::Rate(rate) = self else { return self };
        RATES
            .iter()
            .map(|&rate| rate as f64)
            .find(|&next| next > rate)
            .map_or(Speed::Max, Speed::Rate)
    }

    pub fn slower(self) -> Speed {
        let current = if let Speed::Rate(rate) = self { rate } else { f64::INFINITY };
        RATES
            .iter()
            .map(|&rate| rate as f64)
            .rfind(|&next| next < current)
            .map_or(self, Speed::Rate)
    }

    pub fn describe(self, generations_per_view: u64) -> String {
        match self {
            Speed::Rate(rate) => match rate * generations_per_view as f64 {
                slow if slow < 10.0 && slow.fract() != 0.0 => format!("{slow:.2}/s"),
                rate => format!("{}/s", grouped(rate.round() as u128)),
            },
            Speed::Max => "max".into(),
        }
    }
}

/// Turns elapsed time into whole views, and carries the remainder.
#[derive(Default)]
pub struct Pacer {
    due: f64,
}

impl Pacer {
    /// The first view comes at once, so that Start is seen to work.
    pub fn start(&mut self) {
        self.due = 1.0;
    }

    pub fn pass(&mut self, elapsed: Duration, rate: f64) {
        // A board that cannot keep up runs slower. It does not build a debt.
        self.due =
            (self.due + elapsed.as_secs_f64() * rate).min(1.0 + rate / 4.0).max(self.due.min(1.0));
    }

    pub fn take(&mut self) -> u64 {
        let views = (self.due + 1e-6).floor();
        self.due -= views;
        views as u64
    }
}
