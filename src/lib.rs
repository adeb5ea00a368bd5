//! Conway's Game of Life. The stable interface is the `life` program: its command line, its keys
//! and its files. docs/architecture.md maps the code.

// In layers from the top down. A module imports only from the groups below its own.
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;

mod cli;

mod shell;

mod app;

mod ui;

mod view;

mod session;

mod settings;

mod analysis;

mod library;
mod scene;

mod universe;

mod engine;
mod format;

mod gfx;
mod look;
mod world;

mod chance;
mod pattern;
mod rule;

mod colour;
mod geom;
mod rng;
mod words;

#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod testing;

/// Runs the program on the process's own arguments, and returns its exit status.
///
/// Call it before starting any thread: opening the window sets an environment variable.
pub fn main() -> std::process::ExitCode {
    cli::main()
}
