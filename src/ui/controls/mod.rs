//! The buttons, the sliders and the status line that stay round the board.

pub mod sidebar;
pub mod sliders;
pub mod state_picker;
pub mod status;
pub mod tabs;
pub mod tools;
