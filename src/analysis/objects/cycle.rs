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

    /// How far it gets in some generations, rounded down.
    pub fn travel(self, generations: i128) -> Cell {
        let along = |shift: Coord| (shift * generations).div_euclid(self.period.into());
        Cell::new(along(self.shift.x), along(self.shift.y))
    }

    /// As people write it: `c/4 diagonal`, `2c/7 orthogonal`, `(2,1)c/6 oblique`.
    pub fn speed(self) -> Option<String> {
        let (Cell { x, y }, time) = self.velocity();
        let (far, near) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
        let cells = if far == 1 { String::new() } else { far.to_string() };
        let over = if time == 1 { String::new() } else { format!("/{time}") };
        self.moves().then(|| match near {
            0 => format!("{cells}c{over} orthogonal"),
            _ if near == far => format!("{cells}c{over} diagonal"),
            _ => format!("({far},{near})c{over} oblique"),
        })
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
