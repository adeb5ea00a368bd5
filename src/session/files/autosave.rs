//! Keeps each tab's unsaved edits on disk, and offers back those that an earlier window left.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::format::journal::Summary;
use crate::session::outbox::Outbox;
use crate::session::task::{TabId, Task};
use crate::session::timeline::Timeline;

/// A stroke changes the board in every frame. It is written no more often than this.
pub const INTERVAL: Duration = Duration::from_millis(200);
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

/// How far one tab's edits have got on their way to the disk.
#[derive(Default)]
pub struct Journal {
    /// The timeline's revision that was last sent.
    revision: u64,
    is_on_disk: bool,
    /// Whether the last write failed.
    pub is_failing: bool,
    needs_retry: bool,
    rest: Duration,
}

impl Journal {
    /// Sends the latest edits to be written, if it is time.
    pub fn tick(
        &mut self,
        elapsed: Duration,
        tab: TabId,
        timeline: &Timeline,
        outbox: &mut Outbox,
    ) {
        self.rest = self.rest.saturating_sub(elapsed);
        if !self.rest.is_zero() || (self.revision == timeline.revision() && !self.needs_retry) {
            return;
        }
        (self.revision, self.needs_retry) = (timeline.revision(), false);
        let unsaved = timeline.unsaved().cloned().map(Box::new);
        if std::mem::replace(&mut self.is_on_disk, unsaved.is_some()) || unsaved.is_some() {
            self.rest = INTERVAL;
            outbox.order(Task::Keep(tab, unsaved));
        }
    }

    /// A failure is told once, and tried again until it mends.
    pub fn take_outcome(&mut self, outcome: anyhow::Result<()>, outbox: &mut Outbox) {
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        if let Err(cause) = outcome {
            (self.needs_retry, self.is_on_disk, self.rest) = (true, true, RETRY_INTERVAL);
            if !was_failing {
                outbox.complain(format!("unsaved edits would not survive a crash: {cause:#}"));
            }
        }
    }

    /// The edits of an earlier window, at `path`, are now this tab's.
    pub fn adopt(&mut self, path: PathBuf, tab: TabId, timeline: &mut Timeline) -> Task {
        timeline.note_unsaved();
        (self.revision, self.is_on_disk) = (timeline.revision(), true);
        Task::Adopt(tab, path)
    }
}

/// Edits that a window left behind when it ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Leftover {
    pub path: PathBuf,
    pub age: Duration,
    /// `None` until it has been read, or if it cannot be.
    pub summary: Option<Summary>,
}

#[derive(Default)]
pub struct Autosave {
    /// The newest first.
    pub leftovers: Vec<Leftover>,
    /// The leftover whose summary was last asked for.
    asked_about: Option<PathBuf>,
}

impl Autosave {
    pub fn offering(leftovers: Vec<Leftover>) -> Self {
        Self { leftovers, asked_about: None }
    }

    /// Orders a summary of the newest leftover, the one on offer. The others are left unread, as a summary
    /// can be slow to read.
    pub fn ask_about_newest(&mut self, outbox: &mut Outbox) {
        if let Some(Leftover { path, .. }) = self.leftovers.first()
            && self.asked_about.as_ref() != Some(path)
        {
            self.asked_about = Some(path.clone());
            outbox.order(Task::Summarise(path.clone()));
        }
    }

    pub fn take_summary(&mut self, path: &Path, summary: Summary) {
        if let Some(leftover) = self.leftovers.iter_mut().find(|leftover| leftover.path == path) {
            leftover.summary = Some(summary);
        }
    }

    /// Returns whether `path` was on offer. It no longer is.
    pub fn withdraw(&mut self, path: &Path) -> bool {
        self.leftovers.extract_if(.., |leftover| leftover.path == path).count() > 0
    }

    /// Deletes the newest `count` of the leftovers.
    pub fn discard(&mut self, count: usize) -> Task {
        let doomed = self.leftovers.drain(..count.min(self.leftovers.len()));
        Task::Discard(doomed.map(|leftover| leftover.path).collect())
    }
}
