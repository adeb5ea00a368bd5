//! Keys, through minifb's callback, as its polling loses quick taps.

use std::sync::mpsc::Sender;

use minifb::Key as Native;

use crate::ui::input::event::{Event, Key};
use crate::ui::input::modifiers::LAST_LATIN;
use crate::ui::input::modifiers::Modifiers;

/// What macOS types for arrows, Delete and the function keys.
const FUNCTION_KEYS: std::ops::RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';
const SHIFT: [Native; 2] = [Native::LeftShift, Native::RightShift];
const CTRL: [Native; 2] = [Native::LeftCtrl, Native::RightCtrl];
const ALT: [Native; 2] = [Native::LeftAlt, Native::RightAlt];
const SUPER: [Native; 2] = [Native::LeftSuper, Native::RightSuper];

pub enum Signal {
    Typed(char),
    Changed(Native, bool),
}

pub struct Listener(pub Sender<Signal>);

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(character) =
            char::from_u32(code).filter(|character| !FUNCTION_KEYS.contains(character))
        {
            self.0.send(Signal::Typed(character)).ok();
        }
    }

    fn set_key_state(&mut self, key: Native, down: bool) {
        self.0.send(Signal::Changed(key, down)).ok();
    }
}

#[derive(Default)]
pub struct Keyboard {
    is_mac: bool,
    /// The keys that are held. Left and right modifiers are kept apart, as macOS reports both whenever either
    /// changes.
    down: Vec<Native>,
    /// The key that the next character comes from, as a US keyboard has it.
    us: Option<char>,
    had_focus: bool,
}

impl Keyboard {
    pub fn new(is_mac: bool) -> Self {
        Self { is_mac, ..Self::default() }
    }

    pub fn read(
        &mut self,
        signals: impl Iterator<Item = Signal>,
        has_focus: bool,
        events: &mut Vec<Event>,
    ) {
        for signal in signals {
            let key = match signal {
                Signal::Typed(character) => self.typed(character),
                Signal::Changed(key, down) => self.changed(key, down),
            };
            events.extend(key.map(Event::Key));
        }
        // A modifier that is let go in another window would otherwise stay down for ever.
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            self.down.clear();
        }
    }

    fn holds(&self, pair: [Native; 2]) -> bool {
        pair.iter().any(|key| self.down.contains(key))
    }

    pub fn modifiers(&self) -> Modifiers {
        Modifiers {
            shift: self.holds(SHIFT),
            command: self.holds(CTRL) || (self.is_mac && self.holds(SUPER)),
            alt: self.holds(ALT) || (!self.is_mac && self.holds(SUPER)),
        }
    }

    fn changed(&mut self, key: Native, down: bool) -> Option<Key> {
        self.down.retain(|&other| other != key);
        if !down {
            return None;
        }
        self.down.push(key);
        self.us = on_us_keyboard(key);
        match named(key) {
            Some(key) => self.modifiers().named(key),
            // No character is typed while Ctrl is held, so the key is known by its place on a US keyboard.
            None if self.holds(CTRL) => self.modifiers().character(self.us?, None),
            None => None,
        }
    }

    fn typed(&mut self, typed: char) -> Option<Key> {
        let (mut held, us) = (self.modifiers(), self.us.take());
        if self.holds(CTRL) {
            return None;
        }
        // Option types characters, as AltGr does.
        if self.is_mac && held.alt && !held.command && !typed.is_ascii_alphabetic() {
            held.alt = false;
            return held.character(typed, None);
        }
        held.character(typed, us.filter(|_| typed.is_alphabetic() && typed > LAST_LATIN))
    }
}

fn on_us_keyboard(key: Native) -> Option<char> {
    Some(match key {
        Native::Comma => ',',
        Native::Period => '.',
        Native::LeftBracket => '[',
        Native::RightBracket => ']',
        Native::Equal => '=',
        Native::NumPadPlus => '+',
        Native::Minus | Native::NumPadMinus => '-',
        _ => return ('a'..='z').nth((key as usize).checked_sub(Native::A as usize)?),
    })
}

fn named(key: Native) -> Option<Key> {
    Some(match key {
        Native::Left => Key::Left,
        Native::Right => Key::Right,
        Native::Up => Key::Up,
        Native::Down => Key::Down,
        Native::Home => Key::Home,
        Native::End => Key::End,
        Native::PageUp => Key::PageUp,
        Native::PageDown => Key::PageDown,
        Native::Tab => Key::Tab,
        Native::Escape => Key::Esc,
        Native::Enter | Native::NumPadEnter => Key::Enter,
        Native::Backspace => Key::Backspace,
        Native::Delete => Key::Delete,
        _ => return None,
    })
}
