//! Telling what a pattern is and what becomes of it.
//!
//! An [`Analyst`] runs a world until it can show that nothing new will happen: either the whole
//! of it repeats, or it has fallen into *ash*, objects that each repeat and that never meet. It
//! then goes back to find the generation at which that began.

mod budget;
pub mod census;
pub mod fate;
pub mod forecast;
pub mod identify;
pub mod in_view;
pub mod objects;
pub mod search;
#[cfg(test)]
mod tests;

pub use fate::prove::{Unsettled, default_limit};
pub use objects::apgcode::prefix_of;
pub use objects::lift::bounds_across_seams;
pub use objects::names::known_names;
pub use objects::physics::{NoObjects, check_for_objects};

use objects::catalogue::Catalogue;

use crate::base::control::Control;
use crate::engine::simulator::Simulator;
use crate::engine::{Halt, Resources};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::world::World;
use budget::{BOARD_CELLS_PER_UNIT, Budget, SEARCH_WORK};

/// To take the cells from a finite board's engine costs as much as this many generations.
const LOOK_COST: u64 = 64;

/// Keeps an engine and the objects that it has met, so that each question is quicker than the last.
pub struct Analyst {
    simulator: Simulator,
    catalogue: Catalogue,
    control: Control,
    /// What is left for the task in hand.
    budget: Budget,
    /// What a search is given, unless its limit is longer than usual.
    search_work: u64,
    /// The age at which a pattern on an endless board is first watched one generation at a time.
    first_watch: u64,
    /// Whether to try a slow proof for ash of many periods, when the quick ones fail.
    is_thorough: bool,
}

impl Analyst {
    pub fn new(resources: Resources, control: &Control) -> Self {
        let nothing = World::new(Pattern::default(), Topology::Plane, Rule::LIFE);
        Self {
            simulator: Simulator::new(nothing, resources),
            catalogue: Catalogue::default(),
            control: control.clone(),
            budget: Budget::UNLIMITED,
            search_work: SEARCH_WORK,
            first_watch: 4096,
            is_thorough: true,
        }
    }

    pub fn advanced(&mut self, world: &World, generations: u64) -> Result<World, Halt> {
        if let Some(size) = world.topology.size() {
            let cells = size.count().saturating_mul(generations.saturating_add(LOOK_COST));
            self.budget.spend(cells / BOARD_CELLS_PER_UNIT)?;
        }
        self.simulator.set(world);
        self.simulator.work_left = self.budget.0;
        let outcome = self.simulator.advance(generations, &self.control);
        self.budget.0 = self.simulator.work_left;
        outcome?;
        Ok(self.simulator.world().clone())
    }
}
