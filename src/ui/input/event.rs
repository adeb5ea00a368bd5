//! What the user did, as plain data.

use std::fmt;

use crate::base::geom::Pixel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Move(Pixel),
    /// The pointer left the window.
    Leave,
    Press(Button, Pixel),
    Release(Button, Pixel),
    /// The wheel turned by so many notches. Away from the user is positive.
    Wheel(i32, Pixel),
    /// Notches to the right, as two fingers on a touchpad give them.
    Sideways(i32),
    /// A finger that is on a panel or a card has moved down by so many pixels.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    Scroll(i32, Pixel),
    /// Whether Shift is held, for the presses that follow.
    Shift(bool),
    Key(Key),
}

impl Event {
    /// The event itself, and before a press, whether Shift is held.
    #[cfg(feature = "desktop")]
    pub fn with_shift(self, is_held: bool) -> impl Iterator<Item = Event> {
        matches!(self, Event::Press(..)).then_some(Event::Shift(is_held)).into_iter().chain([self])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A character as typed, whatever the keyboard's layout. Keys pressed with Alt or Super are not reported.
    Char(char),
    /// A letter that is not Latin, as typed, and what the same key types on a US keyboard.
    Foreign(char, char),
    /// A lower-case Latin letter, `+`, `=` or `-`, with Ctrl, or with Cmd on macOS.
    Ctrl(char),
    /// Such a letter with Shift as well.
    CtrlShift(char),
    ShiftLeft,
    ShiftRight,
    ShiftUp,
    ShiftDown,
    ShiftTab,
    CtrlTab,
    CtrlShiftTab,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Tab,
    Esc,
    Enter,
    Backspace,
    Delete,
}

impl Key {
    /// The key as a text field takes it: a letter that is not Latin stays as it was typed.
    pub fn as_text(self) -> Key {
        if let Key::Foreign(typed, _) = self { Key::Char(typed) } else { self }
    }

    /// The key as the table of actions lists it, so that shortcuts work in any alphabet and with Caps Lock
    /// on.
    pub fn as_shortcut(self) -> Key {
        match self {
            Key::Char(latin) | Key::Foreign(_, latin) => Key::Char(latin.to_ascii_lowercase()),
            _ => self,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let modifier = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        match self {
            Key::Char(' ') => f.write_str("Space"),
            Key::Char(character) => write!(f, "{character}"),
            Key::Ctrl('+') => write!(f, "{modifier}+plus"),
            Key::Ctrl('-') => write!(f, "{modifier}+minus"),
            Key::Ctrl(letter) => write!(f, "{modifier}+{}", letter.to_ascii_uppercase()),
            Key::CtrlShift(letter) => write!(f, "{modifier}+Shift+{}", letter.to_ascii_uppercase()),
            named => f.write_str(
                &format!("{named:?}").replace("Ctrl", "Ctrl+").replace("Shift", "Shift+"),
            ),
        }
    }
}
