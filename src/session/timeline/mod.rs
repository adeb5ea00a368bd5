//! The world as it is now, and every way back from it: Undo, Back and Reset.

mod checkpoints;
mod notes;
pub mod population_log;
mod undo;

use std::sync::Arc;

use crate::engine::tracked::TrackedWorld;
use crate::format::{Document, Notes};
use crate::model::world::World;
use checkpoints::Checkpoints;
pub use notes::Note;
use population_log::PopulationLog;
use undo::{Snapshot, UndoLog};

/// What has been changing the world. More of the same joins the undo step that is open.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Stroke,
    Run,
    Back,
}

/// How an edit is grouped with the changes round it into one undo step.
#[derive(Clone, Copy)]
pub struct UndoGrouping {
    /// Whether the edit begins a new undo step. If not, it joins the step of the edit before it.
    pub begins_stroke: bool,
    pub while_running: bool,
}

/// A world to take the present one's place.
pub struct Replacement {
    tracked: TrackedWorld,
    is_different: bool,
    /// The memory that the new cells take beside the old, and the old beside the new.
    gained: usize,
    lost: usize,
}

impl Replacement {
    /// Comparing and weighing large worlds is slow, so an edit does it on its own thread.
    pub fn new(old: &World, tracked: TrackedWorld) -> Self {
        let new = &tracked.world;
        Self {
            is_different: new != old,
            gained: new.cells.bytes_beyond(&old.cells),
            lost: old.cells.bytes_beyond(&new.cells),
            tracked,
        }
    }
}

/// Cells that were put in and taken out by hand.
#[derive(Default)]
pub struct EditCounts {
    pub inserted: u128,
    pub removed: u128,
}

pub struct Timeline {
    present: TrackedWorld,
    notes: Arc<Notes>,
    pub undo: UndoLog,
    open_step: Option<Change>,
    /// Whether the stroke under way has its undo step yet. `open_step` cannot tell, as a run may go on in the
    /// middle of a stroke.
    stroke_is_recorded: bool,
    pub checkpoints: Checkpoints,
    /// The world that Restart (the `r` key) goes back to.
    start: World,
    /// Whether the user chose the start, with Remember (the `s` key).
    start_is_saved: bool,
    /// Whether edits at the start's generation become part of the start, unless the user has chosen one.
    start_follows_edits: bool,
    /// The world as the last edit left it, until it is saved. Later generations need no keeping, as they can
    /// be run again from it.
    unsaved: Option<Document>,
    /// Counts the changes to `unsaved`.
    revision: u64,
    /// The cells added and removed by hand since the statistics last took these counts.
    edit_counts: EditCounts,
    /// It is kept whether the graph shows or not, so that there is something to show.
    pub population_log: PopulationLog,
}

impl Timeline {
    pub fn new(Document { world, notes }: Document, start_follows_edits: bool) -> Self {
        Self {
            present: TrackedWorld::new(world.clone()),
            notes: Arc::new(notes),
            undo: UndoLog::default(),
            open_step: None,
            stroke_is_recorded: false,
            checkpoints: Checkpoints::new(&world),
            start: world,
            start_is_saved: false,
            start_follows_edits,
            unsaved: None,
            revision: 0,
            edit_counts: EditCounts::default(),
            population_log: PopulationLog::default(),
        }
    }

    pub fn present(&self) -> &TrackedWorld {
        &self.present
    }

