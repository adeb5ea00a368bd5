//! How much work a question may take, and what each kind of work costs.
//!
//! A question has one [`Budget`], which its analyst holds. One unit of it steps one square of
//! HashLife, or one cell of a list. A part of the work that may be given up gets a smaller share.

use crate::base::budget::Budget;
use crate::model::topology::Topology;

/// What a search may spend: a few seconds.
pub const SEARCH_WORK: u64 = 1 << 25;

/// What watching a pattern one generation at a time may spend, in tiles: about a second.
pub const CLOSE_WATCH: Budget = Budget(1 << 20);

/// The same for a question that must be answered in a moment.
pub const GLANCE: Budget = Budget(1 << 16);

/// Objects are not looked for in more cells times generations than this: about a second.
pub const MOST_TRACED: u64 = 1 << 23;

pub const USUAL_LIMIT: u64 = 1_000_000;

/// How many generations to search when the user does not say. A large board gets fewer.
pub fn default_limit(topology: Topology) -> u64 {
    topology.size().map_or(u64::MAX, |size| (1 << 41) / size.count()).min(USUAL_LIMIT)
}

/// What it costs to run a finite board of so many cells, and then to look at it.
pub fn price_of_board(cells: u64, generations: u64) -> u64 {
    const CELLS_PER_UNIT: u64 = 1 << 14;
    /// To take the cells from the engine costs as much as this many generations.
    const LOOK: u64 = 64;
    cells.saturating_mul(generations.saturating_add(LOOK)) / CELLS_PER_UNIT
}

/// What one generation of a list of cells costs.
pub fn price_of_list(cells: usize) -> u64 {
    /// A longer list outgrows the processor's caches, and is several times as slow to step.
    const MOST_CACHED: usize = 1 << 16;
    cells as u64 * if cells > MOST_CACHED { 4 } else { 1 }
}

/// A search for objects that fails costs this many times more.
pub const WRONG_GUESS_PENALTY: u64 = 7;
