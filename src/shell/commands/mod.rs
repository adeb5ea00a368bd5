//! The subcommands, which need no window.

pub mod building;
pub mod census;
pub mod check;
pub mod collide;
pub mod identify;
mod output;
pub mod patterns;
pub mod render;
pub mod run;
pub mod solve;
pub mod text;
