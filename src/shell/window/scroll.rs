//! Whole notches from a wheel or a touchpad, which scrolls by less than one at a time.

use crate::base::geom::Pixel;
use crate::ui::input::event::Event;

/// The scrolling that has not yet made a whole notch. It is kept in the platform's own units, so that whole
/// numbers add up exactly.
#[derive(Default)]
pub struct Scroll<const UNITS_PER_NOTCH: u8> {
    right: f32,
    up: f32,
}

impl<const UNITS_PER_NOTCH: u8> Scroll<UNITS_PER_NOTCH> {
    /// Fingers never move quite straight, so only the larger direction counts.
    pub fn add(&mut self, left: f32, up: f32, at: Pixel) -> Option<Event> {
        if left.abs() > up.abs() {
            Self::whole_notches(&mut self.right, -left).map(Event::Sideways)
        } else {
            Self::whole_notches(&mut self.up, up).map(|notches| Event::Wheel(notches, at))
        }
    }

    fn whole_notches(rest: &mut f32, more: f32) -> Option<i32> {
        let (sum, notch) = (*rest + more, f32::from(UNITS_PER_NOTCH));
        *rest = sum % notch;
        Some((sum / notch) as i32).filter(|&notches| notches != 0)
    }
}

#[cfg(test)]
#[test]
fn a_notch_comes_with_the_last_of_its_parts() {
    for part in [1_u8, 2, 3, 10, 40, 120] {
        let (mut scroll, at) = (Scroll::<120>::default(), Pixel::default());
        let parts = (1..=240).find(|_| scroll.add(0.0, part.into(), at).is_some());
        assert_eq!(parts, Some(120 / part));
    }
}
