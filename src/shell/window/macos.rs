//! The window on macOS: minifb's own input, with some of its faults mended through AppKit.
#![allow(unsafe_code)]

use anyhow::Result;
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2::{class, msg_send, sel};

use super::platform::Display;
use super::portable::{self, Polled};

/// There is no need to measure the display, as macOS takes sizes in points and scales them itself.
pub fn prepare() -> Option<Display> {
    None
}

pub fn attach(window: &mut minifb::Window) -> Result<Polled> {
    make_quit_close_the_window();
    update_with_no_input(window);
    let mut input = portable::attach(window);
    input.has_focus = is_key_window;
    Ok(input)
}

/// minifb has nowhere to put input until its first update has ended, and crashes on any that comes
/// sooner. So what is waiting is thrown away, just before that update.
fn update_with_no_input(window: &mut minifb::Window) {
    /// AppKit's masks for the buttons, the keys, the modifiers and the wheel.
    const INPUT: u64 = 0b1_1110 | 0b111 << 10 | 1 << 22 | 0b11 << 25;
    // SAFETY: these are AppKit's methods with their own types, on the main thread.
    unsafe {
        let app: Retained<AnyObject> = msg_send![class!(NSApplication), sharedApplication];
        let () =
            msg_send![&*app, discardEventsMatchingMask: INPUT, beforeEvent: None::<&AnyObject>];
    }
    window.update();
}

/// minifb's `is_active` is inverted, and never changes back.
fn is_key_window(window: &mut minifb::Window) -> bool {
    // SAFETY: the handle is an NSWindow that lives as long as `window`, on this thread.
    unsafe { msg_send![window.get_window_handle().cast::<AnyObject>(), isKeyWindow] }
}

/// minifb's Quit ends the process on the spot, before the last edits are written.
fn make_quit_close_the_window() -> Option<()> {
    type Object = Option<Retained<AnyObject>>;
    // SAFETY: these are AppKit's methods with their own types, on the main thread, and each index
    // is checked.
    unsafe {
        let app: Object = msg_send![class!(NSApplication), sharedApplication];
        let bar: Object = msg_send![&*app?, mainMenu];
        let items: Object = msg_send![&*bar?, itemArray];
        let first: Object = msg_send![&*items?, firstObject];
        let menu: Object = msg_send![&*first?, submenu];
        let (menu, anyone) = (menu?, None::<&AnyObject>);
        let index: isize =
            msg_send![&*menu, indexOfItemWithTarget: anyone, andAction: sel!(terminate:)];
        if index < 0 {
            return None;
        }
        let quit: Object = msg_send![&*menu, itemAtIndex: index];
        let () = msg_send![&*quit?, setAction: sel!(performClose:)];
    }
    Some(())
}
