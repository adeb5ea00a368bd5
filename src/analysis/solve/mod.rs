//! Finding patterns that do not exist yet: parents, completions, oscillators and spaceships.
//!
//! Each question becomes a *puzzle*: some cells over some generations, of which many are open. A SAT
//! solver or a backtracker fills those in, and the engine runs the answer to check it.

mod backtrack;
mod clauses;
mod effort;
mod formula;
mod margins;
mod periodic;
mod puzzle;
mod symmetry;
#[cfg(test)]
mod tests;
mod windows;

pub use effort::Effort;
pub use margins::{Options, complete, parent};
pub use periodic::search;
pub use puzzle::{Answer, CannotAsk, Outcome};
pub use symmetry::BoxSymmetry;
