//! What the page's script reports, and the keys that it stands for.

use crate::ui::input::event::Key;
use crate::ui::input::modifiers::{LAST_LATIN, Modifiers};

/// Places are in the canvas's own pixels.
#[derive(Debug, serde::Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Report {
    /// `button` counts from 0: left, middle, right.
    Mouse {
        phase: Phase,
        button: u8,
        x: i32,
        y: i32,
        shift: bool,
    },
    Touch {
        phase: Phase,
        finger: i64,
        x: i32,
        y: i32,
    },
    Wheel {
        up: i32,
        right: i32,
        x: i32,
        y: i32,
    },
    /// With the browser's names for what was typed, and for the key's place on the keyboard.
    Key {
        key: String,
        code: String,
        ctrl: bool,
        shift: bool,
    },
    File {
        name: String,
    },
    Trouble {
        text: String,
    },
    /// The page may be about to end.
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Down,
    Move,
    Up,
    Leave,
}

pub fn key(name: &str, code: &str, ctrl: bool, shift: bool) -> Option<Key> {
    let only = |text: &str| text.parse::<char>().ok();
    let modifiers = Modifiers { shift, command: ctrl, alt: false };
    let Some(typed) = only(name) else { return modifiers.named(named_key(name)?) };
    let on_us_keyboard = match code {
        "BracketLeft" => Some('['),
        "BracketRight" => Some(']'),
        "Comma" => Some(','),
        "Period" => Some('.'),
        _ => code.strip_prefix("Key").and_then(only).map(|it| it.to_ascii_lowercase()),
    };
    modifiers
        .character(typed, on_us_keyboard.filter(|_| typed.is_alphabetic() && typed > LAST_LATIN))
}

fn named_key(name: &str) -> Option<Key> {
    Some(match name {
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "Tab" => Key::Tab,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "Escape" => Key::Esc,
        "Enter" => Key::Enter,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        _ => return None,
    })
}

#[cfg(test)]
#[test]
fn shortcuts_follow_the_letter_in_any_layout() {
    assert_eq!(key("z", "KeyW", true, false), Some(Key::Ctrl('z')));
    assert_eq!(key("Я", "KeyZ", true, true), Some(Key::CtrlShift('z')));
    assert_eq!(key("ю", "Period", false, false), Some(Key::Foreign('ю', '.')));
    assert_eq!(key("é", "KeyE", false, false), Some(Key::Char('é')));
    assert_eq!(key("ArrowUp", "ArrowUp", false, true), Some(Key::ShiftUp));
    assert_eq!(key("F5", "F5", false, false), None);
}
