//! An edit that is too large to finish within a frame, and the commands that wait for it.

use std::collections::VecDeque;
use std::time::Duration;

use super::command::Command;
use super::editor::{Edit, Edited, Refusal};
use super::inquiry::Inquiry;
use crate::analysis::Analyst;
use crate::base::control::Control;
use crate::engine::Resources;
use crate::engine::tracked::TrackedWorld;

/// An edit that takes longer than this is said to be under way.
const NOTICEABLE: Duration = Duration::from_millis(60);

pub type Outcome = Result<Edited, Refusal>;

#[derive(Default)]
pub struct PendingEdit {
    edit: Inquiry<(), Edited, Refusal>,
    pub begins_stroke: bool,
    waiting: VecDeque<Command>,
}

impl PendingEdit {
    /// Returns the outcome, if it comes within `patience`.
    pub fn begin(
        &mut self,
        edit: Edit,
        from: TrackedWorld,
        resources: Resources,
        patience: Duration,
    ) -> Option<Outcome> {
        let is_light = edit.is_light();
        let make = move |control: &Control| edit.make(from, &mut Analyst::new(resources, control));
        if is_light {
            return Some(make(&Control::default()));
        }
        self.edit.ask((), make);
        self.collect(Duration::ZERO, patience)
    }

    pub fn collect(&mut self, elapsed: Duration, patience: Duration) -> Option<Outcome> {
        self.edit.collect(elapsed, patience);
        self.edit.answer.take()
    }

    pub fn is_under_way(&self) -> bool {
        self.edit.is_under_way()
    }

    pub fn is_slow(&self) -> bool {
        self.is_under_way() && self.edit.age > NOTICEABLE
    }

    /// Keeps `command` until the edit is done. The moves of one drag become one.
    pub fn hold(&mut self, command: Command) {
        match (self.waiting.back_mut(), command) {
            (
                Some(Command::MoveSelection { by, .. }),
                Command::MoveSelection { by: further, begins_stroke: false },
            ) => *by = *by + further,
            (_, command) => self.waiting.push_back(command),
        }
    }

    /// The next command that no longer has to wait.
    pub fn release(&mut self) -> Option<Command> {
        if self.is_under_way() { None } else { self.waiting.pop_front() }
    }

    /// Gives up the edit and all that waits for it. Returns whether there was one.
    pub fn cancel(&mut self) -> bool {
        std::mem::take(self).is_under_way()
    }
}
