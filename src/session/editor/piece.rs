//! Cells that are off the board, in hand or lifted with a selection, and how they go back on it.

use crate::analysis::Analyst;
use crate::analysis::identify::quick_cycle;
use crate::engine::Halt;
use crate::model::pattern::{Pattern, Turn};
use crate::model::rule::{NoSuchState, Rule};
use crate::model::symmetry::{TooLargeToTurn, turned};
use crate::model::topology::Topology;
use crate::model::world::World;

#[derive(Clone, Debug)]
pub struct Piece {
    pub cells: Pattern,
    /// The generations that it has been advanced by itself, and what it was before them.
    age: u64,
    first: Pattern,
}

#[derive(Debug, thiserror::Error)]
pub enum CannotMove {
    #[error("under B0, no part of a pattern can advance by itself")]
    B0,
    #[error(
        "only a lone spaceship or oscillator can go further back. For anything else, use Find a parent"
    )]
    NoPast,
    #[error(transparent)]
    State(#[from] NoSuchState),
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error(transparent)]
    Turn(#[from] TooLargeToTurn),
}

impl Piece {
    pub fn new(cells: Pattern) -> Self {
        Self { first: cells.clone(), cells, age: 0 }
    }

    /// Moved, turned or otherwise changed.
    pub fn map(&self, change: impl Fn(&Pattern) -> Pattern) -> Piece {
        let cells = change(&self.cells);
        Piece {
            first: if self.age == 0 { cells.clone() } else { change(&self.first) },
            cells,
            age: self.age,
        }
    }

    /// Turned about the cell (0, 0), on the grid that `rule` has.
    pub fn turned(&self, turn: Turn, rule: &Rule) -> Result<Piece, TooLargeToTurn> {
        let cells = turned(&self.cells, turn, rule)?;
        let first = if self.age == 0 { cells.clone() } else { turned(&self.first, turn, rule)? };
        Ok(Piece { cells, first, age: self.age })
    }

    /// One generation older, as it would be alone on the plane, or else one younger.
    pub fn aged(
        &self,
        is_onward: bool,
        rule: Rule,
        analyst: &mut Analyst,
    ) -> Result<Piece, CannotMove> {
        if rule.has_b0() {
            return Err(CannotMove::B0);
        }
        if !is_onward && self.age == 0 {
            return self.before_first(rule, analyst);
        }
        let age = if is_onward { self.age + 1 } else { self.age.saturating_sub(1) };
        let (from, generations) = if is_onward { (&self.cells, 1) } else { (&self.first, age) };
        rule.check_states(from)?;
        let alone = World::new(from.clone(), Topology::Plane, rule);
        Ok(Piece {
            cells: analyst.advanced(&alone, generations)?.cells,
            age,
            first: self.first.clone(),
        })
    }

    /// What repeats has its own last phase for a parent, a little way back along its course.
    fn before_first(&self, rule: Rule, analyst: &mut Analyst) -> Result<Piece, CannotMove> {
        rule.check_states(&self.cells)?;
        let alone = World::new(self.cells.clone(), Topology::Plane, rule);
        let cycle = quick_cycle(analyst, &alone, 1024, false)?.ok_or(CannotMove::NoPast)?;
        Ok(Piece::new(analyst.advanced(&alone, cycle.period - 1)?.cells.moved(-cycle.shift)))
    }
}

/// What a dropped pattern does to the cells that are there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Or,
    Xor,
    Copy,
}

impl Blend {
    /// The board's cells that go when `cells` are dropped, and those that then come.
    pub fn changes(self, cells: &Pattern, world: &World) -> [Pattern; 2] {
        let landed = world.topology.wrap(cells);
        match (self, cells.bounds()) {
            (Blend::Xor, _) => [world.cells.intersection(&landed), landed.without(&world.cells)],
            (Blend::Copy, Some(bounds)) => {
                [world.topology.wrap(&Pattern::solid(bounds)).without(&landed), landed]
            }
            _ => [Pattern::default(), landed],
        }
    }
}
