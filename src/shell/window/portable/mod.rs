//! Input through minifb alone: on macOS, and wherever a platform's own module cannot attach.

mod keyboard;
mod mouse;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{self, Receiver};

use super::platform::{Inbox, Input};
use keyboard::{Keyboard, Listener, Signal};
use mouse::PolledMouse;

pub struct Polled {
    pub has_focus: fn(&mut minifb::Window) -> bool,
    signals: Receiver<Signal>,
    keyboard: Keyboard,
    mouse: PolledMouse,
}

pub fn attach(window: &mut minifb::Window) -> Polled {
    let (sender, signals) = mpsc::channel();
    window.set_input_callback(Box::new(Listener(sender)));
    Polled {
        has_focus: |window| window.is_active(),
        signals,
        keyboard: Keyboard::new(cfg!(target_os = "macos")),
        mouse: PolledMouse::new(window),
    }
}

impl Input for Polled {
    fn read(&mut self, window: &mut minifb::Window, inbox: &mut Inbox) {
        // Keys come first, so that Shift is known before a press.
        self.keyboard.read(self.signals.try_iter(), (self.has_focus)(window), &mut inbox.events);
        let (mut of_mouse, shift) = (Vec::new(), self.keyboard.modifiers().shift);
        self.mouse.read(window, &mut of_mouse);
        inbox.events.extend(of_mouse.into_iter().flat_map(|it| it.with_shift(shift)));
    }

    fn queues(&self) -> bool {
        false
    }
}
