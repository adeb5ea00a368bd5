//! The only code that touches the window or the page, files, the clipboard and the terminal.

#[cfg(not(target_family = "wasm"))]
pub mod commands;
pub mod io;
#[cfg(any(test, target_family = "wasm"))]
#[cfg_attr(test, allow(dead_code))]
pub mod page;
pub mod tasks;
#[cfg(not(target_family = "wasm"))]
pub mod window;
