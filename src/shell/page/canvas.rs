//! Feeds the app with the page's input and time, shows its pixels and does its effects.

use std::time::Duration;

use anyhow::Result;

use super::input::{self, Phase, Report};
use super::touch::{Slide, Touches};
use crate::app::App;
use crate::base::geom::{Pixel, Size};
use crate::base::text::printable;
use crate::base::threads::Instant;
use crate::gfx::MAX_CANVAS_SIDE;
use crate::session::files::autosave;
use crate::session::task::Reply;
use crate::session::{Command, Effect, Panel};
use crate::settings::Settings;
use crate::shell::io::autosave_store::Stored;
use crate::shell::io::{host, preferences, source};
use crate::shell::tasks::workers::Workers;
use crate::ui::input::event::{Button, Event};

/// The engine's share of the 4 GiB that a page can address. A tablet allows far less than all of
/// it, and the page cannot answer while a large table is being allocated.
const MOST_MEMORY: usize = 256 << 20;

pub struct Page {
    app: App,
    workers: Workers,
    touches: Touches,
    /// How many tabs with edits this page had before it was reloaded, and has yet to bring back.
    to_restore: usize,
    last_frame: Instant,
    /// The canvas's pixels, in the order of bytes that the browser wants.
    rgba: Vec<u8>,
}

/// What the page's script says of itself as it starts.
#[derive(serde::Deserialize)]
pub struct Place {
    /// Without the `#` and what follows it.
    address: String,
    pub after_hash: String,
    /// The screen's pixels for each of the page's.
    density: f32,
}

impl Page {
    pub fn open(mut settings: Settings, place: &Place) -> Result<Self> {
        settings.recall(preferences::stored);
        settings.scale = settings.scale.or(Some(place.density));
        settings.grain =
            settings.grain.map(|grain| (grain as f32 * place.density).round().max(1.0) as i32);
        settings.resources.memory = settings.resources.memory.min(MOST_MEMORY);
        (settings.page, settings.is_in_browser) = (place.address.clone(), true);

        let mut stored = Stored::all();
        stored.sort_by_key(|it| !it.is_own);
        let app = source::open_app(settings, stored.iter().map(Stored::leftover).collect())?;
        Ok(Self {
            workers: Workers::start(&app.session().settings),
            app,
            touches: Touches::default(),
            to_restore: stored.iter().filter(|it| it.is_own).count(),
            last_frame: Instant::now(),
            rgba: Vec::new(),
        })
    }

    pub fn complain(&mut self, error: anyhow::Error) {
        self.app.receive(Reply::Failed(error));
    }

    pub fn frame(&mut self, width: u32, height: u32) -> Result<()> {
        let side = |length: u32| length.clamp(1, MAX_CANVAS_SIDE);
        self.app.resize(Size::new(side(width), side(height)));
        self.workers.replies().into_iter().for_each(|reply| self.app.receive(reply));
        if self.to_restore > 0 && self.app.session().files.dialog.opening.is_none() {
            self.to_restore -= 1;
            self.app.apply(Command::RestoreLeftover);
        }
        let reports: Vec<Report> =
            serde_json::from_slice(&host::ask("input", "", &[])?.unwrap_or_default())?;
        // Unsaved edits are written only now and then, and a page that is ending cannot wait. So the app is
        // told that more time than that has passed.
        let is_ending = reports.iter().any(|it| matches!(it, Report::Hidden));
        let events: Vec<_> = reports.into_iter().flat_map(|it| self.events_of(it)).collect();
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let elapsed = if is_ending { autosave::INTERVAL } else { elapsed };
        let mut has_changed = self.app.frame(&events, elapsed);
        if self.app.session().panels.open == Some(Panel::Open) {
            host::tell("pick", "");
            self.app.apply(Command::Cancel);
            has_changed |= self.app.frame(&[], Duration::ZERO);
        }
        for effect in self.app.take_effects() {
            match effect {
                Effect::Do(task) => self.workers.send(task),
                Effect::Print(line) => host::tell("log", &line),
                Effect::PrintHelp | Effect::Quit => {}
            }
        }
        if has_changed { self.present() } else { Ok(()) }
    }

    fn events_of(&mut self, report: Report) -> Vec<Event> {
        match report {
            Report::Mouse { phase, button, x, y, shift } => {
                // A mouse's further buttons, such as Back, are the browser's.
                let Some(&button) =
                    [Button::Left, Button::Middle, Button::Right].get(usize::from(button))
                else {
                    return Vec::new();
                };
                match (phase, Pixel::new(x, y)) {
                    (Phase::Down, at) => Event::Press(button, at).with_shift(shift).collect(),
                    (Phase::Move, at) => vec![Event::Move(at)],
                    (Phase::Up, at) => vec![Event::Release(button, at)],
                    (Phase::Leave, _) => vec![Event::Leave],
                }
            }
            Report::Touch { phase, finger, x, y } => {
                let slop = 8.0 * f64::from(self.app.session().panels.scale);
                let slide_from = |at| match self.app.session().editor.armed() {
                    _ if self.app.scrolls_at(at) => Slide::Scrolls,
                    Some(_) => Slide::Aims,
                    None => Slide::Draws,
                };
                self.touches.take(phase, finger, Pixel::new(x, y), slop, slide_from)
            }
            Report::Wheel { up, right, x, y } => {
                let up = (up != 0).then_some(Event::Wheel(up, Pixel::new(x, y)));
                up.into_iter().chain((right != 0).then_some(Event::Sideways(right))).collect()
            }
            Report::Key { key, code, ctrl, shift } => {
                input::key(&key, &code, ctrl, shift).map(Event::Key).into_iter().collect()
            }
            Report::File { name } => {
                self.app.apply(Command::Open(name.into()));
                Vec::new()
            }
            Report::Trouble { text } => {
                self.complain(anyhow::anyhow!(printable(&text)));
                Vec::new()
            }
            Report::Hidden => Vec::new(),
        }
    }

    fn present(&mut self) -> Result<()> {
        let (canvas, session) = (self.app.canvas(), self.app.session());
        copy_as_rgba(canvas.pixels(), &mut self.rgba);
        let state = serde_json::json!({
            "width": canvas.size().width,
            "title": self.app.title(),
            "notice": session.outbox.notice.as_ref().map_or("", |notice| &notice.text),
            "generation": session.world().generation,
            "hasField": session.panels.has_field(),
        });
        host::ask("show", &state.to_string(), &self.rgba).map(drop)
    }
}

/// It is kept out of its caller, whose loops Asyncify slows down.
#[inline(never)]
fn copy_as_rgba(pixels: &[u32], rgba: &mut Vec<u8>) {
    rgba.resize(4 * pixels.len(), 0);
    for (bytes, pixel) in rgba.as_chunks_mut().0.iter_mut().zip(pixels) {
        *bytes = ((pixel & 0xff00ff).rotate_left(16) | pixel & 0xff00 | 0xff << 24).to_le_bytes();
    }
}
