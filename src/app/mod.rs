//! The whole interactive program, with no window: input goes in, pixels and effects come out.

#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::format::Document;
use crate::geom::Size;
use crate::gfx::Canvas;
use crate::session::task::Reply;
use crate::session::{Effect, Session};
use crate::settings::Settings;
use crate::ui::Interface;
use crate::ui::input::Event;

pub struct App {
    pub session: Session,
    pub canvas: Canvas,
    interface: Interface,
    /// Whether the canvas is behind the session.
    stale: bool,
    /// Whether the buttons may have moved since they were drawn.
    buttons_stale: bool,
}

impl App {
    pub fn new(document: Document, settings: Settings) -> Self {
        let size = crate::ui::preferred_size(&settings, document.world.topology);
        let session = Session::new(document, settings);
        Self {
            session,
            canvas: Canvas::new(size),
            interface: Interface::default(),
            stale: true,
            buttons_stale: true,
        }
    }

    pub fn resize(&mut self, size: Size) {
        if size != self.canvas.size() {
            (self.canvas, self.stale, self.buttons_stale) = (Canvas::new(size), true, true);
        }
    }

    /// Takes in `events`, lets time pass and draws. Returns whether the canvas changed.
    pub fn frame(&mut self, events: &[Event], elapsed: Duration) -> bool {
        for event in events {
            self.handle(event);
        }
        self.stale |= self.session.tick(elapsed);
        let changed = std::mem::take(&mut self.stale);
        if changed {
            self.draw();
        }
        changed
    }

    /// Makes the next frame draw, whether or not anything has changed.
    pub fn invalidate(&mut self) {
        self.stale = true;
    }

    pub fn receive(&mut self, reply: Reply) {
        self.session.receive(reply);
        (self.stale, self.buttons_stale) = (true, true);
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.session.effects)
    }

    pub fn title(&self) -> String {
        let file = self.session.browser.current.as_deref().and_then(std::path::Path::file_name);
        let name = self.session.notes.name.as_deref().or(file.and_then(|name| name.to_str()));
        name.map_or("Life".into(), |name| format!("{} - Life", crate::words::excerpt(name)))
    }

    fn handle(&mut self, event: &Event) {
        // Several clicks can come in one frame, and each must meet the buttons that the last left.
        if self.buttons_stale && matches!(event, Event::Press(..) | Event::Wheel(..)) {
            self.draw();
        }
        self.buttons_stale |= matches!(event, Event::Key(_));
        if let Some(command) = self.interface.interpret(event, &self.session) {
            self.buttons_stale |= matches!(event, Event::Release(..));
            self.session.apply(command);
        }
        self.invalidate();
    }

    fn draw(&mut self) {
        self.interface.draw(&mut self.canvas, &mut self.session);
        self.buttons_stale = false;
    }
}
