//! Telling what a pattern is and what becomes of it.
//!
//! A world is run until it can be shown that nothing new will happen: either the whole of it repeats,
//! or it has fallen into *ash*, objects that each repeat and that never meet. The run is then gone
//! over again, to find the generation at which that began.
//!
//! The files here are the questions that can be asked, and each takes an [`Analyst`] to work with.
//! Their answers are plain data, which only `words` turns into sentences.

mod analyst;
pub mod census;
pub mod fate;
pub mod forecast;
pub mod goal;
pub mod identify;
pub mod in_view;
mod limits;
pub mod objects;
pub mod search;
pub mod solve;
#[cfg(test)]
mod tests;
pub mod words;

pub use analyst::{Analyst, NoAnswer, Unsettled, if_known};
pub use limits::default_limit;
pub use objects::apgcode::prefix_of;
pub use objects::lift::bounds_across_seams;

pub use objects::physics::{NoObjects, check_for_objects};
