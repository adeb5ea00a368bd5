//! Remembers and names the objects that have been met.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::names;
use super::orbit::{Object, Orbit};
use super::physics::Physics;
use super::shape::Shape;
use crate::base::budget::Budget;
use crate::base::geom::Cell;

/// The catalogue starts afresh when its orbits hold this many cells.
const MOST_CATALOGUED_CELLS: usize = 1 << 20;

/// The orbits that have been traced so far. Most ash is the same few shapes over and over.
#[derive(Default)]
pub struct Catalogue {
    physics: Option<Physics>,
    /// One table for even generations and one for odd, which differ only where the background flashes.
    orbits: [FxHashMap<Shape, Arc<Orbit>>; 2],
    cells: usize,
}

impl Catalogue {
    /// `cells` as an object on the plane, if they come back within `longest` generations.
    pub fn object(
        &mut self,
        cells: &[Cell],
        physics: &Physics,
        longest: u64,
        budget: &mut Budget,
    ) -> Option<Object> {
        let physics = &physics.on_the_plane();
        let at_even = Some(Physics { phase: 0, ..*physics });
        if self.physics != at_even || self.cells > MOST_CATALOGUED_CELLS {
            *self = Self { physics: at_even, ..Self::default() };
        }
        let (shape, corner) = Shape::of(cells);
        let orbits = &mut self.orbits[physics.phase as usize];
        if let Some(orbit) = orbits.get(&shape) {
            // A known orbit is refused if tracing it now would have failed, so that the answer does not
            // depend on what was met earlier.
            return (orbit.cycle.period <= longest)
                .then(|| Object { orbit: orbit.clone(), corner });
        }
        let orbit = Orbit::trace(&shape, physics, longest, budget)?;
        let orbit = Arc::new(Orbit { name: names::of_object(&orbit, physics), ..orbit });
        self.cells += orbit.phases.iter().map(Vec::len).sum::<usize>();
        orbits.insert(shape, orbit.clone());
        Some(Object { orbit, corner })
    }
}
