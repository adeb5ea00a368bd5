//! Plain values and helpers that know nothing of Life.

pub mod budget;
pub mod colour;
pub mod control;
pub mod geom;
pub mod job;
pub mod rng;
pub mod text;
pub mod threads;
