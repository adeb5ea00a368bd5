//! Replays of what minifb's `OSXWindow.m` and `OSXWindowFrameView.m` send.

use std::sync::mpsc::{self, Receiver};

use minifb::InputCallback;
use minifb::Key as Native;
use minifb::Key::*;

use super::keyboard::{Keyboard, Listener, Signal};
use crate::base::geom::Pixel;
use crate::shell::window::scroll::Scroll;
use crate::ui::input::event::{Event, Key};

struct Mac {
    listener: Listener,
    signals: Receiver<Signal>,
    keyboard: Keyboard,
}

impl Mac {
    fn new() -> Self {
        let (sender, signals) = mpsc::channel();
        Self { listener: Listener(sender), signals, keyboard: Keyboard::new(true) }
    }

    /// `flagsChanged` reports every modifier, in this order.
    fn hold(&mut self, held: &[Native]) {
        for key in
            [LeftCtrl, RightCtrl, LeftShift, RightShift, LeftAlt, RightAlt, LeftSuper, RightSuper]
        {
            self.listener.set_key_state(key, held.contains(&key));
        }
    }

    /// `keyDown` gives the key's place and then its character, unless that is a control character.
    fn tap(&mut self, key: Native, typed: char) {
        self.listener.set_key_state(key, true);
        if !typed.is_control() {
            self.listener.add_char(typed.into());
        }
        self.listener.set_key_state(key, false);
    }

    fn read(&mut self, has_focus: bool) -> Vec<Event> {
        let mut events = Vec::new();
        self.keyboard.read(self.signals.try_iter(), has_focus, &mut events);
        events
    }
}

#[track_caller]
fn check(held: &[Native], key: Native, typed: char, expected: Option<Key>) {
    let mut mac = Mac::new();
    mac.hold(held);
    mac.tap(key, typed);
    mac.hold(&[]);
    assert_eq!(mac.read(true), Vec::from_iter(expected.map(Event::Key)));
}

#[test]
fn either_cmd_makes_a_shortcut_and_never_a_letter() {
    for cmd in [LeftSuper, RightSuper] {
        check(&[cmd], C, 'c', Some(Key::Ctrl('c')));
        check(&[cmd, LeftShift], Z, 'z', Some(Key::CtrlShift('z')));
        check(&[cmd], Minus, '-', Some(Key::Ctrl('-')));
        check(&[cmd], Period, '.', None);
        check(&[cmd, LeftAlt], C, 'ç', None);
    }
    check(&[LeftCtrl], C, '\u{3}', Some(Key::Ctrl('c')));
    check(&[], C, 'c', Some(Key::Char('c')));
}

#[test]
fn keys_follow_the_layout() {
    check(&[LeftSuper], Y, 'z', Some(Key::Ctrl('z')));
    check(&[LeftSuper], Z, 'я', Some(Key::Ctrl('z')));
    check(&[], R, 'к', Some(Key::Foreign('к', 'r')));
    check(&[], LeftBracket, 'ü', Some(Key::Char('ü')));
    check(&[LeftAlt], Key5, '[', Some(Key::Char('[')));
    check(&[LeftAlt], C, 'ç', Some(Key::Char('ç')));
}

#[test]
fn arrows_are_not_also_characters() {
    check(&[], Left, '\u{f702}', Some(Key::Left));
    check(&[RightShift], Up, '\u{f700}', Some(Key::ShiftUp));
    check(&[], Delete, '\u{f728}', Some(Key::Delete));
    check(&[], F1, '\u{f704}', None);
}

#[test]
fn modifiers_are_let_go_with_the_focus() {
    let mut mac = Mac::new();
    mac.hold(&[LeftShift, LeftSuper]);
    assert_eq!((mac.read(true), mac.keyboard.modifiers().shift), (vec![], true));
    assert_eq!((mac.read(false), mac.keyboard.modifiers().shift), (vec![], false));
    mac.tap(C, 'c');
    assert_eq!(mac.read(true), [Event::Key(Key::Char('c'))]);
}

#[test]
fn a_touchpad_scrolls_both_ways_by_parts_of_a_notch() {
    let (mut scroll, at) = (Scroll::<1>::default(), Pixel::new(3, 4));
    let swipe = [(-0.5, 0.25), (-0.75, 0.25), (0.25, 0.5), (0.25, 0.5), (2.25, 0.0), (0.0, -3.0)];
    let events: Vec<_> =
        swipe.into_iter().filter_map(|(left, up)| scroll.add(left, up, at)).collect();
    assert_eq!(
        events,
        [Event::Sideways(1), Event::Wheel(1, at), Event::Sideways(-2), Event::Wheel(-3, at)]
    );
}
