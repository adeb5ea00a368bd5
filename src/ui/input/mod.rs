//! From keys and the mouse to commands.

pub mod actions;
pub mod event;
pub mod gesture;
pub mod modifiers;
