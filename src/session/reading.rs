//! What a tab's comments say, sorted out once: prose for the card, labels for the board, and any task.

use std::sync::Arc;

use super::timeline::Timeline;
use crate::analysis::goal::{self, BadTask, Task};
use crate::format::{Notes, script};
use crate::library;
use crate::view::labels::Labels;

/// The card has no more than this. The Notes panel has the rest.
const MOST_BYTES: usize = 12_000;
/// A line at least this long was most likely broken only to fit a page.
const FULL_LINE: usize = 50;

pub struct Reading {
    notes: Arc<Notes>,
    pub paragraphs: Vec<String>,
    pub labels: Labels,
    pub task: Option<Result<Task, BadTask>>,
    pub hints: Vec<String>,
    pub hints_shown: usize,
    pub is_put_away: bool,
}

impl Reading {
    pub fn of(timeline: &Timeline) -> Self {
        let notes = timeline.shared_notes().clone();
        let is_task = goal::is_task(&notes);
        let prose = script::marked(&notes.comments)
            .filter(|&(line, has_script)| !(has_script || (is_task && goal::is_instruction(line))));
        let (mut paragraphs, mut runs_on, mut bytes) = (Vec::<String>::new(), false, 0);
        for (line, _) in prose {
            bytes += line.len() + 1;
            match paragraphs
                .last_mut()
                .filter(|_| runs_on && line.starts_with(char::is_alphanumeric))
            {
                _ if bytes > MOST_BYTES => {
                    paragraphs.push("Notes has the rest.".into());
                    break;
                }
                Some(last) => *last += &format!(" {line}"),
                None => paragraphs.extend((!line.is_empty()).then(|| line.clone())),
            }
            runs_on = line.len() >= FULL_LINE && !(is_task && line.ends_with('.'));
        }
        Self {
            paragraphs,
            labels: Labels::of(&notes),
            task: is_task.then(|| Task::read(&notes, timeline.as_drawn())),
            hints: goal::hints(&notes).map(String::from).collect(),
            hints_shown: 0,
            // A library pattern's words have already been shown, in the Library.
            is_put_away: library::has_notes(&notes),
            notes,
        }
    }

    /// Call after anything that may have changed the notes.
    pub fn follow(&mut self, timeline: &Timeline) {
        if !Arc::ptr_eq(&self.notes, timeline.shared_notes()) {
            *self = Self {
                is_put_away: self.is_put_away,
                hints_shown: self.hints_shown,
                ..Self::of(timeline)
            };
        }
    }

    pub fn has_words(&self) -> bool {
        !self.paragraphs.is_empty() || self.task.is_some()
    }
}
