//! Files, the clipboard and the terminal, for the subcommands and the window alike.

pub mod autosave_store;
pub mod clipboard;
pub mod files;
pub mod folders;
pub mod pictures;
pub mod preferences;
pub mod progress;
pub mod rule_folders;
pub mod signals;
pub mod source;
pub mod terminal;
