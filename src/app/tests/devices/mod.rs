//! A keyboard alone is enough, and so is a touchpad.

mod keyboard;
mod laptop;

use super::*;
