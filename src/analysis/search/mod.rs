//! Trying many small starts and keeping what they leave: random soups, and collisions.

pub mod ash_counter;
pub mod collide;
pub mod sieve;
pub mod soups;
