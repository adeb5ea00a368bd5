//! The whole interactive program, with no window: input goes in, pixels and effects come out.

// The tests open the app from a command line, as the desktop does.
#[cfg(all(test, feature = "desktop"))]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use crate::base::geom::Size;
use crate::format::Document;
use crate::gfx::Canvas;
use crate::session::files::autosave::Leftover;
use crate::session::task::Reply;
use crate::session::{Command, Effect, Session};
use crate::settings::Settings;
use crate::ui::input::event::{Event, Key};
use crate::ui::{Interface, Layout};

pub struct App {
    session: Session,
    canvas: Canvas,
    interface: Interface,
    /// Whether the canvas is behind the session.
    stale: bool,
    /// Whether the buttons may have moved since they were drawn.
    buttons_stale: bool,
}

impl App {
    /// `opened` has a document for each tab, with its file. There must be at least one.
    pub fn new(
        opened: Vec<(Document, Option<PathBuf>)>,
        settings: Settings,
        leftovers: Vec<Leftover>,
    ) -> Self {
        let session = Session::new(opened, settings, leftovers);
        let size = crate::ui::preferred_size(&session.settings, session.world().topology);
        Self {
            session,
            canvas: Canvas::new(size),
            interface: Interface::default(),
            stale: true,
            buttons_stale: true,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    pub fn set_output_blocked(&mut self, is_blocked: bool) {
        self.stale |= is_blocked != self.session.player.is_output_blocked;
        self.session.player.is_output_blocked = is_blocked;
    }

    /// Leaves the last edits among the effects.
    pub fn close(&mut self) {
        self.session.close();
    }

    pub fn resize(&mut self, size: Size) {
        if size != self.canvas.size() {
            self.canvas = Canvas::new(size);
            self.stale = true;
            self.buttons_stale = true;
        }
    }

    /// Takes in `events`, lets time pass and draws. Returns whether the canvas changed.
    pub fn frame(&mut self, events: &[Event], elapsed: Duration) -> bool {
        self.interface.tick(elapsed);
        for event in events {
            self.handle(event);
        }
        self.stale |= self.session.tick(elapsed);
        self.stale |= self.interface.font.receive();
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
        self.stale = true;
        self.buttons_stale = true;
    }

    /// For what the shell itself asks, as when a file is dropped on the window.
    pub fn apply(&mut self, command: Command) {
        self.session.apply(command);
        self.invalidate();
    }

    /// Whether a finger that is dragged from here scrolls a panel or a card.
    #[cfg(target_family = "wasm")]
    pub fn scrolls_at(&self, pixel: crate::base::geom::Pixel) -> bool {
        self.session.panels.open.is_some() || self.interface.last_frame.cards.contains(pixel)
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.session.outbox.effects)
    }

    pub fn title(&self) -> String {
        self.session.tab.name().map_or("Life".into(), |name| format!("{name} - Life"))
    }

    fn handle(&mut self, event: &Event) {
        // Several clicks can come in one frame, and each must meet the buttons that the last left.
        let is_for_a_panel = matches!(event, Event::Key(key) if !matches!(key.as_text(), Key::Char(_)))
            && self.session.panels.open.is_some();
        if self.buttons_stale
            && (is_for_a_panel || matches!(event, Event::Press(..) | Event::Wheel(..)))
        {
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
        self.interface.follow(&self.session);
        let layout = Layout::new(self.canvas.size(), &self.session);
        self.session.tab.viewport.place(layout.room, layout.board);
        self.interface.draw(&mut self.canvas, &layout, &self.session);
        self.buttons_stale = false;
    }
}
