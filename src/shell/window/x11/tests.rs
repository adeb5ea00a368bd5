//! Real keys and buttons on a private X server, and exactly the events that they give.

#[path = "../../../../tests/program/screen.rs"]
mod screen;

use super::*;
use crate::ui::input::event::Key::{self, Char, Ctrl, CtrlShift, Foreign};

struct Desk {
    listener: Listener,
    screen: screen::Screen,
}

impl Desk {
    fn new() -> Self {
        let screen = screen::Screen::start();
        let (connection, _) = RustConnection::connect(Some(&screen.display)).unwrap();
        let (root, window) = (connection.setup().roots[0].root, connection.generate_id().unwrap());
        let (class, plain) = (WindowClass::INPUT_OUTPUT, CreateWindowAux::new());
        connection.create_window(0, window, root, 0, 0, 99, 99, 0, class, 0, &plain).unwrap();
        connection.map_window(window).unwrap();
        let mut desk = Self { listener: Listener::new(connection, window).unwrap(), screen };
        desk.run("xdotool", "mousemove 5 5 key shift");
        desk
    }

    fn run(&mut self, program: &str, line: &str) -> Vec<Event> {
        let status = self.screen.command(program).args(line.split(' ')).status();
        assert!(status.expect("see tests/run").success());
        self.listener.connection.sync().unwrap();
        let mut inbox = Inbox::default();
        self.listener.drain(&mut inbox);
        inbox.events
    }

    /// A number is a key's code: 37 is Ctrl, 50 Shift, 66 Caps Lock and 108 AltGr.
    #[track_caller]
    fn types(&mut self, keys: &str, expected: &[Key]) {
        let expected: Vec<_> = expected.iter().copied().map(Event::Key).collect();
        assert_eq!(self.run("xdotool", &format!("key {keys}")), expected);
    }
}

#[test]
fn shift_comes_before_its_press_and_scrolling_goes_sideways() {
    let at = Pixel::new(5, 5);
    assert_eq!(
        Desk::new().run("xdotool", "keydown shift click 1 keyup shift click 6 click 7 click 4"),
        [
            Event::Shift(true),
            Event::Press(Button::Left, at),
            Event::Release(Button::Left, at),
            Event::Sideways(-1),
            Event::Sideways(1),
            Event::Wheel(1, at)
        ]
    );
}

#[test]
fn modifiers_change_what_a_key_means() {
    let mut desk = Desk::new();
    desk.types(
        "shift+Left shift+Tab ctrl+shift+z",
        &[Key::ShiftLeft, Key::ShiftTab, CtrlShift('z')],
    );
    desk.types("ctrl+plus ctrl+equal ctrl+minus", &[Ctrl('+'), Ctrl('='), Ctrl('-')]);
    desk.types("37+86 37+82 104", &[Ctrl('+'), Ctrl('-'), Key::Enter]);
    desk.types("alt+c super+c ctrl+alt+c alt+Tab c space", &[Char('c'), Char(' ')]);
    desk.types("66 54 37+52 66 54", &[Char('C'), Ctrl('z'), Char('c')]);
}

#[test]
fn keys_follow_the_layout_as_it_changes() {
    let mut desk = Desk::new();
    desk.run("setxkbmap", "de");
    desk.types("37+29 37+52 37+35 47", &[Ctrl('z'), Ctrl('y'), Ctrl('+'), Char('ö')]);
    desk.types("108+17 108+24 21 26", &[Char('['), Char('@'), Char('é')]);
    desk.run("setxkbmap", "fr");
    desk.types("37+24 37+25 37+15 34 50+26", &[Ctrl('a'), Ctrl('z'), Ctrl('-'), Char('Ê')]);
    desk.run("setxkbmap", "ru");
    desk.types("37+54 37+50+52 60 61", &[Ctrl('c'), CtrlShift('z'), Foreign('ю', '.'), Char('.')]);
    desk.types("66 37+52 27 66", &[Ctrl('z'), Foreign('К', 'r')]);
    desk.run("setxkbmap", "gr");
    desk.types("37+54 24 47 38", &[Ctrl('c'), Foreign(';', 'q'), Char('ά')]);
    desk.run("setxkbmap", "us,ru,gr");
    desk.types("ctrl+Cyrillic_ya Cyrillic_ka r", &[Ctrl('z'), Foreign('к', 'r'), Char('r')]);
    desk.types("ctrl+Greek_psi Greek_rho", &[Ctrl('c'), Foreign('ρ', 'r')]);
    desk.run("setxkbmap", "us -option compose:menu");
    desk.types("135 48 26", &[Char('é')]);
}
