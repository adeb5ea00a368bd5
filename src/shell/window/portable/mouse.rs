//! The mouse as minifb gives it: a state to be polled. A click shorter than the polling is lost.

use minifb::{MouseButton, MouseMode};

use crate::base::geom::Pixel;
use crate::shell::window::scroll::Scroll;
use crate::ui::input::event::{Button, Event};

const BUTTONS: [(MouseButton, Button); 3] = [
    (MouseButton::Left, Button::Left),
    (MouseButton::Middle, Button::Middle),
    (MouseButton::Right, Button::Right),
];
/// What minifb reports for one notch of the wheel.
const NOTCH: f32 = if cfg!(windows) {
    12.0
} else if cfg!(target_os = "macos") {
    1.0
} else {
    2.0
};

pub struct PolledMouse {
    at: Pixel,
    down: [bool; 3],
    scroll: Scroll<1>,
}

impl PolledMouse {
    pub fn new(window: &minifb::Window) -> Self {
        Self {
            at: position(window).unwrap_or_default(),
            down: [false; 3],
            scroll: Scroll::default(),
        }
    }

    pub fn read(&mut self, window: &minifb::Window, events: &mut Vec<Event>) {
        if let Some(at) = position(window).filter(|&at| at != self.at) {
            self.at = at;
            events.push(Event::Move(at));
            let is_outside = window.get_mouse_pos(MouseMode::Discard).is_none();
            events.extend(is_outside.then_some(Event::Leave));
        }
        for ((native, button), down) in BUTTONS.into_iter().zip(&mut self.down) {
            if *down != window.get_mouse_down(native) {
                *down = !*down;
                events.push(if *down {
                    Event::Press(button, self.at)
                } else {
                    Event::Release(button, self.at)
                });
            }
        }
        if let Some((left, up)) = window.get_scroll_wheel() {
            events.extend(self.scroll.add(left / NOTCH, up / NOTCH, self.at));
        }
    }
}

fn position(window: &minifb::Window) -> Option<Pixel> {
    window.get_mouse_pos(MouseMode::Pass).map(|(x, y)| Pixel::new(x as i32, y as i32))
}
