//! Cancelling long work, and following its progress.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::threads;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub struct Cancelled;

/// Shared between long work and whoever waits for it: a way to cancel, and a sign of progress.
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    progress: Arc<AtomicU64>,
    /// Whether a check may let other work run first. Work that holds a lock, as the making of a
    /// shared table does, must not.
    gives_way: bool,
}

impl Control {
    /// For work in the background.
    pub fn of_job() -> Control {
        Control { gives_way: true, ..Control::default() }
    }

    /// For a part of the work: it is cancelled with this one, but what it reports is dropped.
    pub fn without_progress(&self) -> Control {
        Control { progress: Arc::default(), ..self.clone() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.gives_way {
            threads::give_way();
        }
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// How far the work has come, in its own unit: generations, frames or soups.
    pub fn progress(&self) -> u64 {
        self.progress.load(Relaxed)
    }

    pub fn report(&self, progress: u64) {
        self.progress.store(progress, Relaxed);
    }
}
