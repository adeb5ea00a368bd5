//! Files, storage and the clipboard as a web page has them.

pub mod autosave_store;
pub mod disk;
pub mod folders;
pub mod host;
pub mod preferences;
pub mod system_clipboard;
