//! The real window: it feeds the app with input and time, shows its pixels and does its effects.

pub mod desktop_entry;
mod icon;

#[cfg(target_os = "macos")]
mod macos;
mod platform;
mod portable;
mod printer;
mod scroll;

#[cfg(windows)]
mod windows;

#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

#[cfg(target_os = "macos")]
use macos as system;

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use minifb::{ScaleMode, WindowOptions};

use super::io::autosave_store::AutosaveStore;
use super::io::{preferences, source, terminal};
use super::tasks::workers::Workers;
use crate::app::App;
use crate::base::geom::Size;
use crate::base::threads::{Instant, sleep};
use crate::gfx::MAX_CANVAS_SIDE;
use crate::session::task::{Reply, Task};
use crate::session::{Command, Effect};
use crate::settings::Settings;
use crate::ui::help;
use platform::{Inbox, Input};
use printer::Printer;

#[cfg(windows)]
use windows as system;
#[cfg(all(unix, not(target_os = "macos")))]
use x11 as system;

const FRAME: Duration = Duration::from_micros(16_600);
/// How often input is read between frames. It keeps keys and clicks in their order, and where the
/// mouse can only be polled, it is what catches a short tap.
const POLL: Duration = Duration::from_millis(4);
/// After this long without input, reading once a frame will do, if the mouse queues its events.
const IDLE_AFTER: Duration = Duration::from_secs(1);

pub fn run(settings: Settings) -> Result<()> {
    let mut window = Window::open(settings)?;
    let mut turns = std::iter::repeat_with(|| in_a_frame(|| window.turn()));
    let outcome = turns.find(|open| !matches!(open, Ok(true))).transpose();
    let closed = window.close();
    outcome.and(closed)
}

/// Runs one frame. On macOS it runs in an autorelease pool, without which the objects that minifb makes as it
/// draws would never be freed.
fn in_a_frame<T>(turn: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "macos")]
    return objc2::rc::autoreleasepool(|_| turn());
    #[cfg(not(target_os = "macos"))]
    turn()
}

pub struct Window {
    pub app: App,
    /// How many frames have been shown.
    pub frames: u64,
    native: minifb::Window,
    workers: Workers,
    printer: Printer,
    input: Box<dyn Input>,
    title: String,
    inbox: Inbox,
    last_frame: Instant,
    next_frame: Instant,
    last_input: Instant,
}

impl Window {
    /// Call before any thread starts.
    pub fn open(mut settings: Settings) -> Result<Self> {
        settings.recall(preferences::stored);
        if let Some(display) = system::prepare() {
            settings.scale = settings.scale.or_else(|| Some(display.scale_for(&settings)));
        }
        let app = source::open_app(settings, AutosaveStore::of_user().leftovers())?;
        let (title, size) = (app.title(), app.canvas().size());
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut native = minifb::Window::new(&title, size.width as usize, size.height as usize, options).map_err(|cause| {
            let is_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some();
            let why = if is_wayland { "Wayland needs XWayland for this program, and that is not running" } else { "there seems to be no display" };
            anyhow!("cannot open a window, as {why} ({cause:?}). `life run`, `life render` and `life -t` work without one")
        })?;
        native.set_target_fps(0);
        let [red, green, blue] = app.session().tab.viewport.look.palette.velum.channels();
        native.set_background_color(red, green, blue);
        let input: Box<dyn Input> = match system::attach(&mut native) {
            Ok(input) => Box::new(input),
            Err(_) => Box::new(portable::attach(&mut native)),
        };
        let now = Instant::now();
        let mut workers = Workers::start(&app.session().settings);
        workers.send(Task::Index);
        Ok(Self {
            workers,
            app,
            printer: Printer::start(),
            frames: 0,
            native,
            input,
            title,
            inbox: Inbox::default(),
            last_frame: now,
            next_frame: now,
            last_input: now,
        })
    }

    /// One frame. Returns whether the window is still open.
    pub fn turn(&mut self) -> Result<bool> {
        self.wait_for_frame();
        let (width, height) = self.native.get_size();
        let side = |length: usize| length.clamp(1, MAX_CANVAS_SIDE as usize) as u32;
        self.app.resize(Size::new(side(width), side(height)));

        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        self.next_frame = (self.next_frame + FRAME).max(now);
        self.workers.replies().into_iter().for_each(|reply| self.app.receive(reply));
        let inbox = std::mem::take(&mut self.inbox);
        if let Some(path) = inbox.dropped {
            self.app.apply(Command::Open(path));
        }
        if self.app.frame(&inbox.events, elapsed) || inbox.exposed {
            self.present()?;
        }
        let goes_on = self.do_effects() && self.native.is_open();
        self.app.set_output_blocked(self.printer.is_behind()?);
        Ok(goes_on)
    }

    /// Returns whether to go on.
    fn do_effects(&mut self) -> bool {
        let mut goes_on = true;
        for effect in self.app.take_effects() {
            match effect {
                Effect::Print(line) => self.printer.print(line),
                Effect::PrintHelp => {
                    let settings = &self.app.session().settings;
                    self.printer.print(help::text(settings.scheme) + &settings.more_help)
                }
                Effect::Do(task) => self.workers.send(task),
                Effect::Quit => goes_on = false,
            }
        }
        goes_on
    }

    /// Waits until the last edits and files are on disk. The window is gone by then, so failures are told in
    /// the terminal.
    fn close(mut self) -> Result<()> {
        self.app.close();
        self.do_effects();
        drop(self.native);
        for reply in self.workers.finish() {
            if let Reply::Failed(cause) | Reply::Kept(_, Err(cause)) = reply {
                terminal::tell(&format!("{cause:#}"));
            }
        }
        self.printer.finish()
    }

    fn wait_for_frame(&mut self) {
        loop {
            let is_idle = self.input.queues() && self.last_input.elapsed() > IDLE_AFTER;
            let remaining = self.next_frame.saturating_duration_since(Instant::now());
            sleep(if is_idle { remaining } else { remaining.min(POLL) });
            self.native.update();
            self.read_input();
            if Instant::now() >= self.next_frame {
                return;
            }
        }
    }

    /// Call after each of minifb's updates, as the next one forgets the wheel.
    fn read_input(&mut self) {
        let known = self.inbox.events.len();
        self.input.read(&mut self.native, &mut self.inbox);
        if self.inbox.events.len() > known {
            self.last_input = Instant::now();
        }
    }

    fn present(&mut self) -> Result<()> {
        let title = self.app.title();
        if title != self.title {
            self.native.set_title(&title);
            self.title = title;
        }
        let (pixels, size) = (self.app.canvas().pixels(), self.app.canvas().size());
        self.native
            .update_with_buffer(pixels, size.width as usize, size.height as usize)
            .context("cannot draw in the window")?;
        self.frames += 1;
        self.read_input();
        Ok(())
    }
}
