//! A world in motion. It picks the engine, and turns the engine's cells into a pattern only when
//! someone asks to see them.

use super::board::Board;
use super::hashlife::Octets;
use super::plane::{Plane, can_wall_in};
use super::quads::Patch;
use super::states::Blocks;
use super::stepper::StepperAlone;
use super::tiles::stepper::TileStepper;
use super::{Engine, Extent, Halt, Resources, Run};
use crate::base::budget::Budget;
use crate::base::control::Control;
use crate::base::geom::LIMIT;
use crate::base::rng::Purpose;
use crate::model::pattern::{Pattern, Soup, Tile};
use crate::model::rule::{Family, Rule};
use crate::model::topology::Topology;
use crate::model::world::World;

fn is_life(rule: &Rule) -> bool {
    rule.acts_like(&Rule::LIFE)
}

/// The best engine for the world's board and its family of rules.
fn engine_for(&World { topology, rule, .. }: &World, resources: Resources) -> Box<dyn Engine> {
    let rule = rule.plain_if_possible();
    let suits_grid = rule.is_plain()
        || (matches!(rule.family(), Family::Generations(_)) && rule.is_totalistic());
    let can_leap = topology == Topology::Plane && rule.range() == 1;
    match topology.size() {
        Some(size) if topology.is_plain_board() && suits_grid => {
            Box::new(Board::new(topology, size, &rule, resources))
        }
        _ if can_leap && is_life(&rule) => Box::new(Plane::<TileStepper, Tile>::new(resources)),
        _ if can_leap && rule.is_plain() => Box::new(Plane::<TileStepper, Octets>::new(resources)),
        _ if can_leap => Box::new(Plane::<Blocks, Patch>::new(resources.within_reach())),
        _ if can_wall_in(topology, &rule) => {
            Box::new(Plane::<Blocks, Patch>::walled_in(topology, resources.within_reach()))
        }
        _ if rule.is_plain() => {
            Box::new(StepperAlone::<TileStepper>::new(topology, resources.within_reach()))
        }
        _ => Box::new(StepperAlone::<Blocks>::new(topology, resources.within_reach())),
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
    engine: Option<Box<dyn Engine>>,
    up_to_date: UpToDate,
    pub resources: Resources,
    /// The engine halts when this is spent.
    pub budget: Budget,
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
            budget: Budget::UNLIMITED,
            inserted: Pattern::default(),
            removed: Pattern::default(),
        }
    }

    /// `world` with a soup for its cells. On a finite board the soup must be the board's size.
    pub fn with_soup(world: World, soup: &Soup, resources: Resources) -> Result<Self, Halt> {
        let mut simulator = Self::new(world, resources);
        simulator.loaded_engine().load_soup(soup)?;
        simulator.up_to_date = UpToDate::Engine;
        Ok(simulator)
    }

    /// Carries on from another world. The engine is kept if it can be, with all that it has learnt.
    pub fn set(&mut self, world: &World) {
        if self.up_to_date == UpToDate::Both && self.world.is_clone_of(world) {
            return;
        }
        let [new, old] = [world.rule, self.world.rule];
        let are_alike = new.is_plain() && old.is_plain() && is_life(&new) == is_life(&old);
        if world.topology != self.world.topology || (new != old && !are_alike) {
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
            self.world.cells = engine.pattern();
            self.up_to_date = UpToDate::Both;
        }
        &self.world
    }

    /// Of the present cells. It may take far less time than [`Simulator::world`].
    pub fn extent(&mut self) -> Extent {
        match &mut self.engine {
            Some(engine) if self.up_to_date == UpToDate::Engine => engine.extent(),
            _ => Extent::of(&self.world.cells),
        }
    }

    /// Like [`Simulator::world`], but a large board is never held twice.
    pub fn into_world(mut self) -> World {
        if self.up_to_date == UpToDate::Engine
            && let Some(engine) = self.engine
        {
            self.world.cells = engine.into_pattern();
            return self.world;
        }
        self.world().clone()
    }

    pub fn advance(&mut self, generations: u64, control: &Control) -> Result<(), Halt> {
        let target =
            self.world.generation.checked_add(generations).filter(|&target| target <= LIMIT);
        let target = target.ok_or(Halt::GenerationLimit)?;
        if self.world.topology.size().is_some() && self.world.chance.is_certain() {
            self.skip_repeats(target, control)?;
        }
        while self.world.generation < target {
            let has_bounds = self.world.chance.has_bounds();
            self.run_engine(if has_bounds { self.world.generation + 1 } else { target }, control)?;
            self.keep_within_bounds();
        }
        Ok(())
    }

    /// A finite board comes to repeat. This runs towards `target` in legs, and looks for a leg that ends
    /// as an earlier one did, by Brent's method. Every further lap can then be skipped.
    fn skip_repeats(&mut self, target: u64, control: &Control) -> Result<(), Halt> {
        /// The common periods divide these, and they are long enough for the looking to cost little. The shorter
        /// is for a board that is nearly empty.
        const LEGS: [u64; 2] = [3360, 240];
        /// Looking holds the cells three times over, so it is not done for more of them.
        const MOST_CELLS: u128 = 1 << 26;
        let mut most_cells = match (self.up_to_date, self.world.topology.size()) {
            (UpToDate::Engine, Some(size)) => size.count().into(),
            _ => self.world.cells.population(),
        };
        let cells = self.world.topology.size().map_or(0, |size| size.count());
        let leg = LEGS[usize::from(most_cells < u128::from(cells / 64))];
        let (mut kept, mut span): (Option<World>, u64) = (None, leg);
        while target - self.world.generation > 2 * leg && most_cells <= MOST_CELLS {
            self.run_engine(self.world.generation + leg, control)?;
            let now = self.world().clone();
            let lap = now.generation - kept.as_ref().map_or(0, |it| it.generation);
            if kept.as_ref().is_some_and(|it| it.cells == now.cells) {
                self.world.generation += (target - now.generation) / lap * lap;
                break;
            }
            most_cells = now.cells.population();
            if kept.is_none() || lap >= span {
                (kept, span) = (Some(now), 2 * span);
            }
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
        let World { chance, generation, .. } = self.world;
        let rule = self.world.rule.plain_if_possible();
        let mut run =
            Run { chance, generation, budget: self.budget, ..Run::new(rule, target, control) };
        let outcome = self.loaded_engine().advance(&mut run);
        self.budget = run.budget;
        if run.generation != generation {
            self.world.generation = run.generation;
            self.up_to_date = UpToDate::Engine;
            self.world.cells = Default::default();
        }
        outcome
    }

    fn loaded_engine(&mut self) -> &mut Box<dyn Engine> {
        let engine = self.engine.get_or_insert_with(|| engine_for(&self.world, self.resources));
        if self.up_to_date == UpToDate::World {
            engine.load(&self.world.cells);
            self.up_to_date = UpToDate::Both;
        }
        engine
    }
}
