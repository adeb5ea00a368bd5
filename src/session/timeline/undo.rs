//! Undo and redo: one step for each stroke of the mouse, each command and each run.

use std::collections::VecDeque;
use std::sync::Arc;

use super::checkpoints::Origins;
use crate::format::Notes;
use crate::model::world::World;

/// The oldest steps are forgotten beyond this. The latest is kept whatever it weighs.
const BUDGET_BYTES: usize = 256 << 20;

/// What a step goes back to. Patterns share their unchanged parts, so most cost very little.
pub struct Snapshot {
    pub world: World,
    pub notes: Arc<Notes>,
    pub start: World,
    pub origins: Origins,
    /// The world as it was last edited, or `None` if that edit had been saved.
    pub unsaved: Option<World>,
}

#[derive(Default)]
pub struct UndoLog {
    /// Each with its weight in bytes, the oldest first.
    past: VecDeque<(Snapshot, usize)>,
    future: Vec<(Snapshot, usize)>,
    bytes: usize,
    /// How many other tabs share the budget.
    others: usize,
}

impl UndoLog {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Adds a step that goes back to `before`, whose own cells weigh `bytes`.
    pub fn record(&mut self, before: Snapshot, bytes: usize) {
        self.future.clear();
        self.push(before, size_of::<Snapshot>() + bytes);
    }

    /// Trades the present for the step before it.
    pub fn undo(&mut self, present: Snapshot) -> Option<Snapshot> {
        let (snapshot, bytes) = self.past.pop_back()?;
        self.bytes -= bytes;
        self.future.push((present, bytes));
        Some(snapshot)
    }

    pub fn redo(&mut self, present: Snapshot) -> Option<Snapshot> {
        let (snapshot, bytes) = self.future.pop()?;
        self.push(present, bytes);
        Some(snapshot)
    }

    fn push(&mut self, snapshot: Snapshot, bytes: usize) {
        self.past.push_back((snapshot, bytes));
        self.bytes += bytes;
        self.share_memory(self.others + 1);
    }

    pub fn share_memory(&mut self, among: usize) {
        self.others = among - 1;
        while self.bytes > BUDGET_BYTES / among && self.past.len() > 1 {
            self.bytes -= self.past.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }
}
