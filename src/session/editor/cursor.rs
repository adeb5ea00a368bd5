//! The cell that the user means: the one under the pointer, or the one that the keys have moved to.

use std::time::Duration;

use crate::base::geom::{Area, Cell};
use crate::model::topology::Topology;

/// A pointer that stays on one cell for this long is not just on its way to a button.
const REST: Duration = Duration::from_millis(300);

#[derive(Clone, Default)]
pub struct Cursor {
    pointed: Option<Cell>,
    /// Where the pointer last was on the board, though it may since have gone to a button.
    last_seen: Option<Cell>,
    /// Where it last rested, and how long it has been where it is.
    rested: Option<Cell>,
    still_for: Duration,
    /// It shows until the pointer next moves over the board, unless it is pinned.
    keyed: Option<Cell>,
    is_pinned: bool,
    /// While the keys stretch a selection: its fixed corner, and its moving one, neither wrapped.
    stretch: Option<[Cell; 2]>,
}

impl Cursor {
    pub fn cell(&self) -> Option<Cell> {
        self.keyed.or(self.pointed)
    }

    /// The cell that was meant, before the pointer left for a button.
    pub fn last_meant(&self) -> Option<Cell> {
        self.rested.or(self.last_seen)
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.still_for += elapsed;
        self.rested = self.pointed.filter(|_| self.still_for >= REST).or(self.rested);
    }

    pub fn keyed(&self) -> Option<Cell> {
        self.keyed
    }

    pub fn point(&mut self, cell: Option<Cell>) {
        if cell.is_some() && !self.is_pinned {
            self.put_away();
        }
        if cell != self.pointed {
            self.still_for = Duration::ZERO;
        }
        (self.pointed, self.last_seen) = (cell, cell.or(self.last_seen));
    }

    pub fn put_at(&mut self, cell: Cell) {
        self.keyed = Some(cell);
    }

    /// Puts it at `cell`, where it stays however the pointer moves.
    pub fn pin_at(&mut self, cell: Cell) {
        (self.keyed, self.is_pinned) = (Some(cell), true);
    }

    pub fn is_pinned(&self) -> bool {
        self.is_pinned
    }

    /// Returns where it was pinned, if it was.
    pub fn unpin(&mut self) -> Option<Cell> {
        self.keyed.filter(|_| std::mem::take(&mut self.is_pinned))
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
        (self.stretch, self.is_pinned) = (None, false);
        self.keyed.take().is_some()
    }
}
