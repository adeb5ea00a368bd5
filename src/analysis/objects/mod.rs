//! Objects: still lifes, oscillators and spaceships. These files find them among some cells, tell
//! them apart, name them and measure them.

pub mod apgcode;
pub mod catalogue;
mod cell_map;
pub mod cycle;
pub mod find;
pub mod lift;
pub mod measures;
pub mod names;
pub mod orbit;
pub mod physics;
pub mod separate;
pub mod shape;
pub mod tally;
