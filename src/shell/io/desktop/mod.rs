//! What an operating system gives, and a web page lacks.

pub mod autosave_store;
pub mod disk;
pub mod folders;
pub mod preferences;
pub mod progress;
pub mod signals;
pub mod system_clipboard;
