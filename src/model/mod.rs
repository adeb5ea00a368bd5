//! What a game is made of, as values that never change: cells, a rule, a board and a world.

pub mod catagolue;
pub mod chance;
pub mod pattern;
pub mod rule;
pub mod symmetry;
pub mod topology;
pub mod world;
