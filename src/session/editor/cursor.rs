//! The cell that the user means: the one under the pointer, or the one that the keys have moved to.

use crate::base::geom::{Area, Cell};
use crate::model::topology::Topology;

#[derive(Clone, Default)]
pub struct Cursor {
    pointed: Option<Cell>,
    /// Where the pointer last was on the board, though it may since have gone to a button.
    last_seen: Option<Cell>,
    /// It shows until the pointer next moves over the board.
    keyed: Option<Cell>,
    /// While the keys stretch a selection: its fixed corner, and its moving one, neither wrapped.
    stretch: Option<[Cell; 2]>,
}

impl Cursor {
    pub fn cell(&self) -> Option<Cell> {
        self.keyed.or(self.pointed)
    }

    pub fn last_seen(&self) -> Option<Cell> {
        self.last_seen
    }

    pub fn keyed(&self) -> Option<Cell> {
        self.keyed
    }

    pub fn point(&mut self, cell: Option<Cell>) {
        if cell.is_some() {
            self.put_away();
        }
        (self.pointed, self.last_seen) = (cell, cell.or(self.last_seen));
    }

    pub fn put_at(&mut self, cell: Cell) {
        self.keyed = Some(cell);
    }

    /// Moves on from where it is, and stops at a wall. If it is nowhere, it appears at `middle`.
    pub fn move_by(&mut self, by: Cell, middle: Cell, topology: Topology) -> Cell {
        let moved = self.cell().map(|cell| topology.locate(cell + by).ok_or(cell));
        if let (Some(Ok(_)), Some([_, end])) = (moved, &mut self.stretch) {
            *end = *end + by;
        }
        *self.keyed.insert(moved.map_or(middle, |moved| moved.unwrap_or_else(|stopped| stopped)))
    }

    pub fn stretched(&self) -> Option<Area> {
        self.stretch.map(|[fixed, end]| Area::spanning(fixed, end))
    }

    /// Begins to stretch a selection from `cell`, or ends doing so.
    pub fn toggle_stretch(&mut self, cell: Cell) {
        self.stretch = self.stretch.is_none().then_some([cell; 2]);
    }

    /// Returns whether it was showing.
    pub fn put_away(&mut self) -> bool {
        self.stretch = None;
        self.keyed.take().is_some()
    }
}
