//! A world in motion. It picks the engine, and turns the engine's cells into a pattern only when
//! someone asks to see them.

use super::board::Board;
use super::plane::Plane;
use super::seamed::Seamed;
use super::states::States;
use super::{Halt, Resources};
use crate::base::control::Control;
use crate::base::geom::LIMIT;
use crate::base::rng::Purpose;
use crate::model::pattern::{Pattern, Soup};
use crate::model::rule::Family;
use crate::model::topology::Topology;
use crate::model::world::World;

enum Engine {
    Board(Box<Board>),
    Plane(Box<Plane>),
    Seamed(Box<Seamed>),
    States(Box<States>),
}

impl Engine {
    fn new(&World { topology, rule, .. }: &World, resources: Resources) -> Self {
        let suits_grid = rule.is_plain()
            || (matches!(rule.family(), Family::Generations(_)) && rule.is_totalistic());
        match topology.size() {
            Some(size) if topology.is_plain_board() && suits_grid => {
                Engine::Board(Board::new(topology, size, &rule, resources).into())
            }
            _ if !rule.is_plain() => {
                Engine::States(States::new(topology, rule, resources.within_reach()).into())
            }
            _ if topology == Topology::Plane => Engine::Plane(Plane::new(resources).into()),
            _ => Engine::Seamed(Seamed::new(topology, resources.within_reach()).into()),
        }
    }

    fn load(&mut self, cells: &Pattern) {
        match self {
            Engine::Board(board) => board.load(cells),
            Engine::Plane(plane) => plane.load(cells),
            Engine::Seamed(board) => board.load(cells),
            Engine::States(board) => board.load(cells),
        }
    }
}

/// Which of the two has the present cells.
#[derive(Clone, Copy, PartialEq)]
enum UpToDate {
    World,
    Engine,
    Both,
}

pub struct Simulator {
    world: World,
    engine: Option<Engine>,
    up_to_date: UpToDate,
    pub resources: Resources,
    /// How many more units of work may be done before the engine halts. A plain finite board is free.
    pub work_left: u64,
    /// The cells that the population bounds put in and took out after the last generation.
    pub inserted: Pattern,
    pub removed: Pattern,
}

impl Simulator {
    pub fn new(world: World, resources: Resources) -> Self {
        Self {
            world,
            engine: None,
            up_to_date: UpToDate::World,
            resources,
            work_left: u64::MAX,
            inserted: Pattern::default(),
            removed: Pattern::default(),
        }
    }

    /// `world` with a soup for its cells. On a finite board the soup must be the board's size.
    pub fn with_soup(world: World, soup: &Soup, resources: Resources) -> Result<Self, Halt> {
        let mut simulator = Self::new(world, resources);
        match simulator.loaded_engine() {
            Engine::Board(board) => board.load_soup(soup)?,
            // A pattern takes under two bits a cell.
            _ if !super::memory::can_spare((soup.size.count() / 4) as usize) => {
                return Err(Halt::NoRoomForBoard);
            }
            engine => engine.load(&soup.pattern()),
        }
        simulator.up_to_date = UpToDate::Engine;
        Ok(simulator)
    }

    /// Carries on from another world. The engine is kept if it can be, with all that it has learnt.
    pub fn set(&mut self, world: &World) {
        if self.up_to_date == UpToDate::Both && self.world.is_clone_of(world) {
            return;
        }
        let are_plain = world.rule.is_plain() && self.world.rule.is_plain();
        if world.topology != self.world.topology || (world.rule != self.world.rule && !are_plain) {
            self.engine = None;
        }
        self.world = world.clone();
        self.up_to_date = UpToDate::World;
    }

    pub fn generation(&self) -> u64 {
        self.world.generation
    }

    pub fn world(&mut self) -> &World {
        if let (UpToDate::Engine, Some(engine)) = (self.up_to_date, &mut self.engine) {
            self.world.cells = match engine {
                Engine::Board(board) => board.pattern(),
                Engine::Plane(plane) => plane.pattern(),
                Engine::Seamed(board) => board.pattern(),
                Engine::States(board) => board.pattern(),
            };
            self.up_to_date = UpToDate::Both;
        }
        &self.world
    }

    /// Like [`Simulator::world`], but a large board is never held twice.
    pub fn into_world(mut self) -> World {
        if self.up_to_date == UpToDate::Engine
            && let Some(Engine::Board(board)) = self.engine
        {
            self.world.cells = board.into_pattern();
            return self.world;
        }
        self.world().clone()
    }

    pub fn advance(&mut self, generations: u64, control: &Control) -> Result<(), Halt> {
        let target =
            self.world.generation.checked_add(generations).filter(|&target| target <= LIMIT);
        let target = target.ok_or(Halt::GenerationLimit)?;
        while self.world.generation < target {
            let has_bounds = self.world.chance.has_bounds();
            self.run_engine(if has_bounds { self.world.generation + 1 } else { target }, control)?;
            self.keep_within_bounds();
        }
        Ok(())
    }

    fn keep_within_bounds(&mut self) {
        (self.inserted, self.removed) = Default::default();
        if !self.world.chance.has_bounds() {
            return;
        }
        let World { cells, topology, chance, generation, .. } = self.world().clone();
        let (area, seed) = (topology.area(), chance.seed.branch(Purpose::Bounds, generation));
        let allowed = chance.populations((area.width * area.height) as u128);
        if !allowed.contains(&cells.population()) {
            self.inserted = cells.shortfall(area, *allowed.start(), seed);
            self.removed = cells.surplus(area, *allowed.end(), seed);
            self.world.cells = cells.union(&self.inserted).without(&self.removed);
            self.up_to_date = UpToDate::World;
        }
    }

    fn run_engine(&mut self, target: u64, control: &Control) -> Result<(), Halt> {
        let World { rule, chance, mut generation, .. } = self.world;
        let mut work_left = self.work_left;
        let outcome = match self.loaded_engine() {
            Engine::Board(board) => board.advance(rule, &chance, &mut generation, target, control),
            Engine::Plane(plane) => {
                plane.advance(rule, &mut generation, target, &mut work_left, control)
            }
            Engine::Seamed(board) => {
                board.advance(rule, &mut generation, target, &mut work_left, control)
            }
            Engine::States(board) => {
                board.advance(&mut generation, target, &mut work_left, control)
            }
        };
        self.work_left = work_left;
        if generation != self.world.generation {
            self.world.generation = generation;
            self.up_to_date = UpToDate::Engine;
            self.world.cells = Default::default();
        }
        outcome
    }

    fn loaded_engine(&mut self) -> &mut Engine {
        let engine = self.engine.get_or_insert_with(|| Engine::new(&self.world, self.resources));
        if self.up_to_date == UpToDate::World {
            engine.load(&self.world.cells);
            self.up_to_date = UpToDate::Both;
        }
        engine
    }
}
