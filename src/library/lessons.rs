//! The course: small tasks, from the files in `patterns/lessons`.

use std::sync::LazyLock;

use super::Entry;
use crate::format::Notes;

/// In the order in which they are taken. A pupil's progress is kept by these names.
const FILES: &[(&str, &str)] = files! { in "lessons/":
    "company" "birth" "crowding" "guess" "guess-again" "block" "beehive" "boat" "blinker" "toad"
    "fifteen" "glider" "spaceship" "long-life" "crash" "building" "eater" "gun" "seeds" "brain"
    "wire" "gate" "backwards"
};

pub fn all() -> &'static [Entry] {
    static LESSONS: LazyLock<Vec<Entry>> = LazyLock::new(|| Entry::read_all(FILES));
    &LESSONS
}

/// The index of the lesson that has these notes. A pupil's saved copy still matches, though it has
/// more comments at the end.
pub fn place_of(notes: &Notes) -> Option<usize> {
    let is_it = |own: &Notes| own.name == notes.name && notes.comments.starts_with(&own.comments);
    all().iter().position(|lesson| is_it(&lesson.document.notes))
}
