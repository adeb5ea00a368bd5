//! Watchers look at the world from other threads, and say what they find. They change nothing.

pub mod forecast;
pub mod identify;
pub mod settle;
