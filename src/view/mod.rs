//! Painting a board, and finding the cell under a pixel.

pub mod flat;
pub mod picture;
mod shades;
pub mod sphere;
pub mod text;
