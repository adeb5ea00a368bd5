//! A rectangle of the board, and what can be done to the cells in it.

use super::task::Task;
use super::{Session, Tool};
use crate::format::{Document, Notes};
use crate::geom::{Area, Cell};
use crate::look::View;
use crate::pattern::{Pattern, Turn};
use crate::world::{Topology, World};

#[derive(Clone, Debug)]
pub struct Selection {
    /// On a torus it may reach over the seam.
    pub area: Area,
    lifted: Option<Lifted>,
}

/// Cells that are being moved. They float, so that what they pass over is unharmed.
#[derive(Clone, Debug)]
struct Lifted {
    cells: Pattern,
    beneath: Pattern,
    /// The board that those two made. Once it has changed, they are out of date.
    board: Pattern,
}

impl Selection {
    /// Whether a cell of the board is in it.
    pub fn contains(&self, cell: Cell, topology: Topology) -> bool {
        topology.unwrappings(self.area).any(|lap| self.area.contains(cell + lap))
    }

    /// The cells inside, laid out as `area` is, and those outside.
    fn split(&self, world: &World) -> (Pattern, Pattern) {
        if let Some(lifted) =
            self.lifted.as_ref().filter(|lifted| lifted.board.is_clone_of(&world.cells))
        {
            return (lifted.cells.clone(), lifted.beneath.clone());
        }
        let parts = world
            .topology
            .unwrappings(self.area)
            .map(|lap| world.cells.moved(lap).within(self.area));
        let inside = parts.fold(Pattern::default(), |all, part| all.union(&part));
        let outside = world.cells.without(&world.topology.wrap(&inside));
        (inside, outside)
    }
}

impl Session {
    pub fn selection(&self) -> Option<&Selection> {
        match &self.tool {
            Tool::Select(selection) => selection.as_ref(),
            _ => None,
        }
    }

    /// The selected cells, alone on the plane. Without a selection, the whole world.
    pub(super) fn chosen_world(&self) -> World {
        match self.selection() {
            Some(selection) => {
                let (cells, World { rule, topology, .. }) =
                    (selection.split(self.world()).0, self.world());
                // A B0 rule cannot be run on the plane, so there the selection keeps its board.
                match rule.has_b0() {
                    true => World::new(topology.wrap(&cells), *topology, *rule),
                    false => World::new(cells, Topology::Plane, *rule),
                }
            }
            None => self.world().clone(),
        }
    }

    pub(super) fn toggle_selecting(&mut self) {
        match self.tool {
            Tool::Select(_) => self.tool = Tool::Draw,
            _ => self.select(None),
        }
    }

    pub(super) fn select(&mut self, area: Option<Area>) {
        // A rectangle cannot be drawn on a ball.
        self.settings.look.view = View::Flat;
        let area = area.and_then(|area| self.world().topology.clip(area));
        self.tool = Tool::Select(area.map(|area| Selection { area, lifted: None }));
    }

    pub(super) fn select_all(&mut self) {
        self.select(self.world().cells.bounds());
    }

    pub(super) fn move_selection(&mut self, by: Cell, begins_stroke: bool) {
        self.rearrange(begins_stroke, |cells, area| (cells.moved(by), area.moved(by)));
    }

    pub(super) fn turn_selection(&mut self, turn: Turn) {
        self.rearrange(true, |cells, area| {
            // About the middle cell, so that four turns come back to the same place.
            let turned = turn.area(area);
            let shift = area.centre() - turned.centre();
            (cells.turned(turn).moved(shift), turned.moved(shift))
        });
    }

    fn rearrange(
        &mut self,
        begins_stroke: bool,
        change: impl FnOnce(Pattern, Area) -> (Pattern, Area),
    ) {
        self.interrupt();
        let (Some(selection), topology) = (self.selection(), self.world().topology) else { return };
        let (cells, beneath) = selection.split(self.world());
        let (cells, area) = change(cells, selection.area);
        let board = topology.area();
        if area.width > board.width || area.height > board.height {
            return self.complain("the selection does not fit the board when it is turned");
        }
        // Where there is an edge, the selection stops at it.
        let room =
            Area::new(board.corner(), board.width - area.width + 1, board.height - area.height + 1);
        let corner = match topology {
            Topology::Torus(_) => area.corner(),
            _ => room.nearest(area.corner()),
        };
        let (cells, area) =
            (cells.moved(corner - area.corner()), area.moved(corner - area.corner()));
        let board = beneath.union(&topology.wrap(&cells));
        self.edit(begins_stroke, |scene| scene.world.cells = board.clone());
        self.tool =
            Tool::Select(Some(Selection { area, lifted: Some(Lifted { cells, beneath, board }) }));
    }

    pub(super) fn delete_selection(&mut self) {
        self.interrupt();
        if let Some((_, outside)) = self.selection().map(|selection| selection.split(self.world()))
        {
            self.edit(true, |scene| scene.set(&scene.world.cells.without(&outside), false));
        }
    }

    pub(super) fn copy(&mut self) {
        let (mut world, mut notes) = (self.chosen_world(), (*self.notes).clone());
        if self.selection().is_some() {
            let corner = world.cells.bounds().map(Area::corner).unwrap_or_default();
            (world.cells, notes) = (world.cells.moved(-corner), Notes::default());
        }
        self.order(Task::Copy(Box::new(Document { world, notes })));
    }

    /// Arms what was on the clipboard. An empty board takes its rule too.
    pub(super) fn take_pasted(&mut self, Document { world, notes }: Document) {
        if world.cells.is_empty() {
            return self.complain("the pattern on the clipboard has no live cells");
        }
        let fits = self.arm_with(
            None,
            notes.name.as_deref().unwrap_or("The pasted pattern"),
            &world.cells,
        );
        if !fits || world.rule == self.world().rule {
            return;
        }
        if self.world().cells.is_empty() {
            self.inform(format!("The rule is now {}, which the pattern was made for", world.rule));
            self.set_rule(world.rule);
        } else {
            self.inform(format!(
                "This pattern was made for the rule {}: Rule changes it",
                world.rule
            ));
        }
    }
}
