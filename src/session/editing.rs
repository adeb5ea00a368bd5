//! Changing the cells by hand.

use super::Session;
use super::selection::Selection;
use super::undo::Change;
use crate::geom::{Cell, Size};
use crate::library;
use crate::pattern::{Pattern, Soup, Turn};
use crate::rng::{Purpose, Seed};
use crate::scene::Scene;
use crate::world::World;

/// What a click on the board does.
#[derive(Clone, Debug)]
pub enum Tool {
    Draw,
    Armed(Armed),
    /// A drag draws a rectangle, or moves the one that there is.
    Select(Option<Selection>),
}

/// A pattern that follows the pointer until it is dropped.
#[derive(Clone, Debug)]
pub struct Armed {
    /// Its id, if it is from the library.
    pub id: Option<&'static str>,
    pub name: String,
    /// Centred on (0, 0).
    cells: Pattern,
}

impl Session {
    /// The armed pattern as it would land if it were dropped on `cell`.
    pub fn ghost(&self, cell: Cell) -> Pattern {
        match &self.tool {
            Tool::Armed(armed) => self.world().topology.wrap(&armed.cells.moved(cell)),
            _ => Pattern::default(),
        }
    }

    /// Every change to the world that is not a step goes through here, and can be undone. Returns
    /// whether anything changed.
    pub(super) fn record(&mut self, begins_stroke: bool, change: impl FnOnce(&mut Scene)) -> bool {
        self.interrupt();
        self.undo.stroke_is_recorded &= !begins_stroke;
        let before = self.snapshot();
        change(&mut self.scene);
        let world = &self.scene.world;
        if *world == before.world {
            return false;
        }
        let (old, new) = (before.world.cells.population(), world.cells.population());
        self.edited[usize::from(new < old)] += new.abs_diff(old);
        if world.generation == before.world.generation {
            self.checkpoints.branch(world)
        } else {
            self.checkpoints.restart(world)
        }
        if !std::mem::replace(&mut self.undo.stroke_is_recorded, true) {
            self.undo.record(before, world);
        }
        // What runs on from an edit that was made on the move belongs to the edit's step.
        self.undo.open = Some(if self.settings.running { Change::Run } else { Change::Stroke });
        self.follow_topology();
        true
    }

    /// A change that is the user's own work, and so must not be lost.
    pub(super) fn edit(&mut self, begins_stroke: bool, change: impl FnOnce(&mut Scene)) {
        if self.record(begins_stroke, change) {
            self.keep_for_recovery();
            if !self.start_is_saved && self.world().generation <= self.start.generation {
                self.start = self.world().clone();
            }
        }
    }

    /// Begins afresh with these cells, at generation 0.
    fn restart_with(&mut self, cells: Pattern) {
        self.edit(true, |scene| {
            *scene = Scene::new(World { cells, generation: 0, ..scene.world.clone() })
        });
        (self.notes, self.browser.current) = Default::default();
    }

    pub(super) fn clear(&mut self) {
        self.stop();
        self.restart_with(Pattern::default());
    }

    pub(super) fn fill_at_random(&mut self) {
        let area = self.working_area();
        let size = Size::new(area.width as u32, area.height as u32);
        let soup = Soup { size, density: self.settings.start.density, seed: self.fresh_seed() };
        let outside = self.world().cells.without(&Pattern::solid(area));
        self.restart_with(soup.pattern().moved(area.corner()).union(&outside));
    }

    /// Towards the bound that `m` gave, or without one, towards the starting density.
    pub(super) fn adjust_population(&mut self, upward: bool) {
        let (area, chance, seed) = (self.working_area(), self.world().chance, self.fresh_seed());
        let count = (area.width * area.height) as u128;
        let (allowed, usual) = (
            chance.populations(count),
            (count as f64 * self.settings.start.density).round() as u128,
        );
        self.edit(true, |scene| {
            let chosen = match upward {
                true => scene.world.cells.shortfall(
                    area,
                    chance.most.map_or(usual, |_| *allowed.end()),
                    seed,
                ),
                false => scene.world.cells.surplus(
                    area,
                    chance.least.map_or(usual, |_| *allowed.start()),
                    seed,
                ),
            };
            scene.set(&chosen, upward);
        });
    }

    fn fresh_seed(&mut self) -> Seed {
        self.draws += 1;
        self.settings.seed.branch(Purpose::Edit, self.draws)
    }

    pub(super) fn paint(&mut self, cells: &Pattern, alive: bool, begins_stroke: bool) {
        let cells = self.world().topology.wrap(cells);
        self.edit(begins_stroke, |scene| scene.set(&cells, alive));
    }

    pub(super) fn arm(&mut self, id: &'static str) {
        if self.is_on(&super::Command::Arm(id)) && self.panel.is_none() {
            self.tool = Tool::Draw;
        } else if let Some(entry) = library::get(id) {
            self.arm_with(Some(id), entry.name(), &entry.document.world.cells);
        }
    }

    /// Returns whether the pattern fits the board.
    pub(super) fn arm_with(
        &mut self,
        id: Option<&'static str>,
        name: &str,
        cells: &Pattern,
    ) -> bool {
        if let Err(cause) = self.world().topology.check_fit(cells) {
            self.complain(format!("{cause}. Under Rule, you can change to the plane"));
            return false;
        }
        let armed = Armed { id, name: name.into(), cells: cells.centred_on(Cell::default()) };
        (self.tool, self.panel) = (Tool::Armed(armed), None);
        true
    }

    pub(super) fn drop_armed(&mut self, cell: Cell) {
        let Tool::Armed(armed) = &self.tool else { return };
        let ghost = self.ghost(cell);
        if ghost.population() < armed.cells.population() {
            return self
                .complain("the pattern does not fit there: part of it would be off the board");
        }
        self.paint(&ghost, true, true);
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        if let Tool::Armed(armed) = self.tool.clone() {
            self.arm_with(armed.id, &armed.name, &armed.cells.turned(turn));
        } else {
            self.turn_selection(turn);
        }
    }

    pub(super) fn remember(&mut self) {
        self.interrupt();
        (self.start, self.start_is_saved) = (self.world().clone(), true);
        self.inform("State saved in memory: Reset or r brings it back");
    }

    pub(super) fn reset(&mut self) {
        if !self.settings.running {
            self.stop();
        }
        let start = self.start.clone();
        self.record(true, |scene| *scene = Scene::new(start));
    }
}
