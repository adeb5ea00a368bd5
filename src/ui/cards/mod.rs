//! The cards beside the board, each of which tells something about it.

pub mod cell_fate;
pub mod explain;
pub mod forecast;
pub mod graph;
pub mod guidance;
pub mod identify;
pub mod unsaved_edits;
