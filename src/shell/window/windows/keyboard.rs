//! Keys from Windows' messages: one comes when a key goes down, and another if that typed something.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;

use crate::ui::input::event::Key;
use crate::ui::input::modifiers::{Modifiers, on_us_keyboard};

#[derive(Clone, Copy, Default)]
pub struct Held {
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
    pub logo: bool,
}

/// The keys that type nothing, and shortcuts with Ctrl. `key_for` finds a character in the layout.
pub fn pressed(
    key: VIRTUAL_KEY,
    held: Held,
    key_for: impl Fn(char) -> Option<(VIRTUAL_KEY, bool)>,
) -> Option<Key> {
    let modifiers =
        Modifiers { shift: held.shift, command: held.control, alt: held.alt || held.logo };
    if let Some(named) = named(key) {
        return modifiers.named(named);
    }
    if !held.control {
        return None;
    }
    let character = match key {
        // Windows gives these codes by the key's letter in a Latin layout, and by its place on a US keyboard
        // in any other.
        VK_A..=VK_Z => char::from(key as u8),
        VK_ADD => '+',
        VK_SUBTRACT => '-',
        _ => "+=-".chars().find(|&sign| key_for(sign) == Some((key, held.shift)))?,
    };
    modifiers.character(character, None)
}

#[derive(Default)]
pub struct Keyboard {
    /// The first half of a character that takes two UTF-16 units.
    half: Option<u16>,
}

impl Keyboard {
    /// `place` is the key's scan code, if the layout has no Latin letters.
    pub fn typed(&mut self, unit: u16, place: Option<u8>, held: Held) -> Option<Key> {
        let units = self.half.take().into_iter().chain([unit]);
        let Some(Ok(character)) = char::decode_utf16(units).last() else {
            self.half = Some(unit);
            return None;
        };
        // Windows reports AltGr as Ctrl with Alt. Alt alone comes in another message.
        if held.control && !held.alt {
            return None;
        }
        let us = place.and_then(|place| on_us_keyboard(place, held.shift));
        Modifiers { shift: held.shift, command: false, alt: held.logo }.character(character, us)
    }
}

fn named(key: VIRTUAL_KEY) -> Option<Key> {
    Some(match key {
        VK_LEFT => Key::Left,
        VK_RIGHT => Key::Right,
        VK_UP => Key::Up,
        VK_DOWN => Key::Down,
        VK_HOME => Key::Home,
        VK_END => Key::End,
        VK_PRIOR => Key::PageUp,
        VK_NEXT => Key::PageDown,
        VK_TAB => Key::Tab,
        VK_ESCAPE => Key::Esc,
        VK_RETURN => Key::Enter,
        VK_BACK => Key::Backspace,
        VK_DELETE => Key::Delete,
        _ => return None,
    })
}
