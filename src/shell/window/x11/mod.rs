//! The window on X11. minifb polls the buttons, and so loses quick clicks, and it knows keys only
//! by the first layout. A second connection, with an invisible window over minifb's, gets every
//! event in order.

mod drop;
mod keyboard;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::Event as Native;
use x11rb::protocol::xinerama::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ButtonPressEvent, ChangeWindowAttributesAux, ConnectionExt, CreateWindowAux,
    EventMask, KeyButMask, PropMode, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::icon;
use super::platform::{Display, Inbox, Input};
use crate::base::geom::{Pixel, Size};
use crate::gfx::MAX_CANVAS_SIDE;
use crate::ui::input::event::{Button, Event};
use drop::DropTarget;
use keyboard::Keyboard;

/// The instance and the class. The desktop entry names the class too.
const CLASS: &[u8] = b"life\0Life\0";
const ICON_SIDES: [u32; 4] = [16, 32, 48, 128];

#[allow(unsafe_code)]
pub fn prepare() -> Option<Display> {
    // minifb crashes if the environment names an input method that is not running.
    // SAFETY: the window is opened before any thread starts, so nothing else reads the environment.
    unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    let (connection, screen) = RustConnection::connect(None).ok()?;
    let screen = connection.setup().roots.get(screen)?;
    let whole = Size::new(screen.width_in_pixels.into(), screen.height_in_pixels.into());
    Some(Display { size: first_monitor(&connection).unwrap_or(whole), dpi: dpi(&connection) })
}

/// The size of the first monitor. X11's own screen size would span all the monitors together.
fn first_monitor(connection: &RustConnection) -> Option<Size> {
    let monitors = connection.xinerama_query_screens().ok()?.reply().ok()?.screen_info;
    monitors.first().map(|monitor| Size::new(monitor.width.into(), monitor.height.into()))
}

fn dpi(connection: &RustConnection) -> Option<f32> {
    let resources = x11rb::resource_manager::new_from_resource_manager(connection).ok()??;
    resources.get_string("Xft.dpi", "Xft.Dpi")?.trim().parse().ok()
}

pub fn attach(window: &mut minifb::Window) -> Result<Listener> {
    let (connection, _) = RustConnection::connect(None)?;
    let window = window.get_window_handle().addr() as Window;
    dress(&connection, window)?;
    Listener::new(connection, window)
}

fn dress(connection: &RustConnection, window: Window) -> Result<()> {
    let replace = PropMode::REPLACE;
    connection.change_property8(replace, window, AtomEnum::WM_CLASS, AtomEnum::STRING, CLASS)?;
    let icons = ICON_SIDES.map(|side| [vec![side, side], icon::pixels(side)].concat()).concat();
    let property = connection.intern_atom(false, b"_NET_WM_ICON")?.reply()?.atom;
    connection.change_property32(replace, window, property, AtomEnum::CARDINAL, &icons)?;
    Ok(())
}

pub struct Listener {
    connection: RustConnection,
    keyboard: Keyboard,
    drops: DropTarget,
}

impl Listener {
    fn new(connection: RustConnection, window: Window) -> Result<Self> {
        let keyboard = Keyboard::new(&connection)?;
        let cover = connection.generate_id()?;
        let mouse = EventMask::BUTTON_PRESS
            | EventMask::BUTTON_RELEASE
            | EventMask::POINTER_MOTION
            | EventMask::LEAVE_WINDOW;
        // A child is clipped to its parent, so one of the largest size never needs resizing.
        let side = MAX_CANVAS_SIDE as u16;
        let mouse = CreateWindowAux::new().event_mask(mouse);
        let class = WindowClass::INPUT_ONLY;
        connection.create_window(0, cover, window, 0, 0, side, side, 0, class, 0, &mouse)?;
        let others =
            ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE | EventMask::KEY_PRESS);
        connection.change_window_attributes(window, &others)?;
        let drops = DropTarget::new(&connection, window, cover)?;
        connection.map_window(cover)?.check()?;
        Ok(Self { connection, keyboard, drops })
    }

    fn drain(&mut self, inbox: &mut Inbox) {
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            // A drag whose source has gone, say, is no reason to close the window.
            self.handle(event, inbox).ok();
        }
    }

    fn handle(&mut self, event: Native, inbox: &mut Inbox) -> Result<()> {
        let events = &mut inbox.events;
        match event {
            Native::Expose(_) => inbox.exposed = true,
            Native::MotionNotify(motion) => {
                events.push(Event::Move(Pixel::new(motion.event_x.into(), motion.event_y.into())))
            }
            Native::LeaveNotify(_) => events.push(Event::Leave),
            Native::ButtonPress(press) => {
                let shift = press.state.contains(KeyButMask::SHIFT);
                events.extend(pressed(&press).into_iter().flat_map(|it| it.with_shift(shift)));
            }
            Native::ButtonRelease(release) => {
                if let Some(Event::Press(button, at)) = pressed(&release) {
                    events.push(Event::Release(button, at));
                }
            }
            Native::KeyPress(press) => {
                events.extend(self.keyboard.press(&self.connection, &press)?.map(Event::Key))
            }
            Native::XkbNewKeyboardNotify(_) | Native::XkbMapNotify(_) => {
                self.keyboard.forget_layout()
            }
            Native::ClientMessage(message) => self.drops.answer(&self.connection, &message)?,
            Native::SelectionNotify(notice) => {
                inbox.dropped = self.drops.receive(&self.connection, &notice)?
            }
            _ => {}
        }
        Ok(())
    }
}

fn pressed(press: &ButtonPressEvent) -> Option<Event> {
    let at = Pixel::new(press.event_x.into(), press.event_y.into());
    Some(match press.detail {
        1 => Event::Press(Button::Left, at),
        2 => Event::Press(Button::Middle, at),
        3 => Event::Press(Button::Right, at),
        4 => Event::Wheel(1, at),
        5 => Event::Wheel(-1, at),
        6 => Event::Sideways(-1),
        7 => Event::Sideways(1),
        _ => return None,
    })
}

impl Input for Listener {
    fn read(&mut self, _: &mut minifb::Window, inbox: &mut Inbox) {
        self.drain(inbox);
    }

    fn queues(&self) -> bool {
        true
    }
}
