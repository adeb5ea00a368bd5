//! The web page's shell. It does for a canvas what `window` does for minifb.

#[cfg(target_family = "wasm")]
pub mod canvas;
pub mod input;
pub mod touch;
