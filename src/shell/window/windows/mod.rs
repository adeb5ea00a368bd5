//! The window on Windows. minifb polls the mouse and knows keys only by their place, so we put a
//! procedure of our own before its window's, and take every message as it comes.

// Every call to Windows is unsafe. They are all in this file.
#![allow(unsafe_code)]

mod keyboard;
mod mouse;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use anyhow::{Result, ensure};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::ScreenToClient;
use windows_sys::Win32::UI::Controls::WM_MOUSELEAVE;
use windows_sys::Win32::UI::HiDpi::GetDpiForSystem;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::Shell::{
    DefSubclassProc, DragAcceptFiles, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass,
};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::icon;
use super::platform::{Display, Inbox, Input};
use crate::base::geom::{Pixel, Size};
use crate::ui::input::event::{Button, Event};
use keyboard::{Held, Keyboard};
use mouse::Mouse;

#[derive(Default)]
struct Heard {
    inbox: Inbox,
    keyboard: Keyboard,
    mouse: Mouse,
}

thread_local! {
    /// The input that `procedure` has gathered. Some calls to Windows run `procedure` again before they
    /// return, so those must never be made while this is borrowed.
    static HEARD: RefCell<Heard> = RefCell::default();
}

/// Tells Windows that the program does its own scaling, or it would stretch and blur our pixels on a dense
/// screen.
pub fn prepare() -> Option<Display> {
    // SAFETY: none of these takes a pointer.
    let (width, height, dpi) = unsafe {
        SetProcessDPIAware();
        (GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN), GetDpiForSystem())
    };
    let size = Size::new(width as u32, height as u32);
    (width > 0 && height > 0).then_some(Display { size, dpi: Some(dpi as f32) })
}

pub struct Messages;

pub fn attach(window: &mut minifb::Window) -> Result<Messages> {
    listen(window.get_window_handle())?;
    set_icons(window.get_window_handle());
    Ok(Messages)
}

impl Input for Messages {
    fn read(&mut self, _: &mut minifb::Window, inbox: &mut Inbox) {
        let heard = take_inbox();
        inbox.events.extend(heard.events);
        inbox.dropped = heard.dropped.or(inbox.dropped.take());
    }

    fn queues(&self) -> bool {
        true
    }
}

fn take_inbox() -> Inbox {
    HEARD.with_borrow_mut(|heard| std::mem::take(&mut heard.inbox))
}

fn listen(window: HWND) -> Result<()> {
    // SAFETY: the window is this thread's, and the procedure needs no data from it.
    unsafe {
        ensure!(SetWindowSubclass(window, Some(procedure), 0, 0) != 0, "cannot hear the window");
        DragAcceptFiles(window, 1);
    }
    Ok(())
}

fn set_icons(window: HWND) {
    for (kind, metric) in [(ICON_SMALL, SM_CXSMICON), (ICON_BIG, SM_CXICON)] {
        // SAFETY: it takes no pointer.
        let side = unsafe { GetSystemMetrics(metric) };
        let pixels = icon::pixels(side as u32);
        let opaque = vec![0; pixels.len() * 4];
        // SAFETY: both arrays hold at least a square of that side, and Windows copies them.
        unsafe {
            let icon =
                CreateIcon(null_mut(), side, side, 1, 32, opaque.as_ptr(), pixels.as_ptr().cast());
            SendMessageW(window, WM_SETICON, kind as WPARAM, icon as LPARAM);
        }
    }
}

