//! The public interface. It is a promise to other programs, so it shows none of the types beneath it.

mod identity;
#[cfg(test)]
mod tests;
mod world;

pub use identity::{Identity, Kind};
pub use world::{Bounds, Format, World};

/// Why something could not be done. Its text names the cause, and for a file the line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn of(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}
