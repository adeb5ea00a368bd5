//! What a key means with the modifiers that are held, on any platform.

use super::event::Key;

/// Letters up to this one are Latin, with or without an accent.
pub const LAST_LATIN: char = '\u{24f}';

#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    pub shift: bool,
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    /// Alt or Super, whose shortcuts are the desktop's. AltGr is neither this nor `command`.
    pub alt: bool,
}

impl Modifiers {
    /// For a key that types nothing, such as `Key::Left`.
    pub fn named(self, key: Key) -> Option<Key> {
        if self.command && !self.alt && key == Key::Tab {
            return Some(if self.shift { Key::CtrlShiftTab } else { Key::CtrlTab });
        }
        if self.command || self.alt {
            return None;
        }
        Some(match key {
            Key::Left if self.shift => Key::ShiftLeft,
            Key::Right if self.shift => Key::ShiftRight,
            Key::Up if self.shift => Key::ShiftUp,
            Key::Down if self.shift => Key::ShiftDown,
            Key::Tab if self.shift => Key::ShiftTab,
            _ => key,
        })
    }

    /// For a key that types `typed`, or would without Ctrl. If the layout has no Latin letters,
    /// `us` is what the same key types on a US keyboard.
    pub fn character(self, typed: char, us: Option<char>) -> Option<Key> {
        if self.alt || typed.is_control() {
            return None;
        }
        // The US character also stands in for punctuation on a letter's key, as the Greek layout has `;` in
        // the place of Q.
        let stands_in = |us: &char| {
            !typed.is_ascii() || (us.is_ascii_alphabetic() && typed.is_ascii_punctuation())
        };
        let us = us.filter(stands_in);
        if !self.command {
            return Some(us.map_or(Key::Char(typed), |us| Key::Foreign(typed, us)));
        }
        match us.unwrap_or(typed).to_ascii_lowercase() {
            letter @ 'a'..='z' if self.shift => Some(Key::CtrlShift(letter)),
            symbol @ ('a'..='z' | '+' | '=' | '-') => Some(Key::Ctrl(symbol)),
            _ => None,
        }
    }
}

/// What the key with this PC scan code types on a US keyboard.
#[cfg(not(target_os = "macos"))]
pub fn on_us_keyboard(scan_code: u8, shift: bool) -> Option<char> {
    /// Each row's first code, and what it types without and with Shift.
    const ROWS: [(u8, &str, &str); 4] = [
        (0x02, "1234567890-=", "!@#$%^&*()_+"),
        (0x10, "qwertyuiop[]", "QWERTYUIOP{}"),
        (0x1e, "asdfghjkl;'`", "ASDFGHJKL:\"~"),
        (0x2b, "\\zxcvbnm,./", "|ZXCVBNM<>?"),
    ];
    ROWS.into_iter().find_map(|(first, plain, shifted)| {
        let row = if shift { shifted } else { plain };
        row.chars().nth(scan_code.checked_sub(first)?.into())
    })
}
