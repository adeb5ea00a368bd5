//! Our own drawing: a framebuffer, shapes and text.

mod canvas;
mod font;

pub use canvas::Canvas;
pub use font::{Align, Font, Style};
