//! Tasks. A task is an ordinary pattern whose comments have a line such as `Goal: oscillator; period 2`.

mod clause;
mod judge;

pub use clause::BadTask;

use std::sync::Arc;

use crate::format::{self, Document, Notes, ReadOptions};
use crate::model::world::World;
use clause::Clause;

pub use judge::Verdict;

const GOAL: &str = "goal:";
const HINT: &str = "hint:";
/// A pupil's copy has a comment that begins with this, and then holds the task's original cells as RLE, with
/// `|` between its lines.
const START: &str = "Task began as: ";

#[derive(Clone)]
pub struct Task {
    /// The goal's clauses, each with its words as the teacher wrote them.
    clauses: Arc<[(String, Clause)]>,
    start: World,
}

fn labelled<'a>(comment: &'a str, label: &str) -> Option<&'a str> {
    let (first, rest) = comment.split_once(':')?;
    first.trim().eq_ignore_ascii_case(label.trim_end_matches(':')).then(|| rest.trim())
}

pub fn is_task(notes: &Notes) -> bool {
    notes.comments.iter().any(|comment| labelled(comment, GOAL).is_some())
}

pub fn is_start(comment: &str) -> bool {
    comment.starts_with(START)
}

/// Whether a comment is for the program to follow, and not for the pupil to read as it stands.
pub fn is_instruction(comment: &str) -> bool {
    is_start(comment) || [GOAL, HINT].iter().any(|label| labelled(comment, label).is_some())
}

pub fn hints(notes: &Notes) -> impl Iterator<Item = &str> {
    notes.comments.iter().filter_map(|comment| labelled(comment, HINT))
}

/// Makes a task into a pupil's copy, which remembers how it began and has no author yet.
pub fn hand_out(Document { world, notes }: &mut Document) {
    const MOST_CELLS: u128 = 100_000;
    let is_fresh = !notes.comments.iter().any(|comment| is_start(comment));
    if is_fresh && is_task(notes) && world.cells.population() <= MOST_CELLS {
        let text = format::rle_of(&World { generation: 0, ..world.clone() });
        notes.comments.extend(
            notes.author.take().map(|teacher| format!("Set by {}.", teacher.trim_end_matches('.'))),
        );
        notes.comments.push(format!("{START}{}", text.trim().replace('\n', "|")));
    }
}

impl Task {
    /// Reads the task in `notes`. It starts from `world`, unless the notes record another start.
    pub fn read(notes: &Notes, world: &World) -> Result<Task, BadTask> {
        let goals = notes.comments.iter().filter_map(|comment| labelled(comment, GOAL));
        let texts = goals.flat_map(|goal| goal.trim_end_matches('.').split(';')).map(str::trim);
        let clauses =
            texts.filter(|text| !text.is_empty()).map(|text| Ok((text.into(), text.parse()?)));
        let clauses: Arc<[_]> = clauses.collect::<Result<Vec<(String, Clause)>, BadTask>>()?.into();
        if clauses.is_empty() {
            return Err(BadTask::NoGoal);
        }
        // A rule file cannot be looked up from here. So if the recorded start names the world's own rule,
        // that rule is used as it is.
        let own = world.rule;
        let finder: format::RuleFinder =
            Arc::new(move |text| Ok(if text == own.to_string() { own } else { text.parse()? }));
        let options =
            ReadOptions { finder: Some(finder), memory: Some(64 << 20), ..ReadOptions::default() };
        let start = match notes.comments.iter().find_map(|comment| comment.strip_prefix(START)) {
            Some(text) => {
                format::read(text.replace('|', "\n").as_bytes(), options)
                    .map_err(|_| BadTask::DamagedStart)?
                    .world
            }
            None => World { generation: 0, ..world.clone() },
        };
        Ok(Task { clauses, start })
    }

    pub fn start(&self) -> &World {
        &self.start
    }

    /// The goal as it was written.
    pub fn in_words(&self) -> String {
        Vec::from_iter(self.clauses.iter().map(|(words, _)| words.as_str())).join("; ")
    }

    pub fn is_clone_of(&self, other: &Task) -> bool {
        Arc::ptr_eq(&self.clauses, &other.clauses)
    }
}
