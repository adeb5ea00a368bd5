//! A world together with the recent past that marks and trails are drawn from.

use crate::engine::{Control, Halt};
use crate::pattern::Pattern;
use crate::universe::Universe;
use crate::world::World;

#[derive(Clone, Debug)]
pub struct Scene {
    pub world: World,
    /// The generations just before this one, the latest first.
    pub past: Vec<Pattern>,
    /// The cells that were put in or taken out in this generation by anything but the rule.
    pub inserted: Pattern,
    pub removed: Pattern,
}

/// What to note down while a scene advances. Each costs time, so none is on unless it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    /// How many past generations to keep.
    pub past: usize,
}

impl Scene {
    pub fn new(world: World) -> Self {
        Self { world, past: Vec::new(), inserted: Pattern::default(), removed: Pattern::default() }
    }

    /// Brings `cells` to life, or kills them. They must be on the board.
    pub fn set(&mut self, cells: &Pattern, alive: bool) {
        let before = &self.world.cells;
        if alive {
            self.inserted = self.inserted.union(&cells.without(before));
            self.world.cells = before.union(cells);
        } else {
            self.removed = self.removed.union(&before.intersection(cells));
            self.world.cells = before.without(cells);
        }
    }

    /// The scene some generations on. Only the last few are taken one at a time.
    pub fn advanced(
        &self,
        universe: &mut Universe,
        generations: u64,
        detail: Detail,
        control: &Control,
    ) -> Result<Scene, Halt> {
        universe.set(&self.world);
        self.continued(universe, generations, detail, control)
    }

    /// Like [`Scene::advanced`], for a universe that has already run on from this scene.
    pub fn continued(
        &self,
        universe: &mut Universe,
        generations: u64,
        detail: Detail,
        control: &Control,
    ) -> Result<Scene, Halt> {
        let watched = generations.min(detail.past as u64);
        universe.advance(generations - watched, control)?;
        let unbroken = universe.generation() == self.world.generation;
        let mut past = if unbroken { self.past.clone() } else { Vec::new() };
        for _ in 0..watched {
            past.insert(0, universe.world().cells.clone());
            universe.advance(1, control)?;
        }
        past.truncate(detail.past);
        Ok(Scene { past, ..Scene::new(universe.world().clone()) })
    }
}
