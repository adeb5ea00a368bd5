//! Undo and redo: one step for each stroke of the mouse, each command and each run.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Session;
use crate::format::Notes;
use crate::scene::Scene;
use crate::world::World;

/// The oldest steps are forgotten beyond this. The latest is kept whatever it weighs.
const BUDGET_BYTES: usize = 256 << 20;

/// What a step goes back to. Patterns share their unchanged parts, so most cost very little.
pub struct Snapshot {
    pub world: World,
    notes: Arc<Notes>,
    start: World,
    lineage: u64,
    /// The first world of that lineage, for Back to replay from.
    origin: World,
    has_edits: bool,
}

/// What has been changing the world. More of the same joins the step that is open.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Stroke,
    Run,
    Back,
}

#[derive(Default)]
pub struct UndoLog {
    /// Each with its weight in bytes, the oldest first.
    past: VecDeque<(Snapshot, usize)>,
    future: Vec<(Snapshot, usize)>,
    bytes: usize,
    pub open: Option<Change>,
    /// Whether the stroke under way has its step. A run may go on in the middle of one.
    pub stroke_is_recorded: bool,
}

impl UndoLog {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Adds a step that goes back to `before`.
    pub fn record(&mut self, before: Snapshot, now: &World) {
        self.future.clear();
        let bytes = before.weight_beside(now);
        self.push(before, bytes);
    }

    fn push(&mut self, snapshot: Snapshot, bytes: usize) {
        self.past.push_back((snapshot, bytes));
        self.bytes += bytes;
        while self.bytes > BUDGET_BYTES && self.past.len() > 1 {
            self.bytes -= self.past.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }
}

impl Snapshot {
    fn weight_beside(&self, kept: &World) -> usize {
        size_of::<Self>() + self.world.cells.bytes_beyond(&kept.cells)
    }
}

impl Session {
    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot {
            world: self.world().clone(),
            notes: self.notes.clone(),
            start: self.start.clone(),
            lineage: self.checkpoints.lineage(),
            origin: self.checkpoints.origin().clone(),
            has_edits: self.recovery.has_edits(),
        }
    }

    /// Call before `next` replaces the world by a step forward or back.
    pub(super) fn note_step(&mut self, change: Change, next: &World) {
        if self.undo.open.replace(change) != Some(change) {
            self.undo.record(self.snapshot(), next);
        }
    }

    pub(super) fn undo(&mut self) {
        self.stop();
        if let Some((snapshot, bytes)) = self.undo.past.pop_back() {
            self.undo.bytes -= bytes;
            self.undo.future.push((self.snapshot(), bytes));
            self.restore(snapshot);
        }
    }

    pub(super) fn redo(&mut self) {
        self.stop();
        if let Some((snapshot, bytes)) = self.undo.future.pop() {
            self.undo.push(self.snapshot(), bytes);
            self.restore(snapshot);
        }
    }

    fn restore(&mut self, Snapshot { world, notes, start, lineage, origin, has_edits }: Snapshot) {
        (self.undo.open, self.undo.stroke_is_recorded) = (None, false);
        self.checkpoints.return_to(lineage, &origin, &world, self.scene.world.generation);
        if !self.start_is_saved {
            self.start = start;
        }
        (self.scene, self.notes) = (Scene::new(world), notes);
        self.follow_topology();
        if has_edits { self.keep_for_recovery() } else { self.forget_recovery() }
    }
}
