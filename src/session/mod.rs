//! The state of one window. It is a few parts, each of which owns its state and knows nothing of
//! the whole. [`Session`] hands each [`Command`] to its part, and carries news between them.

mod command;
mod dispatch;
mod edit_commands;
pub mod editor;
pub mod files;
pub mod gallery;
mod inquiry;
mod outbox;
mod panels;
mod pending_edit;
pub mod playback;
mod queries;
mod reading;
mod results;
pub mod tab;
mod tab_commands;
pub mod task;
pub mod timeline;
mod viewport;
pub mod watch;

pub use command::{Command, Panel};
pub use editor::Tool;
pub use outbox::Effect;

use std::path::PathBuf;
use std::time::Duration;

use crate::analysis::goal;
use crate::base::text::counted;
use crate::format::Document;
use crate::library::lessons;
use crate::model::world::World;
use crate::settings::{GRAIN_IS_FLAT, Preference, Preferences, Scheme, Settings};
use editor::Editor;
use files::Files;
use files::autosave::Leftover;
use gallery::Gallery;
use outbox::Outbox;
use panels::Panels;
use pending_edit::PendingEdit;
use playback::{Player, Stage};
use tab::{OtherTabs, Tab};
use watch::Watches;
use watch::identify::Subject;

/// How often a count of progress is drawn again. To draw it in every frame would slow the work down.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(125);

pub struct Session {
    pub settings: Settings,
    pub preferences: Preferences,
    /// The tab in view.
    pub tab: Tab,
    pub tabs: OtherTabs,
    pub player: Player,
    pub editor: Editor,
    pub pending_edit: PendingEdit,
    pub files: Files,
    pub panels: Panels,
    pub watches: Watches,
    pub gallery: Gallery,
    pub outbox: Outbox,
    /// How long a frame may wait for other threads. What takes longer shows in a later frame.
    pub patience: Duration,
    /// The time since there was last anything new to see.
    unchanged_for: Duration,
    /// Whether Close has said that it would lose edits.
    is_warned_of_loss: bool,
}

impl Session {
    /// `opened` has a document for each tab, with its file. There must be at least one.
    pub fn new(
        opened: Vec<(Document, Option<PathBuf>)>,
        settings: Settings,
        leftovers: Vec<Leftover>,
    ) -> Self {
        let (mut outbox, mut tabs) = (Outbox::default(), OtherTabs::default());
        if settings.ignores_grain() {
            outbox.inform(GRAIN_IS_FLAT);
        }
        if settings.has_damaged_preferences {
            outbox.inform("The file of your preferences is damaged, so the usual ones are used");
        }
        let count = opened.len();
        for (mut document, file) in opened {
            outbox.warn(&document.notes.warnings);
            goal::hand_out(&mut document);
            let mut tab = Tab::new(tabs.new_id(), document, file, settings.grain, &settings);
            tab.timeline.share_memory(count);
            tabs.open.push(tab);
        }
        let tab = tabs.open.remove(0);
        let mut session = Self {
            player: Player::new(&settings, tab.pace),
            editor: Editor::new(&settings, tab.timeline.world().rule),
            pending_edit: PendingEdit::default(),
            files: Files::new(leftovers),
            panels: Panels::new(&settings),
            watches: Watches::new(settings.resources),
            gallery: Gallery::default(),
            preferences: settings.preferences.clone(),
            patience: Duration::from_millis(4),
            unchanged_for: Duration::ZERO,
            is_warned_of_loss: false,
            tab,
            tabs,
            outbox,
            settings,
        };
        session
            .tab
            .file
            .clone()
            .into_iter()
            .for_each(|path| session.remember(Preference::UsedFile(path)));
        session
    }

    pub fn world(&self) -> &World {
        self.tab.timeline.world()
    }

