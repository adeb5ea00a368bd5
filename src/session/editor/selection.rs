//! A rectangle of the board, and what can be done to the cells in it.

use super::piece::{CannotMove, Piece};
use crate::analysis::Analyst;
use crate::analysis::in_view::object_at;
use crate::base::geom::{Area, Cell};
use crate::model::pattern::{Pattern, Turn};
use crate::model::rule::Neighbourhood;
use crate::model::topology::Topology;
use crate::model::world::World;

#[derive(Clone, Debug)]
pub struct Selection {
    /// It may reach over a seam.
    pub area: Area,
    lifted: Option<Box<Lifted>>,
}

/// Cells that are being moved. They float, so that what they pass over is unharmed.
#[derive(Clone, Debug)]
struct Lifted {
    piece: Piece,
    beneath: Pattern,
    /// The board that those two made. Once it has changed, they are out of date.
    board: Pattern,
}

impl Selection {
    pub fn new(area: Area) -> Self {
        Self { area, lifted: None }
    }

    /// Just the object at `cell`, or next to it, whatever else is within its bounds.
    pub fn of_object(cell: Cell, world: &World, analyst: &mut Analyst) -> Option<Selection> {
        let cells = object_at(analyst, world, cell).ok()?;
        let area = cells.bounds().filter(|&area| world.topology.clip(area) == Some(area))?;
        let beneath = world.cells.without(&world.topology.wrap(&cells));
        let lifted = Lifted { piece: Piece::new(cells), beneath, board: world.cells.clone() };
        Some(Selection { area, lifted: Some(lifted.into()) })
    }

    /// No larger than its cells.
    pub fn shrunk(self, world: &World) -> Selection {
        Selection { area: self.split(world).0.bounds().unwrap_or(self.area), ..self }
    }

    fn lifted(&self, world: &World) -> Option<&Lifted> {
        self.lifted.as_deref().filter(|lifted| lifted.board.is_clone_of(&world.cells))
    }

    /// Whether a cell of the board is in it.
    pub fn contains(&self, cell: Cell, topology: Topology) -> bool {
        topology.charts(self.area).iter().any(|chart| chart.area_on_board(self.area).contains(cell))
    }

    /// The cells inside, laid out as `area` is, and those outside.
    pub fn split(&self, world: &World) -> (Pattern, Pattern) {
        if let Some(lifted) = self.lifted(world) {
            return (lifted.piece.cells.clone(), lifted.beneath.clone());
        }
        let inside = world.topology.unwrap(&world.cells, self.area);
        let outside = world.cells.without(&world.topology.wrap(&inside));
        (inside, outside)
    }

    /// The selected cells, alone on the plane.
    pub fn alone(&self, world: &World) -> World {
        let cells = self.split(world).0;
        // On the plane, B0 would give a finite board's true cells another meaning.
        let keeps_board = world.rule.has_b0() && world.topology.size().is_some();
        let generation = if world.rule.has_b0() { world.generation } else { 0 };
        match keeps_board {
            true => World::new(world.topology.wrap(&cells), world.topology, world.rule),
            false => World { generation, ..World::new(cells, Topology::Plane, world.rule) },
        }
    }

    /// Moves or advances its cells within `world`. `None` if they would not fit the board.
    pub fn rearrange(
        &self,
        world: &mut World,
        motion: Motion,
        analyst: &mut Analyst,
    ) -> Result<Option<Selection>, CannotMove> {
        let (cells, beneath) = self.split(world);
        let piece = self.lifted(world).map_or(Piece::new(cells), |lifted| lifted.piece.clone());
        let (piece, area) = match motion {
            Motion::Move(by) => (piece.map(|cells| cells.moved(by)), self.area.moved(by)),
            Motion::Turn(turn) => {
                // About the middle cell, so that four turns come back to the same place.
                let piece = piece.turned(turn, &world.rule)?;
                // On hexagons a rectangle turns into something else, so it shrinks to its cells.
                let is_hexagonal = world.rule.neighbourhood() == Neighbourhood::Hexagonal;
                let turned =
                    piece.cells.bounds().filter(|_| is_hexagonal).unwrap_or(turn.area(self.area));
                let shift = self.area.centre() - turned.centre();
                (piece.map(|cells| cells.moved(shift)), turned.moved(shift))
            }
            Motion::Age(is_onward) => {
                let older = piece.aged(is_onward, world.rule, analyst)?;
                // One that fitted its cells goes with them. Any other only grows.
                let is_snug = piece.cells.bounds() == Some(self.area);
                let area = older
                    .cells
                    .bounds()
                    .map_or(self.area, |it| if is_snug { it } else { it.joined(self.area) });
                if world.topology.clip(area) != Some(area) {
                    return Ok(None);
                }
                (older, area)
            }
        };
        let board = world.topology.area();
        if area.width > board.width || area.height > board.height {
            return Ok(None);
        }
        // Where there is an edge, the selection stops at it.
        let room =
            Area::new(board.corner(), board.width - area.width + 1, board.height - area.height + 1);
        let to_room = room.nearest(area.corner()) - area.corner();
        let pushed_back = match (world.topology.has_seams(), world.topology.sides()) {
            (true, [width, height]) => {
                Cell::new(width.map_or(to_room.x, |_| 0), height.map_or(to_room.y, |_| 0))
            }
            (false, _) => to_room,
        };
        let piece = piece.map(|cells| cells.moved(pushed_back));
        world.cells = beneath.union(&world.topology.wrap(&piece.cells));
        let lifted = Lifted { piece, beneath, board: world.cells.clone() };
        Ok(Some(Selection { area: area.moved(pushed_back), lifted: Some(lifted.into()) }))
    }
}

#[derive(Clone, Copy)]
pub enum Motion {
    Move(Cell),
    Turn(Turn),
    /// A generation on by itself, or one back.
    Age(bool),
}
