//! Conway's Game of Life and its relatives: read a pattern, run it for any number of generations,
//! look at its cells, find out what it is, and write it again.
//!
//! All of that is done through a [`World`]. It picks the fastest engine for its rule and its board,
//! and for the processor that it finds itself on.
//!
//! # Draw and step
//!
//! ```
//! use life::World;
//!
//! let mut world = World::new("B3/S23")?;
//! for x in 0..3 {
//!     world.set(x, 0, 1)?;
//! }
//! world.step(1)?;
//! let mut cells: Vec<_> = world.cells().collect();
//! cells.sort();
//! assert_eq!(cells, [(1, -1, 1), (1, 0, 1), (1, 1, 1)]);
//! # Ok::<(), life::Error>(())
//! ```
//!
//! # Read, run far ahead and write
//!
//! ```
//! use life::{Format, World};
//!
//! // These are a file's bytes, as `std::fs::read` gives them.
//! let mut world = World::read(b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!")?;
//! world.step(4_000_000_000_000)?;
//! assert_eq!(world.bounds().map(|bounds| bounds.left), Some(1_000_000_000_000));
//!
//! let mut file = Vec::new();
//! world.write(Format::Rle, &mut file)?;
//! assert_eq!(World::read(&file)?.generation(), 4_000_000_000_000);
//! # Ok::<(), life::Error>(())
//! ```
//!
//! # Ask what it is
//!
//! ```
//! use life::{Kind, World};
//!
//! let found = World::read(b"xq4_153")?.identify()?;
//! assert_eq!((found.kind, found.period), (Kind::Spaceship, Some(4)));
//! assert_eq!(found.name.as_deref(), Some("glider"));
//!
//! let acorn = World::from_library("acorn")?.identify()?;
//! assert_eq!((acorn.kind, acorn.generation), (Kind::Settles, Some(5206)));
//! # Ok::<(), life::Error>(())
//! ```
//!
//! # Cargo features
//!
//! | features | build |
//! |---|---|
//! | `default-features = false` | the core, which is all that this page describes |
//! | `app` | also the interactive program with no window, which has no public items |
//! | `desktop`, the default | also the window, the command line, and `life::main` to run them |

#![deny(missing_docs)]
// The lower layers have parts that only the layers above them use, and the web page has no subcommands.
#![cfg_attr(
    any(not(feature = "desktop"), target_family = "wasm"),
    allow(dead_code, unused_imports)
)]

// The layers, from the top down. Each imports only from those below it, as `testing::layers` checks.
#[cfg(feature = "desktop")]
mod cli;

#[cfg(feature = "desktop")]
mod shell;

#[cfg(feature = "app")]
mod app;

#[cfg(feature = "app")]
mod ui;

#[cfg(feature = "app")]
mod session;

#[cfg(feature = "app")]
mod settings;

#[cfg(feature = "app")]
mod view;

#[cfg(feature = "app")]
mod gfx;

mod api;

mod analysis;

mod library;

mod format;

mod engine;

mod model;

mod base;

#[cfg(test)]
mod testing;

pub use api::{Bounds, Error, Format, Identity, Kind, World};
#[cfg(feature = "bench")]
#[doc(hidden)]
pub use cli::bench;

/// Runs the program on the process's own arguments, and returns its exit status.
///
/// Call it before starting any thread: opening the window sets an environment variable.
#[cfg(all(feature = "desktop", not(target_family = "wasm")))]
pub fn main() -> std::process::ExitCode {
    cli::main()
}
