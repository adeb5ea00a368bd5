//! Files, the clipboard and the terminal, for the subcommands and the window alike.

pub mod clipboard;
pub mod collections;
pub mod files;
pub mod pictures;
pub mod rule_folders;
pub mod source;
pub mod terminal;

// A web page has its own version of each of these.
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(target_family = "wasm"))]
pub use desktop::{
    autosave_store, disk, folders, preferences, progress, signals, system_clipboard,
};
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(target_family = "wasm")]
pub use browser::{autosave_store, disk, folders, host, preferences, system_clipboard};
