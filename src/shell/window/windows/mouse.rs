//! What must be remembered between the mouse's messages.

use crate::base::geom::Pixel;
use crate::shell::window::scroll::Scroll;
use crate::ui::input::event::{Button, Event};

/// What Windows reports for one notch.
const NOTCH: u8 = 120;

#[derive(Default)]
pub struct Mouse {
    at: Pixel,
    down: Vec<Button>,
    scroll: Scroll<NOTCH>,
}

impl Mouse {
    pub fn follow(&mut self, event: Event) {
        match event {
            Event::Move(at) => self.at = at,
            Event::Press(button, at) => {
                self.at = at;
                self.down.push(button);
            }
            Event::Release(button, _) => self.down.retain(|&down| down != button),
            _ => {}
        }
    }

    pub fn is_dragging(&self) -> bool {
        !self.down.is_empty()
    }

    /// For when another window takes the mouse, as the real releases will go there.
    pub fn release_all(&self) -> Vec<Event> {
        self.down.iter().map(|&button| Event::Release(button, self.at)).collect()
    }

    pub fn wheel(&mut self, turned: i32, at: Pixel) -> Option<Event> {
        self.scroll.add(0.0, turned as f32, at)
    }

    pub fn sideways(&mut self, turned: i32) -> Option<Event> {
        self.scroll.add(-turned as f32, 0.0, self.at)
    }
}
