//! Which part each result goes to when it comes back: the shell's replies, and finished edits.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Session;
use super::command::{Command, Panel};
use super::editor::{Edit, Edited, SideEffect, Tool};
use super::pending_edit::Outcome;
use super::task::{Reply, Task};
use super::timeline::{Replacement, UndoGrouping};
use crate::base::text::{counted, excerpt};
use crate::format::{Document, Losses, Notes};

impl Session {
    pub fn receive(&mut self, reply: Reply) {
        let Self { files, panels, timeline, outbox, .. } = self;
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
            Reply::Saved(path, losses) => {
                outbox.inform(told("Saved", &path, losses));
                panels.open.take_if(|panel| *panel == Panel::Save);
                files.take_saved(path, timeline);
            }
            Reply::Wrote(path, losses) => {
                outbox.inform(told("Wrote", &path, losses));
                panels.open.take_if(|panel| *panel == Panel::Save);
            }
            Reply::Copied(cells) => {
                outbox.inform(format!("Copied {} as RLE", counted(cells, "cell")))
            }
            Reply::CopiedText(text) => outbox.inform(format!("Copied {}", excerpt(&text))),
            Reply::Pasted(document) => self.take_pasted(*document),
            Reply::PastedText(text) => self.apply(Command::Type(text)),
            Reply::PastedRule(rule) => {
                outbox.inform(format!(
                    "The rule is now {}, and will be saved with the pattern",
                    rule.short_name()
                ));
                timeline.enclose_rule();
                self.apply(Command::SetRule(rule.into()));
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
            SideEffect::Reset => _ = self.timeline.record(replacement, grouping),
            SideEffect::Opened(notes, path) => return self.show_opened(replacement, notes, path),
            _ => self.timeline.edit(replacement, grouping),
        }
        let told = |verb, cells| format!("{verb} {}. Undo takes that back", counted(cells, "cell"));
        match side_effect {
            SideEffect::Nothing | SideEffect::Reset | SideEffect::Opened(..) => {}
            SideEffect::FreshStart => {
                self.timeline.forget_notes();
                self.files.current = None;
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
        self.player.stop();
        self.pending_edit.cancel();
        self.edit(Edit::Open(document, Some(path)), true);
    }

    fn show_opened(&mut self, opened: Replacement, notes: Notes, path: Option<PathBuf>) {
        self.outbox.notice = None;
        self.outbox.warn(&notes.warnings);
        self.timeline.open(opened, notes);
        self.panels.open = None;
        self.editor.tool = Tool::Draw;
        self.viewport.aim(self.timeline.world(), None);
        self.files.current = path
            .filter(|path| !self.files.autosave.adopt(path, &mut self.timeline, &mut self.outbox));
    }

    fn take_pasted(&mut self, Document { world, notes }: Document) {
        if world.cells.is_empty() {
            return self.outbox.complain("the pattern on the clipboard has no live cells");
        }
        self.outbox.warn(&notes.warnings);
        let name = notes.name.as_deref().unwrap_or("The pasted pattern");
        self.arm_with_rule(None, name, &world);
    }
}