    pub fn world(&self) -> &World {
        &self.present.world
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    #[cfg(test)]
    pub fn document(&self) -> Document {
        Document { world: self.world().clone(), notes: self.notes().clone() }
    }

    pub fn start(&self) -> Document {
        Document { world: self.start.clone(), notes: self.notes().clone() }
    }

    /// What the Reset button goes back to: the last edit since the start, and from there the start.
    pub fn last_edit_or_start(&self) -> &World {
        let edit = self.checkpoints.origin();
        if (self.start.generation..self.world().generation).contains(&edit.generation) {
            edit
        } else {
            &self.start
        }
    }

    pub fn unsaved(&self) -> Option<&Document> {
        self.unsaved.as_ref()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The world as the last edit left it, or as it was opened.
    pub fn as_drawn(&self) -> &World {
        self.unsaved.as_ref().map_or(self.checkpoints.origin(), |unsaved| &unsaved.world)
    }

    /// Whether the board has moved on from [`Self::as_drawn`].
    pub fn has_run(&self) -> bool {
        !self.as_drawn().is_clone_of(self.world())
    }

    /// Marks the present world as unsaved work, which must not be lost.
    pub fn note_unsaved(&mut self) {
        self.keep(self.world().clone());
    }

    /// Keeps `world` as the unsaved work, unless it is empty and so has nothing to lose.
    fn keep(&mut self, world: World) {
        self.unsaved =
            (!world.cells.is_empty()).then(|| Document { world, notes: self.notes().clone() });
        self.revision += 1;
    }

    pub fn note_saved(&mut self) {
        self.unsaved = None;
        self.revision += 1;
    }

    /// Whether it is as empty and untouched as a new tab.
    pub fn is_blank(&self) -> bool {
        self.world().cells.is_empty()
            && !self.undo.can_undo()
            && !self.undo.can_redo()
            && *self.notes == Notes::default()
    }

    /// Limits Undo and Back to this tab's share of their memory, when there are `among` tabs.
    pub fn share_memory(&mut self, among: usize) {
        self.undo.share_memory(among);
        self.checkpoints.share_memory(among, self.present.world.generation);
    }

    /// The same `Arc` is returned until the notes change, so a caller can detect a change by comparing
    /// pointers.
    pub fn shared_notes(&self) -> &Arc<Notes> {
        &self.notes
    }

    pub fn take_edit_counts(&mut self) -> EditCounts {
        std::mem::take(&mut self.edit_counts)
    }

    pub fn log_population(&mut self) {
        self.population_log.note(&self.present.world, self.checkpoints.earliest());
    }

    /// A change that is the user's own work.
    pub fn edit(&mut self, edited: Replacement, grouping: UndoGrouping) {
        let board = self.world().topology;
        if self.record(edited, grouping) {
            if let Some(notes) =
                notes::based_on(&self.notes).filter(|_| self.world().topology == board)
            {
                self.notes = Arc::new(notes);
            }
            self.note_unsaved();
            let is_at_start = self.world().generation <= self.start.generation;
            if is_at_start && self.start_follows_edits && !self.start_is_saved {
                self.start = self.world().clone();
            }
        }
    }

    /// Changes a line of the notes, or removes it.
    pub fn set_note(&mut self, note: Note, text: Option<&str>, begins_step: bool) {
        if begins_step {
            self.undo.record(self.snapshot(), 0);
            self.close_step();
        }
        self.notes = Arc::new(note.changed(&self.notes, text));
        self.keep(self.as_drawn().clone());
    }

    /// From now on, the rule's own file is saved with the pattern.
    pub fn enclose_rule(&mut self) {
        self.notes = Arc::new(Notes { encloses_rule: true, ..self.notes().clone() });
    }

    pub fn forget_notes(&mut self) {
        self.notes =
            Arc::new(Notes { encloses_rule: self.notes.encloses_rule, ..Notes::default() });
    }

    /// A pattern that brings its own board and notes takes the place of an empty one.
    pub fn paste_whole(&mut self, opened: Replacement, notes: Notes) {
        self.record(opened, UndoGrouping { begins_stroke: true, while_running: false });
        let world = self.world().clone();
        self.checkpoints.restart(&world, 0);
        self.start = world;
        self.start_is_saved = false;
        self.notes = Arc::new(notes);
        self.note_unsaved();
    }

    pub fn remember(&mut self) {
        self.start = self.world().clone();
        self.start_is_saved = true;
    }

    /// Every change to the world that is not a step goes through here, and can be undone. Returns
    /// whether anything changed.
    pub fn record(&mut self, changed: Replacement, grouping: UndoGrouping) -> bool {
        self.stroke_is_recorded &= !grouping.begins_stroke;
        let before = self.snapshot();
        self.present = changed.tracked;
        let world = &self.present.world;
        if !changed.is_different {
            return false;
        }
        let [old, new] = [&before.world, world].map(|world| world.cells.population());
        self.edit_counts.inserted += new.saturating_sub(old);
        self.edit_counts.removed += old.saturating_sub(new);
        if world.generation == before.world.generation {
            self.checkpoints.branch(world, changed.gained)
        } else {
            self.checkpoints.restart(world, changed.gained)
        }
        if !std::mem::replace(&mut self.stroke_is_recorded, true) {
            self.undo.record(before, changed.lost);
        }
        // If the edit was made during a run, the generations that follow join its undo step.
        self.open_step = Some(if grouping.while_running { Change::Run } else { Change::Stroke });
        true
    }

    /// Makes the next run an undo step of its own.
    pub fn close_step(&mut self) {
        self.open_step = None;
    }

    /// Moves to a world that was stepped to, forward or back.
    pub fn step_to(&mut self, next: TrackedWorld, change: Change) {
        if self.open_step.replace(change) != Some(change) {
            let bytes = self.checkpoints.weight_at(self.world().generation);
            self.undo.record(self.snapshot(), bytes);
        }
        self.checkpoints.rewind(next.world.generation);
        self.log_population();
        self.present = next;
    }

    pub fn undo(&mut self) {
        if let Some(snapshot) = self.undo.undo(self.snapshot()) {
            self.restore(snapshot);
        }
    }

    pub fn redo(&mut self) {
        if let Some(snapshot) = self.undo.redo(self.snapshot()) {
            self.restore(snapshot);
        }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            world: self.world().clone(),
            notes: self.notes.clone(),
            start: self.start.clone(),
            origins: self.checkpoints.origins(),
            unsaved: self.unsaved.as_ref().map(|unsaved| unsaved.world.clone()),
        }
    }

    fn restore(&mut self, snapshot: Snapshot) {
        let Snapshot { world, notes, start, origins, unsaved } = snapshot;
        self.open_step = None;
        self.stroke_is_recorded = false;
        self.checkpoints.return_to(origins, world.generation);
        if !self.start_is_saved {
            self.start = start;
        }
        self.present = TrackedWorld::new(world);
        self.notes = notes;
        match unsaved {
            Some(world) => self.keep(world),
            None => self.note_saved(),
        }
    }
}
