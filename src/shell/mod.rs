//! The only code that touches the window, files, the clipboard and the terminal.

mod files;
pub mod progress;
pub mod run;
pub mod source;
pub mod tasks;
pub mod terminal;
pub mod text;
pub mod window;
