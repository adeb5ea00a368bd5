//! What xdotool cannot send. `tests/program/window/wine.rs` drives the real window.

use windows_sys::Win32::System::Memory::{GMEM_FIXED, GlobalAlloc};
use windows_sys::w;

use super::*;
use crate::ui::input::event::Key;

/// An invisible window with our procedure.
struct Hidden(HWND);

impl Hidden {
    fn new() -> Self {
        let (class, none) = (w!("STATIC"), null_mut());
        // SAFETY: the class is one of Windows' own, and all else may be null.
        let window = unsafe {
            CreateWindowExW(0, class, class, 0, 0, 0, 9, 9, HWND_MESSAGE, none, none, none)
        };
        listen(window).unwrap();
        Self(window)
    }

    fn send(&self, message: u32, wparam: WPARAM, lparam: LPARAM) -> Inbox {
        // SAFETY: each test sends what Windows would.
        unsafe { SendMessageW(self.0, message, wparam, lparam) };
        take_inbox()
    }
}

#[test]
fn a_touchpads_small_turns_add_up_to_notches() {
    let window = Hidden::new();
    let turn = |by: i16| window.send(WM_MOUSEHWHEEL, usize::from(by as u16) << 16, 0).events;
    assert_eq!(turn(100), []);
    assert_eq!(turn(150), [Event::Sideways(2)]);
    assert_eq!(turn(-130), [Event::Sideways(-1)]);
}

#[test]
fn a_drag_ends_when_another_window_takes_the_mouse() {
    let window = Hidden::new();
    window.send(WM_LBUTTONDOWN, 0, 0);
    let outside = Pixel::new(-2, 3);
    assert_eq!(window.send(WM_MOUSEMOVE, 0, 0x0003_fffe).events, [Event::Move(outside)]);
    let taken = || window.send(WM_CAPTURECHANGED, 0, 0).events;
    assert_eq!(taken(), [Event::Release(Button::Left, outside)]);
    assert_eq!(taken(), []);
}

#[test]
fn the_first_of_the_dropped_files_is_taken() {
    // Where the names begin, three fields that we do not read, and "the names are UTF-16".
    let header = [20u32, 0, 0, 0, 1].into_iter().flat_map(u32::to_le_bytes);
    let names = "C:\\Жизнь\\a b.rle\0C:\\c.rle\0\0".encode_utf16().flat_map(u16::to_le_bytes);
    let bytes: Vec<u8> = header.chain(names).collect();
    // SAFETY: the block is as long as the bytes. The procedure frees it.
    let files = unsafe {
        let block = GlobalAlloc(GMEM_FIXED, bytes.len());
        block.cast::<u8>().copy_from(bytes.as_ptr(), bytes.len());
        block
    };
    let inbox = Hidden::new().send(WM_DROPFILES, files as WPARAM, 0);
    assert_eq!(inbox.dropped, Some("C:\\Жизнь\\a b.rle".into()));
}

#[test]
fn the_window_gets_both_icons() {
    let window = Hidden::new();
    set_icons(window.0);
    for kind in [ICON_SMALL, ICON_BIG] {
        // SAFETY: the message carries no pointer.
        assert_ne!(unsafe { SendMessageW(window.0, WM_GETICON, kind as WPARAM, 0) }, 0);
    }
}

#[test]
fn altgr_types_and_is_no_shortcut() {
    let altgr = Held { control: true, alt: true, ..Held::default() };
    assert_eq!(keyboard::pressed(VK_Q, altgr, |_| None), None);
    assert_eq!(Keyboard::default().typed('@' as u16, None, altgr), Some(Key::Char('@')));
}

#[test]
fn ctrl_with_a_sign_follows_the_layout() {
    let french = |sign| match sign {
        '-' => Some((VK_6, false)),
        _ => Some((VK_OEM_PLUS, sign == '+')),
    };
    let press = |key, shift| {
        keyboard::pressed(key, Held { control: true, shift, ..Held::default() }, french)
    };
    assert_eq!(press(VK_6, false), Some(Key::Ctrl('-')));
    assert_eq!(press(VK_6, true), None);
    assert_eq!(press(VK_OEM_PLUS, true), Some(Key::Ctrl('+')));
    assert_eq!(press(VK_Z, true), Some(Key::CtrlShift('z')));
}

#[test]
fn any_character_can_be_typed() {
    let mut keyboard = Keyboard::default();
    let mut type_in = |unit, place| keyboard.typed(unit, place, Held::default());
    assert_eq!(type_in('й' as u16, Some(0x10)), Some(Key::Foreign('й', 'q')));
    assert_eq!(type_in('ю' as u16, Some(0x34)), Some(Key::Foreign('ю', '.')));
    assert_eq!(type_in('ζ' as u16, Some(0x2c)), Some(Key::Foreign('ζ', 'z')));
    assert_eq!(type_in(0xd83d, None), None);
    assert_eq!(type_in(0xde00, None), Some(Key::Char('😀')));
}
