//! The state of one window. It is a few parts, each of which owns its state and knows nothing of
//! the whole. [`Session`] hands each [`Command`] to its part, and carries news between them.

mod command;
mod dispatch;
mod edit_commands;
pub mod editor;
pub mod files;
mod gallery;
mod inquiry;
mod outbox;
mod panels;
mod pending_edit;
pub mod playback;
mod queries;
mod results;
pub mod task;
pub mod timeline;
mod viewport;
pub mod watch;

pub use command::{Command, Panel};
pub use editor::Tool;
pub use outbox::Effect;

use std::time::Duration;

use editor::Editor;

use crate::format::Document;
use crate::model::world::World;
use crate::settings::{GRAIN_IS_FLAT, Scheme, Settings};
use files::Files;
use files::autosave::Leftover;
use gallery::Gallery;
use outbox::Outbox;
use panels::Panels;
use pending_edit::PendingEdit;
use playback::{Player, Stage};
use timeline::Timeline;
use viewport::Viewport;
use watch::forecast::ForecastWatch;
use watch::identify::{IdentifyWatch, Subject};
use watch::settle::SettleWatch;

pub struct Session {
    pub settings: Settings,
    pub timeline: Timeline,
    pub player: Player,
    pub viewport: Viewport,
    pub editor: Editor,
    pub pending_edit: PendingEdit,
    pub files: Files,
    pub panels: Panels,
    pub settle_watch: SettleWatch,
    /// While Identify is on.
    pub identify_watch: Option<IdentifyWatch>,
    /// While Forecast is on.
    pub forecast_watch: Option<ForecastWatch>,
    pub gallery: Gallery,
    pub outbox: Outbox,
    /// How long a frame may wait for other threads. What takes longer shows in a later frame.
    pub patience: Duration,
}

impl Session {
    pub fn new(document: Document, settings: Settings, leftovers: Vec<Leftover>) -> Self {
        let mut outbox = Outbox::default();
        if settings.ignores_grain() {
            outbox.inform(GRAIN_IS_FLAT);
        }
        outbox.warn(&document.notes.warnings);
        Self {
            player: Player::new(&settings),
            viewport: Viewport::new(&settings, &document.world),
            editor: Editor::new(&settings, document.world.rule),
            pending_edit: PendingEdit::default(),
            files: Files::new(&settings, leftovers),
            panels: Panels::new(&settings),
            settle_watch: SettleWatch::new(settings.resources),
            identify_watch: None,
            forecast_watch: None,
            gallery: Gallery::default(),
            timeline: Timeline::new(document, settings.scheme != Scheme::Lifecv),
            outbox,
            patience: Duration::from_millis(4),
            settings,
        }
    }

    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    /// Lets time pass. Returns whether there is anything new to see.
    pub fn tick(&mut self, elapsed: Duration) -> bool {
        let mut changed = self.outbox.age_notice(elapsed) | self.viewport.spin(elapsed);
        changed |= self.await_edit(elapsed);
        self.files.autosave.tick(elapsed, &self.timeline, &mut self.outbox);
        if !self.pending_edit.is_under_way() {
            changed |= self.play(|player, stage| player.tick(elapsed, stage));
        }
        self.timeline.log_population();
        let is_running = self.player.is_running();
        let is_searching = matches!(self.panels.open, Some(Panel::Collide | Panel::Discover));
        changed |= self.gallery.tick(elapsed, is_searching, self.settings.resources);
        changed |= self.viewport.follow(self.timeline.world());
        if let Some(watch) = &mut self.forecast_watch {
            changed |= watch.tick(self.timeline.world(), &self.editor, is_running, self.patience);
        }
        changed |= self.settle_watch.tick(elapsed, &self.timeline, is_running);
        if let Some(watch) = &mut self.identify_watch {
            let subject = Subject {
                timeline: &self.timeline,
                selection: self.editor.selection(),
                view: self.viewport.board_in_view(),
                is_running,
            };
            changed |= watch.tick(elapsed, &subject, self.patience);
        }
        changed
    }

    /// Sends the last edits to be written, whether or not it is time.
    pub fn close(&mut self) {
        self.files.autosave.tick(Duration::MAX, &self.timeline, &mut self.outbox);
    }

    /// Lends the player what it works on.
    fn play<T>(&mut self, act: impl FnOnce(&mut Player, &mut Stage) -> T) -> T {
        let mut stage = Stage {
            timeline: &mut self.timeline,
            outbox: &mut self.outbox,
            detail: self.viewport.look.detail(),
            patience: self.patience,
        };
        let outcome = act(&mut self.player, &mut stage);
        self.follow_board();
        outcome
    }

    /// Call after anything that may have changed the kind of board, or the rule.
    fn follow_board(&mut self) {
        let rule = self.world().rule;
        if self.viewport.look.rule != rule {
            self.editor.follow_rule(self.viewport.look.rule, rule);
            self.viewport.look = self.viewport.look.under(rule);
        }
        if self.viewport.camera.topology() != self.world().topology {
            self.editor.tool = Tool::Draw;
            self.editor.cursor = Default::default();
        }
        if !self.viewport.camera.suits(self.timeline.world()) {
            self.viewport.aim(self.timeline.world(), None);
        }
    }
}
