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
    /// Whether `check` may pause this work so that other jobs can run, as it must in a web page, which has
    /// no threads. Work that holds a lock, such as the making of a shared table, must not pause.
    gives_way: bool,
}

impl Control {
    /// The control of a background job, whose checks may pause it to let other jobs run.
    pub fn of_job() -> Control {
        Control { gives_way: true, ..Control::default() }
    }

    /// A control for one part of the work. It is cancelled with this one, but its reports of
    /// progress are ignored.
    pub fn without_progress(&self) -> Control {
        Control { progress: Arc::default(), ..self.clone() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// For a long loop that cannot be cancelled halfway. It costs nothing where there are threads.
    #[inline(always)]
    pub fn give_way(&self) {
        if self.gives_way {
            threads::give_way();
        }
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        self.give_way();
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
