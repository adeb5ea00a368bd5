//! The whole state of a game at one generation, as a plain value that is free to clone.

use super::chance::Chance;
use super::pattern::{Pattern, State};
use super::rule::{BOUNDARY, Block, NoSuchState, Rule};
use super::topology::Topology;
use crate::base::geom::Cell;
use crate::base::text::excerpt;

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// The cells, all inside `topology.area()`. On an endless board under a B0 rule, where empty
    /// space comes alive, these are the cells that differ from that background.
    pub cells: Pattern,
    pub topology: Topology,
    pub rule: Rule,
    /// lifecv's random additions to the rule. Only a plain torus or a bounded board may have any.
    pub chance: Chance,
    pub generation: u64,
}

impl World {
    pub fn new(cells: Pattern, topology: Topology, rule: Rule) -> Self {
        Self { cells, topology, rule, chance: Chance::default(), generation: 0 }
    }

    /// Whether one is a clone of the other. Unlike `==` this takes no time.
    pub fn is_clone_of(&self, other: &World) -> bool {
        let rest = |world: &World| (world.topology, world.rule, world.chance, world.generation);
        self.cells.is_clone_of(&other.cells) && rest(self) == rest(other)
    }

    /// The state of `cell`, or of the cell that it stands for across a seam.
    pub fn state_at(&self, cell: Cell) -> State {
        self.topology.locate(cell).map_or(0, |it| self.cells.state_at(it))
    }

    /// Which of `cell` and its neighbours are alive.
    pub fn block_at(&self, cell: Cell) -> Block {
        Block::from_fn(|offset| self.rule.is_alive(self.state_at(cell + offset)))
    }

    /// The cells that the population counts: all that are not dead. Under History and Super this
    /// leaves out dead cells that only carry a mark.
    pub fn living(&self) -> Pattern {
        self.rule.without_marks().adopt(&self.cells, &self.rule)
    }

    pub fn population(&self) -> u128 {
        if self.rule.has_marks() { self.cells.odd_population() } else { self.cells.population() }
    }

    /// The same cells under another rule.
    pub fn under(self, rule: Rule) -> Result<World, NoSuchState> {
        let cells = rule.adopt(&self.cells, &self.rule);
        if rule.states() < self.rule.states() {
            rule.check_states(&cells)?;
        }
        Ok(World { cells, rule, ..self })
    }

    /// The same world under the plain rule, without the marks of History or Super. A world that has
    /// boundary cells is returned unchanged, because those affect what lives.
    pub fn unmarked(&self) -> World {
        if !self.rule.has_marks() || self.cells.state_counts().contains_key(&BOUNDARY) {
            return self.clone();
        }
        World { cells: self.living(), rule: self.rule.without_marks(), ..self.clone() }
    }

    /// The rule that takes `cells` on from `generation`. It differs from `rule` only under B0 on
    /// an endless board, where `cells` are those that differ from the background.
    pub fn rule_at(&self, generation: u64) -> Rule {
        if self.topology.size().is_some() {
            self.rule
        } else {
            self.rule.against_background(generation)
        }
    }

    /// Refuses combinations of rule, board and chance that cannot be run.
    pub fn check(&self) -> Result<(), Unrunnable> {
        if !self.chance.is_certain() && !self.topology.is_plain_board() {
            return Err(Unrunnable::ChanceOnBoard(self.topology));
        }
        let name = || excerpt(&self.rule.to_string());
        if self.chance.has_rates() && !self.rule.is_totalistic() {
            return Err(Unrunnable::RatesWithRule(name()));
        }
        if self.rule.is_plain() {
            return Ok(());
        }
        if !self.chance.is_certain() {
            return Err(Unrunnable::ChanceWithStates(name()));
        }
        let is_endless = self.topology.size().is_none();
        if self.rule.has_b0() && is_endless && !self.rule.can_run_on_a_live_background() {
            return Err(Unrunnable::EndlessBirths(name()));
        }
        let least = 2 * self.rule.range();
        if least > 2 && self.topology.sides().into_iter().flatten().any(|side| side < least) {
            return Err(Unrunnable::NarrowBoard(name(), least));
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unrunnable {
    #[error("rates and bounds of chance need a finite board with no twist or shift, and this is {}", .0.in_words())]
    ChanceOnBoard(Topology),
    #[error(
        "rates of chance go by how many of eight neighbours are alive, and the rule {0} does not"
    )]
    RatesWithRule(String),
    #[error("rates and bounds of chance need a plain rule of two states, and {0} is not one")]
    ChanceWithStates(String),
    #[error("under the rule {0} empty space comes alive, so it needs a finite board")]
    EndlessBirths(String),
    #[error(
        "the rule {0} needs a board that is at least {1} cells each way, which is twice its range"
    )]
    NarrowBoard(String, u32),
}
