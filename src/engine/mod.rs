//! Stepping. The engines keep cells in whatever form is fastest, and trade them as patterns.

mod circuit;
pub mod grid;
pub mod hashlife;
mod memory;
pub mod simd;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use simd::Simd;

/// How to use the machine. Results never depend on it.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub simd: Simd,
    pub threads: usize,
    /// The most bytes that the plane's engine may hold.
    pub memory: usize,
}

impl Default for Resources {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { simd: Simd::best(), threads, memory: 2048 << 20 }
    }
}

/// Why a run stopped short. The cells are then those of a whole, earlier generation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("interrupted")]
    Cancelled,
    #[error("the generation would pass the limit of 2^62")]
    GenerationLimit,
    #[error("the pattern would spread past the limit of 2^62 on a coordinate")]
    CoordinateLimit,
    #[error("the pattern does not fit in {mebibytes} MiB of memory: allow more with --memory")]
    OutOfMemory { mebibytes: usize },
    #[error("there is not enough memory for the board")]
    NoRoomForBoard,
}

/// Shared between long work and whoever waits for it: a way to cancel, and a sign of progress.
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    progress: Arc<AtomicU64>,
}

impl Control {
    /// For a part of the work: it is cancelled with this one, but its progress goes unheard.
    pub fn unheard(&self) -> Control {
        Control { cancelled: self.cancelled.clone(), progress: Arc::default() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), Halt> {
        if self.cancelled.load(Relaxed) { Err(Halt::Cancelled) } else { Ok(()) }
    }

    /// How far the work has come, in its own unit: generations, frames or soups.
    pub fn progress(&self) -> u64 {
        self.progress.load(Relaxed)
    }

    pub fn report(&self, progress: u64) {
        self.progress.store(progress, Relaxed);
    }
}
