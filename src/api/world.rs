//! A world that other programs can make, run and look at.

use std::fmt;
use std::io::Write;
use std::sync::Mutex;

use super::{Error, Identity};
use crate::analysis::identify::identify;
use crate::analysis::{Analyst, default_limit};
use crate::base::control::Control;
use crate::base::geom::Cell;
use crate::base::lock::locked;
use crate::base::text::excerpt;
use crate::engine::Resources;
use crate::engine::simulator::Simulator;
use crate::format::{self, Document, Notes, ReadOptions};
use crate::library;
use crate::model::pattern::Pattern;
use crate::model::topology::{RuleOnBoard, Topology};
use crate::model::world::World as Snapshot;

/// Some cells on a board, under a rule, at one generation.
///
/// A cell has an `x` that grows to the right, a `y` that grows downward, and a state, of which 0 is
/// dead. A finite board's top left cell is (0, 0). On the plane, coordinates go to 2^62 either way.
///
/// Cloning takes no time, however many cells there are.
pub struct World {
    /// The engine builds its cells only when they are looked at. That changes it, so methods that
    /// take `&self` need a lock.
    simulator: Mutex<Simulator>,
    notes: Notes,
}

/// The smallest rectangle that holds every cell which is not dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The least `x` of any such cell.
    pub left: i64,
    /// The least `y`.
    pub top: i64,
    /// The greatest `x`.
    pub right: i64,
    /// The greatest `y`.
    pub bottom: i64,
}

/// The kinds of file that a world can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`, which is what most people share.
    Rle,
    /// Golly's macrocell, `.mc`, which stores what repeats only once.
    Macrocell,
    /// A drawing in dots and Os, `.cells`, which holds only the live cells.
    Plaintext,
}

impl World {
    /// An empty world under a rule in any of Golly's notations, or by its name: `B3/S23`, `345/2/4`
    /// or `HighLife`. It is on the endless plane, unless a suffix such as `:T100,80` gives a board.
    pub fn new(rule: &str) -> Result<Self, Error> {
        let RuleOnBoard { rule, topology } = rule.parse().map_err(Error::of)?;
        let world = Snapshot::new(Pattern::default(), topology.unwrap_or(Topology::Plane), rule);
        Self::checked(Document { world, notes: Notes::default() })
    }

    /// Reads the bytes of a pattern file, in any format that the program opens. A rule file is
    /// found only if it is inside them. See [`World::warnings`] for what had to be guessed.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let options =
            ReadOptions { memory: Some(Resources::default().memory), ..ReadOptions::default() };
        Self::checked(format::read(bytes, options).map_err(Error::of)?)
    }

    /// One of the classic patterns, by the name that `life patterns` lists, such as `glider-gun`.
    pub fn from_library(name: &str) -> Result<Self, Error> {
        let missing = || Error(format!("the library has no pattern called '{}'", excerpt(name)));
        Self::checked(library::find(name).ok_or_else(missing)?.document.clone())
    }

    fn checked(document: Document) -> Result<Self, Error> {
        document.world.check().map_err(Error::of)?;
        Ok(Self::holding(document))
    }

    fn holding(Document { world, notes }: Document) -> Self {
        Self { simulator: Simulator::new(world, Resources::default()).into(), notes }
    }

    fn snapshot(&self) -> Snapshot {
        locked(&self.simulator).world().clone()
    }

    /// What the reader of its file could not be sure of. For most files there is nothing.
    pub fn warnings(&self) -> Vec<String> {
        self.notes.warnings.iter().map(ToString::to_string).collect()
    }

    /// Runs on by so many generations. One long step is far faster than many short ones.
    ///
    /// It fails past generation or coordinate 2^62, or if the plane needs over 2 GiB of memory. The
    /// world is then at some whole generation on the way.
    pub fn step(&mut self, generations: u64) -> Result<(), Error> {
        locked(&self.simulator).advance(generations, &Control::default()).map_err(Error::of)
    }

    /// How many generations it has run, counting those before it was saved.
    pub fn generation(&self) -> u64 {
        locked(&self.simulator).generation()
    }

    /// The rule, with the board's suffix if it has one, as [`World::new`] takes it.
    pub fn rule(&self) -> String {
        let Snapshot { rule, topology, .. } = self.snapshot();
        RuleOnBoard { rule, topology: Some(topology) }.to_string()
    }

    /// How many cells are not dead. The marks that History leaves on dead cells do not count.
    pub fn population(&self) -> u128 {
        self.snapshot().population()
    }

    /// `None` if every cell is in state 0.
    pub fn bounds(&self) -> Option<Bounds> {
        let area = self.snapshot().cells.bounds()?;
        let [left, top, right, bottom] =
            [area.x, area.y, area.right() - 1, area.bottom() - 1].map(|at| at as i64);
        Some(Bounds { left, top, right, bottom })
    }

    /// The state of one cell. Beyond a joined edge it is the cell that lies there, and beyond a wall 0.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        self.snapshot().state_at(Cell::new(x.into(), y.into()))
    }

    /// Changes one cell. It fails beyond a wall, or if the rule has no such state.
    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<(), Error> {
        let mut world = self.snapshot();
        world.rule.check_state(state.into()).map_err(Error::of)?;
        let place = world.topology.locate(Cell::new(x.into(), y.into()));
        let cell = Pattern::from_iter([
            place.ok_or_else(|| Error(format!("the cell {x},{y} is off the board")))?
        ]);
        world.cells = match state {
            0 => world.cells.without(&cell),
            _ => world.cells.union(&cell.in_state(state)),
        };
        locked(&self.simulator).set(&world);
        Ok(())
    }

    /// The `x`, `y` and state of every cell that is not in state 0, in no particular order. They are
    /// found as they are asked for, so a world of any size will do.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, u8)> + use<> {
        self.snapshot()
            .cells
            .into_states()
            .map(|(cell, state)| (cell.x as i64, cell.y as i64, state))
    }

    /// Finds out what the pattern is, as `life identify` does. That takes a few seconds at most.
    pub fn identify(&self) -> Result<Identity, Error> {
        let (world, mut analyst) =
            (self.snapshot(), Analyst::new(Resources::default(), &Control::default()));
        identify(&mut analyst, &world, default_limit(world.topology))
            .map(Identity::of)
            .map_err(Error::of)
    }

    /// Writes it as a file, with the name and the comments that it was read with. Returns a warning
    /// if the format could not hold all of it, or if Golly would read it otherwise.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<Option<String>, Error> {
        let format = format::Format::from(match format {
            Format::Rle => format::Kind::Rle,
            Format::Macrocell => format::Kind::Macrocell,
            Format::Plaintext => format::Kind::Plaintext,
        });
        let document = Document { world: self.snapshot(), notes: self.notes.clone() };
        format.write(&document, &mut out).map_err(Error::of)?;
        Ok(format.warning(&document).map(|losses| losses.to_string()))
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self::holding(Document { world: self.snapshot(), notes: self.notes.clone() })
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("World")
            .field("rule", &self.rule())
            .field("generation", &self.generation())
            .field("population", &self.population())
            .finish()
    }
}
