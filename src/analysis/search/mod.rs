//! Trying many small starts and keeping some: random soups, collisions, syntheses, catalysts,
//! and places for a pattern in hand.

pub mod ash_counter;
pub mod catalysts;
pub mod collide;
pub mod places;
pub mod sieve;
pub mod soups;
pub mod synthesis;
pub mod trial;
