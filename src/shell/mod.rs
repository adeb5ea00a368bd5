//! The only code that touches the window, files, the clipboard and the terminal.

pub mod census;
mod clipboard;
mod files;
pub mod identify;
pub mod locker;
pub mod patterns;
pub mod progress;
pub mod render;
pub mod run;
pub mod source;
pub mod tasks;
pub mod terminal;
pub mod text;
pub mod window;