extern "system" fn procedure(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    let at = Pixel::new((lparam as i16).into(), high_half(lparam as usize));
    match message {
        WM_MOUSEMOVE => {
            ask_to_hear_of_leaving(window);
            hear(|_| Some(Event::Move(at)));
        }
        WM_MOUSELEAVE => hear(|_| Some(Event::Leave)),
        WM_LBUTTONDOWN => press(window, Button::Left, at),
        WM_MBUTTONDOWN => press(window, Button::Middle, at),
        WM_RBUTTONDOWN => press(window, Button::Right, at),
        WM_LBUTTONUP => release(Button::Left, at),
        WM_MBUTTONUP => release(Button::Middle, at),
        WM_RBUTTONUP => release(Button::Right, at),
        WM_CAPTURECHANGED if lparam != window as LPARAM => hear(|heard| heard.mouse.release_all()),
        WM_MOUSEWHEEL => {
            let at = from_screen(window, at);
            hear(|heard| heard.mouse.wheel(high_half(wparam), at));
        }
        WM_MOUSEHWHEEL => hear(|heard| heard.mouse.sideways(high_half(wparam))),
        WM_KEYDOWN => hear(|_| keyboard::pressed(wparam as u16, held(), key_for).map(Event::Key)),
        WM_KEYUP => {}
        WM_CHAR => {
            let place = key_for('a').is_none().then_some((lparam >> 16) as u8);
            hear(|heard| heard.keyboard.typed(wparam as u16, place, held()).map(Event::Key));
        }
        WM_DROPFILES => {
            let dropped = first_file(wparam as HDROP);
            HEARD.with_borrow_mut(|heard| heard.inbox.dropped = dropped);
        }
        // SAFETY: the message is passed on as it came. minifb would swallow Alt+F4.
        WM_SYSKEYDOWN => return unsafe { DefWindowProcW(window, message, wparam, lparam) },
        // SAFETY: the message is passed on as it came.
        _ => return unsafe { DefSubclassProc(window, message, wparam, lparam) },
    }
    0
}

fn high_half(word: usize) -> i32 {
    ((word >> 16) as i16).into()
}

/// Queues the events.
fn hear<Events: IntoIterator<Item = Event>>(translate: impl FnOnce(&mut Heard) -> Events) {
    let shift = held().shift;
    HEARD.with_borrow_mut(|heard| {
        for event in translate(heard) {
            heard.mouse.follow(event);
            heard.inbox.events.extend(event.with_shift(shift));
        }
    });
}

fn press(window: HWND, button: Button, at: Pixel) {
    // SAFETY: the window is this thread's. With the capture, a drag may end outside it.
    unsafe { SetCapture(window) };
    hear(|_| Some(Event::Press(button, at)));
}

fn release(button: Button, at: Pixel) {
    hear(|_| Some(Event::Release(button, at)));
    if !HEARD.with_borrow(|heard| heard.mouse.is_dragging()) {
        // SAFETY: it takes no pointer.
        unsafe { ReleaseCapture() };
    }
}

fn ask_to_hear_of_leaving(window: HWND) {
    let mut request = TRACKMOUSEEVENT {
        cbSize: size_of::<TRACKMOUSEEVENT>() as u32,
        dwFlags: TME_LEAVE,
        hwndTrack: window,
        dwHoverTime: 0,
    };
    // SAFETY: the request outlives the call.
    unsafe { TrackMouseEvent(&mut request) };
}

fn from_screen(window: HWND, at: Pixel) -> Pixel {
    let mut point = POINT { x: at.x, y: at.y };
    // SAFETY: the point outlives the call.
    unsafe { ScreenToClient(window, &mut point) };
    Pixel::new(point.x, point.y)
}

/// The modifier keys as they were when the present message was sent. Asking each time means that none can
/// stick down.
fn held() -> Held {
    // SAFETY: it takes no pointer.
    let is_down = |key: VIRTUAL_KEY| unsafe { GetKeyState(key.into()) } < 0;
    Held {
        shift: is_down(VK_SHIFT),
        control: is_down(VK_CONTROL),
        alt: is_down(VK_MENU),
        logo: is_down(VK_LWIN) || is_down(VK_RWIN),
    }
}

/// The key that types `character` in the present layout, and whether it needs Shift.
fn key_for(character: char) -> Option<(VIRTUAL_KEY, bool)> {
    // SAFETY: it takes no pointer.
    let [key, modifiers] = unsafe { VkKeyScanW(character as u16) }.to_le_bytes();
    (modifiers <= 1).then_some((key.into(), modifiers == 1))
}

fn first_file(files: HDROP) -> Option<PathBuf> {
    // SAFETY: the list came with the message and is ours to free. The name's room is given with it.
    unsafe {
        let mut name = vec![0; DragQueryFileW(files, 0, null_mut(), 0) as usize + 1];
        let length = DragQueryFileW(files, 0, name.as_mut_ptr(), name.len() as u32) as usize;
        DragFinish(files);
        (length > 0).then(|| OsString::from_wide(&name[..length]).into())
    }
}
