//! A question as cells in space and time, and the answers that it can have.

use rustc_hash::FxHashMap;

use crate::analysis::objects::cycle::Cycle;
use crate::analysis::objects::physics::Physics;
use crate::base::control::Control;
use crate::base::geom::{Area, Cell, Coord};
use crate::engine::simulator::Simulator;
use crate::engine::{Halt, Resources};
use crate::model::pattern::Pattern;
use crate::model::topology::Topology;
use crate::model::world::World;

/// The most cells that a question may have, over all its generations.
pub const MOST_CELLS: Coord = 1 << 16;
pub const MOST_GENERATIONS: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Found,
    /// It is proved that there is none within the margin or the box.
    None,
    /// It is proved that no parent exists at all.
    Orphan,
    Unknown,
}

#[derive(Debug)]
pub struct Answer {
    pub outcome: Outcome,
    /// The engine has checked it. If the outcome is unknown, it is the best so far.
    pub world: Option<World>,
    /// The margin that the outcome holds for. Without one, it holds for any.
    pub margin: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CannotAsk {
    #[error(
        "this can be asked only under a plain rule of two states with nothing left to chance, and {0} is not one"
    )]
    Rule(String),
    #[error("this can be asked only on the plane, a torus or a bounded board, and not on {0}")]
    Board(String),
    #[error(
        "the question is too large: its width times its height times its generations is over the limit of {MOST_CELLS}"
    )]
    TooLarge,
    #[error("the generations or the period must be from 1 to {MOST_GENERATIONS}")]
    Generations,
    #[error("under this rule empty space flashes, so every period is even")]
    OddPeriod,
    #[error("there are no live cells to complete")]
    Empty,
    #[error("{0}")]
    Symmetry(&'static str),
    #[error("the solver's answer failed its check, which is a fault in this program")]
    FailedCheck,
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// A generation of the puzzle, and a cell of the board.
pub type Place = (usize, Cell);
/// The states of some open places.
pub type Filling = FxHashMap<Place, bool>;

#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Known(bool),
    /// Places that must be alike, by symmetry or by the period, all name the same one.
    Open(Place),
}

pub struct Puzzle<'a> {
    /// It gives the rule, the board and the first generation's number.
    pub world: &'a World,
    pub steps: usize,
    /// For each step, the cells whose next state must follow from the rule. They may reach over a seam.
    pub checked: Vec<Area>,
    /// What is at each cell of the board, from generation 0 up to and including `steps`.
    pub slot: Box<dyn Fn(usize, Cell) -> Slot + 'a>,
    /// If the answer must repeat, it must do so in just this way and no sooner.
    pub cycle: Option<Cycle>,
}

/// Refuses what no puzzle can stand for.
pub fn check(world: &World, area: Area, generations: u64) -> Result<(), CannotAsk> {
    match world.topology {
        _ if !world.rule.is_plain() || !world.chance.is_certain() => {
            Err(CannotAsk::Rule(world.rule.short_name()))
        }
        _ if !(1..=MOST_GENERATIONS).contains(&generations) => Err(CannotAsk::Generations),
        _ if area.width.saturating_mul(area.height) > MOST_CELLS / Coord::from(generations) => {
            Err(CannotAsk::TooLarge)
        }
        Topology::Plane | Topology::Torus(_) | Topology::Bounded(_) => Ok(()),
        other => Err(CannotAsk::Board(other.in_words())),
    }
}

pub fn cells_in(area: Area) -> impl Iterator<Item = Cell> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| Cell::new(x, y)))
}

/// The primes that divide `number`.
pub fn prime_factors(number: usize) -> impl Iterator<Item = usize> + Clone {
    (2..=number)
        .filter(move |&prime| number.is_multiple_of(prime) && (2..prime).all(|it| prime % it != 0))
}

impl Puzzle<'_> {
    /// `cell` may be across a seam, or beyond a wall.
    pub fn at(&self, generation: usize, cell: Cell) -> Slot {
        self.world
            .topology
            .locate(cell)
            .map_or(Slot::Known(false), |cell| (self.slot)(generation, cell))
    }

    /// The generations and the shift of each shorter cycle that would give its own too.
    pub fn shorter_cycles(&self) -> Vec<(usize, Cell)> {
        let Cell { x, y } = self.cycle.unwrap_or(Cycle::STILL).shift;
        let primes = prime_factors(self.steps)
            .filter(|&prime| x % prime as Coord == 0 && y % prime as Coord == 0);
        let shorter = primes
            .map(|prime| (self.steps / prime, Cell::new(x / prime as Coord, y / prime as Coord)));
        shorter
            .filter(|&(sooner, _)| sooner.is_multiple_of(Physics::of(self.world).beat as usize))
            .collect()
    }

    /// All the cells that are checked at any step.
    pub fn area(&self) -> Area {
        self.checked.iter().copied().fold(self.checked[0], Area::joined)
    }

    /// The first generation, as `filling` has it.
    pub fn first_world(&self, filling: &Filling) -> World {
        let is_alive = |&cell: &Cell| match self.at(0, cell) {
            Slot::Known(is_alive) => is_alive,
            Slot::Open(place) => filling.get(&place) == Some(&true),
        };
        let cells = cells_in(self.area())
            .filter(is_alive)
            .filter_map(|cell| self.world.topology.locate(cell));
        World { cells: cells.collect(), ..self.world.clone() }
    }

    /// The same, once the engine has shown that it becomes `target`, or with none, that it has its cycle.
    pub fn checked_world(
        &self,
        filling: &Filling,
        target: Option<&Pattern>,
    ) -> Result<World, CannotAsk> {
        let first = self.first_world(filling);
        let mut simulator = Simulator::new(first.clone(), Resources::default());
        simulator.advance(self.steps as u64, &Control::default())?;
        let moved = first.cells.moved(self.cycle.unwrap_or(Cycle::STILL).shift);
        (simulator.world().cells == *target.unwrap_or(&moved))
            .then_some(first)
            .ok_or(CannotAsk::FailedCheck)
    }
}
