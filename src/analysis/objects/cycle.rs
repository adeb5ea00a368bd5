//! Periods and speeds.

use crate::base::geom::{Cell, Coord};

/// Coming back after `period` generations, moved by `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub period: u64,
    pub shift: Cell,
}

impl Cycle {
    pub const STILL: Cycle = Cycle { period: 1, shift: Cell::new(0, 0) };

    pub fn moves(self) -> bool {
        self.shift != Cell::default()
    }

    /// The shift and the period in lowest terms, which are equal for equal velocities.
    pub fn velocity(self) -> (Cell, u64) {
        let Cell { x, y } = self.shift;
        let common = gcd(gcd(x.unsigned_abs() as u64, y.unsigned_abs() as u64), self.period);
        (Cell::new(x / Coord::from(common), y / Coord::from(common)), self.period / common)
    }

    /// The cycle turned and mirrored so that `shift.x >= shift.y >= 0`, which makes it the same for every
    /// direction of travel.
    pub fn undirected(self) -> Cycle {
        let (x, y) = (self.shift.x.abs(), self.shift.y.abs());
        Cycle { shift: Cell::new(x.max(y), x.min(y)), ..self }
    }

    /// How far it gets in some generations, rounded down.
    pub fn travel(self, generations: i128) -> Cell {
        let along = |shift: Coord| (shift * generations).div_euclid(self.period.into());
        Cell::new(along(self.shift.x), along(self.shift.y))
    }
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Stands for any period that is too long to count.
pub const TOO_LONG: u64 = u64::MAX;

/// The least common multiple, or [`TOO_LONG`].
pub fn common_period(periods: impl IntoIterator<Item = u64>) -> u64 {
    periods.into_iter().fold(1, |all, period| (all / gcd(all, period)).saturating_mul(period))
}
