//! Which part each result goes to when it comes back: the shell's replies, and finished edits.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Session;
use super::command::{Command, Panel};
use super::editor::{Edit, Edited, SideEffect, Tool};
use super::pending_edit::Outcome;
use super::playback::Pace;
use super::reading::Reading;
use super::task::{Reply, Task};
use super::timeline::{Replacement, UndoGrouping};
use super::watch::Watches;
use crate::analysis::goal;
use crate::base::text::{counted, excerpt};
use crate::format::{Document, Losses, Notes};
use crate::settings::{LOCAL_PAGE, Preference};

impl Session {
    pub fn receive(&mut self, reply: Reply) {
        let Self { files, panels, tab, tabs, outbox, .. } = self;
        let told = |verb, path: &Path, losses: Option<Losses>| {
            let but = losses.map(|losses| format!(", but {losses}")).unwrap_or_default();
            format!("{verb} {}{but}", path.display())
        };
        files.is_drawing &=
            !matches!(reply, Reply::InTheWay(_) | Reply::Wrote(..) | Reply::Failed(_));
        match reply {
            Reply::Listed(listing) => {
                if files.dialog.opening.is_some() {
                    panels.typed.clear();
                }
                files.dialog.take_listing(listing);
            }
            Reply::Previewed(path, preview) => files.dialog.take_preview(path, *preview),
            Reply::Opened(path, document) => self.take_opened(path, *document),
            Reply::Summarised(path, summary) => files.autosave.take_summary(&path, summary),
            Reply::InTheWay(path) => files.dialog.in_the_way = Some(path),
            Reply::Saved(path, losses, receipt) => {
                // The journal goes only if the file has all of it: no later edit, and nothing that its format drops.
                let is_whole = !losses.as_ref().is_some_and(Losses::loses_work);
                for tab in tabs.all_with(tab).filter(|tab| tab.id == receipt.tab) {
                    tab.file = Some(path.clone());
                    if is_whole && receipt.revision == Some(tab.timeline.revision()) {
                        tab.timeline.note_saved();
                    }
                }
                outbox.inform(told("Saved", &path, losses));
                panels.open.take_if(|panel| *panel == Panel::Save);
                self.remember(Preference::UsedFile(path));
            }
            Reply::Kept(id, outcome) => {
                if let Some(tab) = tabs.all_with(tab).find(|tab| tab.id == id) {
                    tab.journal.take_outcome(outcome, outbox);
                }
            }
            Reply::Wrote(path, losses) => {
                outbox.inform(told("Wrote", &path, losses));
                panels.open.take_if(|panel| *panel == Panel::Save);
            }
            Reply::Copied(cells) => {
                outbox.inform(format!("Copied {} as RLE", counted(cells, "cell")))
            }
            Reply::CopiedText(text) => outbox.inform(format!("Copied {}", excerpt(&text))),
            Reply::Shared(_)
                if self.settings.page == LOCAL_PAGE && cfg!(not(target_family = "wasm")) =>
            {
                outbox.inform(
                    "Copied a link to paste into life. For one that a browser opens, see --page",
                )
            }
            Reply::Shared(length) => outbox.inform(format!(
                "Copied a link that holds the whole pattern, in {}",
                counted(length as u64, "character")
            )),
            Reply::Pasted(document) => self.take_pasted(*document),
            Reply::PastedText(text) => self.apply(Command::Type(text)),
            Reply::PastedRule(rule) => {
                outbox.inform(format!(
                    "The rule is now {}, and will be saved with the pattern",
                    rule.short_name()
                ));
                tab.timeline.enclose_rule();
                self.apply(Command::SetRule(rule.into()));
            }
            // Objects may have new names.
            Reply::Indexed => self.watches = Watches::like(&self.watches, self.settings.resources),
            Reply::Collected(path) => {
                outbox.inform(told("Added to the Library, as", &path, None));
                outbox.order(Task::Index);
                panels.open.take_if(|panel| *panel == Panel::Save);
            }
            Reply::FoundRule(rule) => self.apply(Command::SetRule(rule)),
            Reply::Failed(error) => {
                files.dialog.opening = None;
                outbox.complain(format!("{error:#}"));
            }
        }
    }

