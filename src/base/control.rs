//! Cancelling long work, and following its progress.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub struct Cancelled;

/// Locks `mutex`, even if some thread has panicked while it held it.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shared between long work and whoever waits for it: a way to cancel, and a sign of progress.
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    progress: Arc<AtomicU64>,
}

impl Control {
    /// For a part of the work: it is cancelled with this one, but what it reports is dropped.
    pub fn without_progress(&self) -> Control {
        Control { cancelled: self.cancelled.clone(), progress: Arc::default() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), Cancelled> {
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
