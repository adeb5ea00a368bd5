//! The course: small tasks, from the files in `patterns/lessons`.

use std::sync::LazyLock;

use crate::format::{self, Document, Notes, ReadOptions};

macro_rules! files {
    ($($id:literal)*) => { &[$(($id, include_str!(concat!("../../patterns/lessons/", $id, ".rle")))),*] };
}

/// In the order in which they are taken. A pupil's progress is kept by these names.
const FILES: &[(&str, &str)] = files! {
    "company" "birth" "crowding" "guess" "guess-again" "block" "beehive" "boat" "blinker" "toad"
    "fifteen" "glider" "spaceship" "long-life" "crash" "building" "eater" "gun" "seeds" "brain"
    "wire" "gate" "backwards"
};

pub struct Lesson {
    pub id: &'static str,
    pub document: Document,
}

impl Lesson {
    pub fn name(&self) -> &str {
        self.document.notes.name.as_deref().unwrap_or(self.id)
    }
}

pub fn all() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        let read = |text: &str| {
            format::read(text.as_bytes(), ReadOptions::default())
                .expect("the tests take every lesson")
        };
        FILES.iter().map(|&(id, text)| Lesson { id, document: read(text) }).collect()
    });
    &LESSONS
}

/// The index of the lesson that has these notes. A pupil's saved copy still matches, though it has
/// more comments at the end.
pub fn place_of(notes: &Notes) -> Option<usize> {
    let is_it = |own: &Notes| own.name == notes.name && notes.comments.starts_with(&own.comments);
    all().iter().position(|lesson| is_it(&lesson.document.notes))
}