    /// Lets time pass. Returns whether there is anything new to see.
    pub fn tick(&mut self, elapsed: Duration) -> bool {
        let mut changed = self.outbox.age_notice(elapsed) | self.tab.viewport.spin(elapsed);
        changed |= self.await_edit(elapsed);
        self.editor.tick(elapsed);
        self.files.autosave.ask_about_newest(&mut self.outbox);
        self.write_journals(elapsed);
        if !self.pending_edit.is_under_way() {
            changed |= self.play(|player, stage| player.tick(elapsed, stage));
        }
        self.tab.timeline.log_population();
        let is_running = self.player.is_running();
        changed |= self.panels.rule_pictures.collect(elapsed, self.patience);
        changed |= self.tick_gallery();
        changed |= self.watch_goal();
        changed |= self.tab.viewport.follow(self.tab.timeline.world());
        if let Some(watch) = &mut self.watches.forecast {
            changed |=
                watch.tick(self.tab.timeline.world(), &self.editor, is_running, self.patience);
        }
        changed |= self.go_to_next_place();
        changed |= self.watches.settle.tick(elapsed, &self.tab.timeline, is_running);
        if let Some(watch) = &mut self.watches.identify {
            let subject = Subject {
                timeline: &self.tab.timeline,
                selection: self.editor.selection(),
                view: self.tab.viewport.board_in_view(),
                is_running,
            };
            changed |= watch.tick(elapsed, &subject, self.patience);
        }
        changed |= self.unchanged_for >= PROGRESS_INTERVAL && self.shows_progress();
        self.unchanged_for =
            if changed { Duration::ZERO } else { self.unchanged_for.saturating_add(elapsed) };
        changed
    }

    fn shows_progress(&self) -> bool {
        self.player.slow_step().is_some()
            || self.watches.identify.as_ref().is_some_and(|watch| watch.progress().is_some())
            || (self.panels.open == Some(Panel::Finds) && self.gallery.progress().is_some())
    }

    /// Sends the last edits to be written, whether or not it is time.
    pub fn close(&mut self) {
        self.write_journals(Duration::MAX);
    }

    fn write_journals(&mut self, elapsed: Duration) {
        for tab in self.tabs.all_with(&mut self.tab) {
            tab.journal.tick(elapsed, tab.id, &tab.timeline, &mut self.outbox);
        }
    }

    /// Returns whether there is anything new to see.
    fn watch_goal(&mut self) -> bool {
        let Tab { reading, timeline, .. } = &self.tab;
        let task = reading.task.as_ref().and_then(|task| task.as_ref().ok());
        let changed = self.watches.goal.tick(
            task,
            timeline.as_drawn(),
            self.settings.resources,
            self.patience,
        );
        if let Some(lesson) = self.lesson().filter(|_| changed && self.watches.goal.is_met()) {
            self.remember(Preference::LessonDone(lessons::all()[lesson].id));
            // The tick in the course is what is kept of it, so it is not offered back as unsaved work.
            self.tab.timeline.note_saved();
        }
        changed
    }

    /// Lends the player what it works on.
    fn play<T>(&mut self, act: impl FnOnce(&mut Player, &mut Stage) -> T) -> T {
        let mut stage = Stage {
            timeline: &mut self.tab.timeline,
            outbox: &mut self.outbox,
            detail: self.tab.viewport.look.detail(),
            patience: self.patience,
        };
        let was_alive = !stage.timeline.world().cells.is_empty();
        let outcome = act(&mut self.player, &mut stage);
        if was_alive && self.is_lifeless() {
            self.player.stop();
            self.explain_early_death();
        }
        self.follow_board();
        outcome
    }

    /// Whether the board is empty and will stay so. The older programs' windows run on all the same.
    fn is_lifeless(&self) -> bool {
        let World { cells, rule, chance, .. } = self.world();
        cells.is_empty()
            && !rule.has_b0()
            && chance.is_certain()
            && self.settings.scheme == Scheme::Standard
    }

    /// A newcomer's first drawing is most often a few cells that are too far apart.
    fn explain_early_death(&mut self) {
        let (drawn, now) = (self.tab.timeline.checkpoints.origin(), self.world());
        let fewest =
            now.rule.counts(true).next().filter(|&fewest| fewest > 0 && now.rule.is_plain());
        if let Some(fewest) = fewest.filter(|_| {
            now.generation.saturating_sub(drawn.generation) <= 2 && drawn.population() <= 60
        }) {
            self.outbox.inform(format!(
                "They all died: a cell needs at least {} to survive. Press Undo to get them back, and Explain to see what each will do.",
                counted(fewest, "live neighbour")
            ));
        }
    }

    /// Call after anything that may have changed the kind of board, or the rule.
    fn follow_board(&mut self) {
        self.tab.reading.follow(&self.tab.timeline);
        let rule = self.world().rule;
        if self.tab.viewport.look.rule != rule {
            self.editor.follow_rule(self.tab.viewport.look.rule, rule);
            self.tab.viewport.look = self.tab.viewport.look.under(rule);
        }
        if self.tab.viewport.camera.topology() != self.world().topology {
            self.editor.tool = Tool::Draw;
            self.editor.cursor = Default::default();
        }
        if !self.tab.viewport.camera.suits(self.tab.timeline.world()) {
            self.tab.viewport.aim(self.tab.timeline.world(), None);
        }
    }
}
