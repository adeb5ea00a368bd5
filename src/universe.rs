//! A world in motion. It picks the engine, and turns the engine's cells into a pattern only when
//! someone asks to see them.

use crate::engine::grid::Grid;
use crate::engine::{Control, Halt, Resources};
use crate::geom::LIMIT;
use crate::pattern::Soup;
use crate::world::{Topology, World};

enum Engine {
    Grid(Grid),
}

/// Who holds the current cells.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    World,
    Engine,
    Both,
}

pub struct Universe {
    world: World,
    engine: Option<Engine>,
    holder: Holder,
    resources: Resources,
}

impl Universe {
    pub fn new(world: World, resources: Resources) -> Self {
        Self { world, engine: None, holder: Holder::World, resources }
    }

    /// `world` with a soup for its cells. On a finite board the soup must be the board's size.
    pub fn with_soup(world: World, soup: &Soup, resources: Resources) -> Result<Self, Halt> {
        let mut universe = Self::new(world, resources);
        let Engine::Grid(grid) = universe.loaded_engine()?;
        grid.load_soup(soup);
        universe.holder = Holder::Engine;
        Ok(universe)
    }

    /// Carries on from another world. The engine is kept if it can be, with all that it has learnt.
    pub fn set(&mut self, world: &World) {
        if self.holder == Holder::Both && self.world.is_clone_of(world) {
            return;
        }
        if world.topology != self.world.topology {
            self.engine = None;
        }
        (self.world, self.holder) = (world.clone(), Holder::World);
    }

    pub fn generation(&self) -> u64 {
        self.world.generation
    }

    pub fn world(&mut self) -> &World {
        if let (Holder::Engine, Some(engine)) = (self.holder, &self.engine) {
            self.world.cells = match engine {
                Engine::Grid(grid) => grid.pattern(),
            };
            self.holder = Holder::Both;
        }
        &self.world
    }

    /// Like [`Universe::world`], but a large board is never held twice.
    pub fn into_world(mut self) -> World {
        if self.holder == Holder::Engine
            && let Some(Engine::Grid(grid)) = self.engine
        {
            self.world.cells = grid.into_pattern();
            return self.world;
        }
        self.world().clone()
    }

    pub fn advance(&mut self, generations: u64, control: &Control) -> Result<(), Halt> {
        let target =
            self.world.generation.checked_add(generations).filter(|&target| target <= LIMIT);
        let target = target.ok_or(Halt::GenerationLimit)?;
        if generations == 0 {
            return Ok(());
        }
        let (rule, mut generation) = (self.world.rule, self.world.generation);
        let outcome = match self.loaded_engine()? {
            Engine::Grid(grid) => grid.advance(rule, &mut generation, target, control),
        };
        if generation != self.world.generation {
            (self.world.generation, self.holder) = (generation, Holder::Engine);
            self.world.cells = Default::default();
        }
        outcome
    }

    fn loaded_engine(&mut self) -> Result<&mut Engine, Halt> {
        let engine = match (&mut self.engine, self.world.topology) {
            (Some(engine), _) => engine,
            (none, Topology::Torus(size)) => {
                none.insert(Engine::Grid(Grid::new(size, true, self.resources)?))
            }
            (none, Topology::Bounded(size)) => {
                none.insert(Engine::Grid(Grid::new(size, false, self.resources)?))
            }
            (_, Topology::Plane) => return Err(Halt::NoRoomForBoard),
        };
        if self.holder == Holder::World {
            match engine {
                Engine::Grid(grid) => grid.load(&self.world.cells),
            }
            self.holder = Holder::Both;
        }
        Ok(engine)
    }
}