    /// Returns whether there is anything new to see.
    pub(super) fn await_edit(&mut self, elapsed: Duration) -> bool {
        let was_slow = self.pending_edit.is_slow();
        let Some(outcome) = self.pending_edit.collect(elapsed, Duration::ZERO) else {
            return self.pending_edit.is_slow() != was_slow;
        };
        self.take_edited(outcome);
        self.follow_board();
        while let Some(command) = self.pending_edit.release() {
            self.apply(command);
        }
        true
    }

    pub(super) fn take_edited(&mut self, outcome: Outcome) {
        let Edited { replacement, side_effect } = match outcome {
            Ok(edited) => edited,
            Err(refusal) => return self.outbox.complain(refusal),
        };
        let begins_stroke = self.pending_edit.begins_stroke;
        let while_running = self.player.is_running();
        let grouping = UndoGrouping { begins_stroke, while_running };
        // Going back to what is kept elsewhere is no work that could be lost.
        match side_effect {
            SideEffect::Reset => _ = self.tab.timeline.record(replacement, grouping),
            SideEffect::PastedWhole(notes) => return self.show_pasted(replacement, notes),
            _ => self.tab.timeline.edit(replacement, grouping),
        }
        let told = |verb, cells| format!("{verb} {}. Undo takes that back", counted(cells, "cell"));
        match side_effect {
            SideEffect::Nothing | SideEffect::Reset | SideEffect::PastedWhole(_) => {}
            // A task stays a task when its board is cleared.
            SideEffect::FreshStart if self.tab.reading.task.is_some() => {}
            SideEffect::FreshStart => {
                self.tab.timeline.forget_notes();
                self.tab.file = None;
            }
            SideEffect::Selection(selection) => self.editor.tool = Tool::Select(Some(selection)),
            SideEffect::Armed(armed) => self.editor.tool = Tool::Armed(armed),
            SideEffect::Copied(document) => self.outbox.order(Task::Copy(document)),
            SideEffect::Lost(cells) => self.outbox.inform(format!(
                "Removed {} in states that this rule lacks. Undo takes that back",
                counted(cells, "cell")
            )),
            SideEffect::Created(0) => self.outbox.inform("No more cells may be created"),
            SideEffect::Destroyed(0) => self.outbox.inform("No more cells may be destroyed"),
            SideEffect::Created(cells) => self.outbox.inform(told("Created", cells)),
            SideEffect::Destroyed(cells) => self.outbox.inform(told("Destroyed", cells)),
        }
    }

    fn take_opened(&mut self, path: PathBuf, document: Document) {
        if self.files.dialog.opening.take_if(|opening| *opening == path).is_none() {
            return;
        }
        self.apply(Command::Load(document.into(), Some(path)));
    }

    fn show_pasted(&mut self, pasted: Replacement, notes: Notes) {
        self.outbox.warn(&notes.warnings);
        let tab = &mut self.tab;
        tab.timeline.paste_whole(pasted, notes);
        (tab.reading, tab.file) = (Reading::of(&tab.timeline), None);
        tab.viewport.aim(tab.timeline.world(), None);
        tab.pace = self.player.change_pace(tab.pace);
        tab.follow_script(&self.settings);
        self.player.change_pace(Pace { is_running: false, ..tab.pace });
        self.editor.tool = Tool::Draw;
    }

    fn take_pasted(&mut self, mut document: Document) {
        let is_task = goal::is_task(&document.notes);
        if std::mem::take(&mut self.files.pastes_in_a_tab) || is_task {
            return self.apply(Command::Load(document.into(), None));
        }
        if document.world.cells.is_empty() {
            return self.outbox.complain("the pattern on the clipboard has no live cells");
        }
        if self.world().cells.is_empty()
            && self.tab.reading.task.is_none()
            && !self.pending_edit.is_under_way()
        {
            self.edit(Edit::PasteWhole(document), true);
            return self.follow_board();
        }
        self.outbox.warn(&document.notes.warnings);
        let name = document.notes.name.take().unwrap_or("The pasted pattern".into());
        self.arm_with_rule(None, &name, &document.world);
    }
}
