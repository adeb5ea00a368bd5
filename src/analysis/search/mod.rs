//! Trying many small starts and keeping what they leave: random soups, and collisions.

pub mod ash_counter;
pub mod catalysts;
pub mod collide;
pub mod places;
pub mod sieve;
pub mod soups;
pub mod synthesis;
pub mod trial;
