//! The commands that open, close and switch tabs.

use std::path::PathBuf;

use super::Session;
use super::editor::Tool;
use super::playback::Player;
use super::tab::Tab;
use super::task::Task;
use super::watch::Watches;
use crate::analysis::goal;
use crate::format::{Document, Notes};
use crate::library::lessons;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::settings::Preference;

impl Session {
    /// Opens a new tab, unless the one in view is empty and untouched.
    pub(super) fn open_tab(&mut self, mut document: Document, file: Option<PathBuf>) {
        self.outbox.notice = None;
        self.outbox.warn(&document.notes.warnings);
        self.panels.open = None;
        let recovered = file.clone().filter(|path| self.files.autosave.withdraw(path));
        let file = file.filter(|_| recovered.is_none());
        file.iter().for_each(|path| self.remember(Preference::UsedFile(path.clone())));
        goal::hand_out(&mut document);
        let mut tab = Tab::new(self.tabs.new_id(), document, file, None, &self.settings);
        if let Some(path) = recovered {
            self.outbox.order(tab.journal.adopt(path, tab.id, &mut tab.timeline));
        }
        self.add_tab(tab, self.tab.timeline.is_blank());
    }

    pub(super) fn open_empty_tab(&mut self) {
        let topology = Topology::Torus(self.settings.start.default_size);
        let document = Document {
            world: World::new(Pattern::default(), topology, Rule::LIFE),
            notes: Notes::default(),
        };
        let tab = Tab::new(self.tabs.new_id(), document, None, None, &self.settings);
        self.add_tab(tab, false);
    }

    /// A course takes one tab, unless a step is left with work in it.
    pub(super) fn open_lesson(&mut self, index: usize) {
        let Some(lesson) = lessons::all().get(index) else { return };
        let (old, explains) = (self.tab.id, self.tab.viewport.explains);
        let (left, has_work) = (self.lesson(), self.tab.timeline.unsaved().is_some());
        let replaces = left.is_some() && !has_work;
        self.open_tab(lesson.document.clone(), None);
        if let Some(step) = left.filter(|_| has_work) {
            self.outbox.inform(format!(
                "What you drew for step {} is kept in its own tab, above the board",
                step + 1
            ));
        }
        self.tab.viewport.explains = explains;
        self.editor.tool = Tool::Draw;
        if let Some(place) =
            self.tabs.open.iter().position(|tab| tab.id == old).filter(|_| replaces)
        {
            let mut done = self.tabs.open.remove(place);
            self.tabs.place -= 1;
            self.drop_tab(&mut done);
        }
    }

    /// Which step of the course the tab in view is, if any.
    pub fn lesson(&self) -> Option<usize> {
        lessons::place_of(self.tab.timeline.notes()).filter(|_| self.tab.reading.task.is_some())
    }

    /// Puts `tab` in view, just after the one that was.
    fn add_tab(&mut self, tab: Tab, replaces: bool) {
        let old = self.bring_into_view(tab);
        if !replaces {
            self.tabs.open.insert(self.tabs.place, old);
            self.tabs.place += 1;
        }
        self.share_memory();
    }

    pub(super) fn show_tab(&mut self, place: usize) {
        let now = self.tabs.place;
        if place != now && place <= self.tabs.open.len() {
            let tab = self.tabs.open.remove(place - usize::from(place > now));
            let old = self.bring_into_view(tab);
            self.tabs.open.insert(now - usize::from(place < now), old);
            self.tabs.place = place;
        }
    }

    pub(super) fn close_tab(&mut self, place: usize) {
        if self.tabs.open.is_empty() {
            self.open_empty_tab();
        } else if place == self.tabs.place {
            self.show_tab(if place > 0 { place - 1 } else { 1 });
        }
        let now = self.tabs.place;
        if place == now || place > self.tabs.open.len() {
            return;
        }
        let mut tab = self.tabs.open.remove(place - usize::from(place > now));
        self.tabs.place -= usize::from(place < now);
        match tab.timeline.unsaved() {
            Some(_) => self.tabs.closed.push(tab),
            None => self.drop_tab(&mut tab),
        }
        self.share_memory();
    }

    /// Deletes its journal.
    fn drop_tab(&mut self, tab: &mut Tab) {
        tab.timeline.note_saved();
        tab.journal.tick(std::time::Duration::MAX, tab.id, &tab.timeline, &mut self.outbox);
    }

    /// Brings back the tab that was closed last, or else what an earlier window left.
    pub(super) fn restore(&mut self) {
        if let Some(tab) = self.tabs.closed.pop() {
            self.add_tab(tab, self.tab.timeline.is_blank());
        } else if let Some(task) = self.files.restore_leftover() {
            self.outbox.order(task);
        }
    }

    /// Deletes so many of the edits that are on offer, the newest first.
    pub(super) fn discard(&mut self, count: usize) {
        let closed = self.tabs.closed.split_off(self.tabs.closed.len().saturating_sub(count));
        if count > closed.len() {
            self.outbox.order(self.files.autosave.discard(count - closed.len()));
        }
        closed.into_iter().for_each(|mut tab| self.drop_tab(&mut tab));
    }

    /// Returns the tab that was in view. The theme and a pattern in hand stay as they are.
    fn bring_into_view(&mut self, mut tab: Tab) -> Tab {
        self.play(Player::interrupt);
        self.tab.pace = self.player.change_pace(tab.pace);
        let (old, new) = (self.world().rule, tab.timeline.world().rule);
        tab.viewport.look.set_theme(self.tab.viewport.look.theme);
        tab.viewport.globe.frozen = !tab.pace.is_running;
        self.editor.follow_tab(old, new);
        self.watches = Watches::like(&self.watches, self.settings.resources);
        std::mem::replace(&mut self.tab, tab)
    }

    fn share_memory(&mut self) {
        let count = self.tabs.open.len() + self.tabs.closed.len() + 1;
        self.tabs.all_with(&mut self.tab).for_each(|tab| tab.timeline.share_memory(count));
    }

    /// Closing asks twice while some edits are in neither a file nor a journal.
    pub(super) fn may_quit(&mut self) -> bool {
        let is_at_risk = |tab: &mut Tab| tab.journal.is_failing && tab.timeline.unsaved().is_some();
        if !self.tabs.all_with(&mut self.tab).any(is_at_risk)
            || std::mem::replace(&mut self.is_warned_of_loss, true)
        {
            return true;
        }
        self.outbox.complain("some edits could not be kept for next time. Save them now, or close again to lose them");
        false
    }

    /// Keeps a choice for the next window too.
    pub(super) fn remember(&mut self, change: Preference) {
        if self.settings.scheme == crate::settings::Scheme::Standard {
            self.preferences.change(change.clone());
            self.outbox.order(Task::Remember(change));
        }
    }
}
