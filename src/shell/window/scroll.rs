//! Whole notches from a wheel or a touchpad, which scrolls by less than one at a time.

use crate::base::geom::Pixel;
use crate::ui::input::Event;

/// The notches that are not yet whole.
#[derive(Default)]
pub struct Scroll {
    right: f32,
    up: f32,
}

impl Scroll {
    /// Fingers never move quite straight, so only the larger direction counts.
    pub fn add(&mut self, left: f32, up: f32, at: Pixel) -> Option<Event> {
        if left.abs() > up.abs() {
            whole_notches(&mut self.right, -left).map(Event::Sideways)
        } else {
            whole_notches(&mut self.up, up).map(|notches| Event::Wheel(notches, at))
        }
    }
}

fn whole_notches(rest: &mut f32, more: f32) -> Option<i32> {
    let sum = *rest + more;
    *rest = sum.fract();
    Some(sum as i32).filter(|&notches| notches != 0)
}
