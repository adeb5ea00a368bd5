//! Painting a board, and finding the cell under a pixel.

pub mod flat;
pub mod shades;
