//! Plain values and helpers that know nothing of Life.

pub mod bits;
pub mod budget;
pub mod colour;
pub mod control;
pub mod geom;
pub mod job;
pub mod lock;
pub mod recent;
pub mod rng;
pub mod text;
#[cfg(not(target_family = "wasm"))]
pub mod threads;
#[cfg(target_family = "wasm")]
#[path = "turns.rs"]
pub mod threads;
