//! Keeps unsaved edits on disk, and offers back those that an earlier window left.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Session;
use super::task::Task;
use crate::format::Document;

/// A stroke changes the board in every frame. It is written no more often than this.
const INTERVAL: Duration = Duration::from_millis(200);

/// Edits that a window left behind when it ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Leftover {
    pub path: PathBuf,
    pub age: Duration,
}

#[derive(Default)]
pub struct Recovery {
    /// The newest first.
    pub leftovers: Vec<Leftover>,
    has_edits: bool,
    /// The world as the last edit left it, until it is sent to be written. What has run on from
    /// there can be run again.
    unwritten: Option<Box<Document>>,
    rest: Duration,
    edited_since_saving_began: bool,
}

impl Recovery {
    pub fn has_edits(&self) -> bool {
        self.has_edits
    }

    pub fn begin_saving(&mut self) {
        self.edited_since_saving_began = false;
    }

    /// Returns whether the saved file has every edit.
    pub fn finish_saving(&self) -> bool {
        !self.edited_since_saving_began
    }
}

impl Session {
    pub(super) fn keep_for_recovery(&mut self) {
        if self.world().cells.is_empty() {
            return self.forget_recovery();
        }
        self.recovery.unwritten = Some(Box::new(self.document()));
        (self.recovery.has_edits, self.recovery.edited_since_saving_began) = (true, true);
    }

    pub(super) fn forget_recovery(&mut self) {
        self.recovery.unwritten = None;
        if std::mem::take(&mut self.recovery.has_edits) {
            self.order(Task::Keep(None));
        }
    }

    /// Sends the latest edits to be written, if it is time.
    pub fn tick_recovery(&mut self, elapsed: Duration) {
        self.recovery.rest = self.recovery.rest.saturating_sub(elapsed);
        if self.recovery.rest.is_zero()
            && let Some(document) = self.recovery.unwritten.take()
        {
            self.recovery.rest = INTERVAL;
            self.order(Task::Keep(Some(document)));
        }
    }

    pub(super) fn restore_leftover(&mut self) {
        if let Some(path) = self.recovery.leftovers.first().map(|newest| newest.path.clone()) {
            self.browser.opening = Some(path.clone());
            self.order(Task::Recover(path));
        }
    }

    /// If `path` was a leftover, its edits are now this window's to keep.
    pub(super) fn adopt_if_recovered(&mut self, path: &Path) -> bool {
        let is_leftover = self.recovery.leftovers.first().is_some_and(|newest| newest.path == path);
        if is_leftover {
            self.recovery.leftovers.remove(0);
            self.recovery.has_edits = true;
            self.order(Task::Adopt(path.into()));
        }
        is_leftover
    }

    /// Deletes the newest `count` of the leftovers.
    pub(super) fn discard_leftovers(&mut self, count: usize) {
        let count = count.min(self.recovery.leftovers.len());
        let paths = self.recovery.leftovers.drain(..count).map(|leftover| leftover.path).collect();
        self.order(Task::Discard(paths));
    }
}
