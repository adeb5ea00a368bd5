//! How fast to run. Speed follows the clock, never the frame rate.

use std::time::Duration;

use crate::base::text::grouped;
use crate::model::topology::Topology;
use crate::settings::Speed;

/// The rates that Slower and Faster stop at.
const RATES: [u64; 13] = [1, 2, 5, 10, 20, 30, 60, 120, 250, 500, 1000, 10_000, 100_000];

/// Slower and Faster change the speed by at least this factor, so they skip a stop that is too near to make a
/// difference.
const LEAST_CHANGE: f64 = 1.4;

impl Speed {
    /// The next faster speed. Above the fixed rates, the plane has *leaps*, which are steps of a power of two
    /// generations, and other boards have `Max`.
    pub fn faster(self, topology: Topology) -> Speed {
        Self::stops(topology).find(|stop| stop.rank() > self.rank() * LEAST_CHANGE).unwrap_or(self)
    }

    pub fn slower(self, topology: Topology) -> Speed {
        // On the plane, `Max` is about as fast as a middling leap.
        let rank = if (self, topology) == (Speed::Max, Topology::Plane) {
            Speed::Leap(12).rank()
        } else {
            self.rank()
        };
        Self::stops(topology)
            .take_while(|stop| stop.rank() * LEAST_CHANGE < rank)
            .last()
            .unwrap_or(self)
    }

    fn stops(topology: Topology) -> impl Iterator<Item = Speed> {
        let is_plane = topology == Topology::Plane;
        let rates = RATES
            .into_iter()
            .filter(move |&rate| !is_plane || rate <= 1000)
            .map(|rate| Speed::Rate(rate as f64));
        let leaps = (6..=56).step_by(2).map(Speed::Leap).filter(move |_| is_plane);
        rates.chain(leaps).chain((!is_plane).then_some(Speed::Max))
    }

    /// Roughly the generations in a second.
    fn rank(self) -> f64 {
        match self {
            Speed::Rate(rate) => rate,
            Speed::Leap(exponent) => 60.0 * 2f64.powi(exponent as i32),
            Speed::Max => f64::INFINITY,
        }
    }

    pub fn describe(self, generations_per_view: u64) -> String {
        match self {
            Speed::Rate(rate) => match rate * generations_per_view as f64 {
                slow if slow < 10.0 && slow.fract() != 0.0 => format!("{slow:.2}/s"),
                rate => format!("{}/s", grouped(rate.round() as u128)),
            },
            Speed::Leap(exponent) => format!("2^{exponent} a step"),
            Speed::Max => "max".into(),
        }
    }
}

/// Turns elapsed time into a whole number of *views*, the steps that a run shows, and carries the remainder.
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
        // What is due is capped, so a board that cannot keep up just runs slower, and does not race later to
        // catch up.
        self.due =
            (self.due + elapsed.as_secs_f64() * rate).min(1.0 + rate / 4.0).max(self.due.min(1.0));
    }

    pub fn take(&mut self) -> u64 {
        let views = (self.due + 1e-6).floor();
        self.due -= views;
        views as u64
    }
}

/// Measures the generations in a second.
#[derive(Default)]
pub struct Meter {
    /// The generations run, and the time taken, since `rate` was last worked out.
    generations: u64,
    time: Duration,
    pub rate: f64,
}

impl Meter {
    const INTERVAL: Duration = Duration::from_millis(500);

    pub fn count(&mut self, generations: u64) {
        self.generations += generations;
    }

    pub fn pass(&mut self, elapsed: Duration) {
        self.time += elapsed;
        if self.time >= Self::INTERVAL && self.generations > 0 {
            let rate = self.generations as f64 / self.time.as_secs_f64();
            *self = Self { rate, ..Self::default() };
        }
    }
}
