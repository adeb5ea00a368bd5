//! How an object that is left alone comes back to its shape.

use std::sync::Arc;

use super::apgcode::apgcode;
use super::cycle::Cycle;
use super::physics::Physics;
use super::shape::{Shape, bounds, most_swollen, step};
use crate::analysis::limits::price_of_list;
use crate::base::budget::Budget;
use crate::base::geom::{Area, Cell};

#[derive(Debug)]
pub struct Orbit {
    pub cycle: Cycle,
    /// One for each generation of the cycle. The first has its corner at (0, 0).
    pub phases: Vec<Vec<Cell>>,
    /// An area that holds every phase, if the area is carried along at the orbit's velocity.
    pub envelope: Area,
    pub apgcode: String,
    pub name: Option<&'static str>,
}

impl Orbit {
    /// `None` unless `shape` comes back within `longest` generations and the budget. It has no name yet.
    /// The physics must be that of the plane.
    pub fn trace(
        shape: &Shape,
        physics: &Physics,
        longest: u64,
        budget: &mut Budget,
    ) -> Option<Orbit> {
        let mut phases = vec![shape.cells().to_vec()];
        let sizes = 1..=most_swollen(shape.cells().len());
        for period in 1..=longest {
            let last = phases.last().filter(|cells| sizes.contains(&cells.len()))?;
            let next = step(last, &physics.after(period - 1));
            budget.spend(price_of_list(next.len())).ok()?;
            if next.len() == shape.cells().len()
                && period.is_multiple_of(physics.beat)
                && let (again, shift) = Shape::of(&next)
                && again == *shape
            {
                // This pays for the apgcode, which draws every phase in up to eight orientations.
                budget.spend(4 * period * next.len() as u64).ok()?;
                let cycle = Cycle { period, shift };
                let carried =
                    (0..).zip(&phases).map(|(t, cells)| bounds(cells).moved(-cycle.travel(t)));
                let envelope = carried.reduce(Area::joined)?;
                let apgcode = apgcode(&phases, cycle, physics);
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
    pub corner: Cell,
}

/// An area that holds something, if it is carried along at the cycle's velocity.
#[derive(Clone, Copy)]
pub struct Course {
    pub envelope: Area,
    pub cycle: Cycle,
}

impl Object {
    pub fn course(&self) -> Course {
        Course { envelope: self.envelope(), cycle: self.orbit.cycle }
    }

    pub fn envelope(&self) -> Area {
        self.orbit.envelope.moved(self.corner)
    }

    pub fn cells_now(&self) -> impl Iterator<Item = Cell> {
        self.orbit.phases[0].iter().map(|&cell| cell + self.corner)
    }

    /// Its cells some generations later, or earlier, had it always been alone.
    pub fn cells_after(&self, generations: i128) -> impl Iterator<Item = Cell> {
        let cycle = self.orbit.cycle;
        let phase = generations.rem_euclid(cycle.period.into());
        let corner = self.corner + cycle.travel(generations - phase);
        self.orbit.phases[phase as usize].iter().map(move |&cell| cell + corner)
    }
}
