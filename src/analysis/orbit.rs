//! How an object that is left alone comes back to its shape.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::apgcode::apgcode;
use super::names;
use super::shape::{Shape, bounds, step};
use crate::geom::{Area, Cell, Coord};
use crate::rule::Rule;

/// The catalogue starts afresh when its orbits hold this many cells.
const MOST_CATALOGUED_CELLS: usize = 1 << 20;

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

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple, or the largest number if that is too large.
pub fn common_period(periods: impl IntoIterator<Item = u64>) -> u64 {
    periods.into_iter().fold(1, |all, period| (all / gcd(all, period)).saturating_mul(period))
}

#[derive(Debug)]
pub struct Orbit {
    pub cycle: Cycle,
    /// One for each generation of the cycle. The first has its corner at (0, 0).
    pub phases: Vec<Vec<Cell>>,
    /// Holds every phase, if it is carried along at the orbit's velocity.
    pub envelope: Area,
    pub apgcode: String,
    pub name: Option<&'static str>,
}

impl Orbit {
    /// `None` unless `shape` comes back within `longest` generations. It has no name yet.
    pub fn trace(shape: &Shape, rule: Rule, longest: u64) -> Option<Orbit> {
        let mut phases = vec![shape.cells().to_vec()];
        // No known object swells so much and comes back, while an explosion would take for ever.
        let sizes = 1..=shape.cells().len() * 16 + 256;
        for period in 1..=longest {
            let next = step(phases.last().filter(|cells| sizes.contains(&cells.len()))?, rule);
            if next.len() == shape.cells().len()
                && let (again, shift) = Shape::of(&next)
                && again == *shape
            {
                let cycle = Cycle { period, shift };
                let carried =
                    (0..).zip(&phases).map(|(t, cells)| bounds(cells).moved(-cycle.travel(t)));
                let envelope = carried.reduce(Area::joined)?;
                let apgcode = apgcode(&phases, cycle);
                return Some(Orbit { cycle, phases, envelope, apgcode, name: None });
            }
            phases.push(next);
        }
        None
    }
}

/// A still life, an oscillator or a spaceship, at some place.
#[derive(Clone, Debug)]
pub struct Object {
    pub orbit: Arc<Orbit>,
    corner: Cell,
}

impl Object {
    pub fn envelope(&self) -> Area {
        self.orbit.envelope.moved(self.corner)
    }

    /// Its cells some generations later, or earlier, had it always been alone.
    pub fn cells_after(&self, generations: i128) -> impl Iterator<Item = Cell> {
        let cycle = self.orbit.cycle;
        let phase = generations.rem_euclid(cycle.period.into());
        let corner = self.corner + cycle.travel(generations - phase);
        self.orbit.phases[phase as usize].iter().map(move |&cell| cell + corner)
    }

    /// Its name, or failing that its code.
    pub fn label(&self) -> &str {
        self.orbit.name.unwrap_or(&self.orbit.apgcode)
    }
}

/// The orbits that have been traced so far. Most ash is the same few shapes over and over.
#[derive(Default)]
pub struct Catalogue {
    rule: Option<Rule>,
    orbits: FxHashMap<Shape, Arc<Orbit>>,
    cells: usize,
}

impl Catalogue {
    /// `cells` as an object, if they come back within `longest` generations.
    pub fn object(&mut self, cells: &[Cell], rule: Rule, longest: u64) -> Option<Object> {
        if self.rule != Some(rule) || self.cells > MOST_CATALOGUED_CELLS {
            *self = Self { rule: Some(rule), ..Self::default() };
        }
        let (shape, corner) = Shape::of(cells);
        if let Some(orbit) = self.orbits.get(&shape) {
            // The answer must not depend on what happens to be known.
            return (orbit.cycle.period <= longest)
                .then(|| Object { orbit: orbit.clone(), corner });
        }
        let orbit = Orbit::trace(&shape, rule, longest)?;
        let orbit = Arc::new(Orbit { name: names::of_object(&orbit.apgcode, rule), ..orbit });
        self.cells += orbit.phases.iter().map(Vec::len).sum::<usize>();
        self.orbits.insert(shape, orbit.clone());
        Some(Object { orbit, corner })
    }
}
