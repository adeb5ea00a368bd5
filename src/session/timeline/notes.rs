//! How a pattern's name, author and comments change: by hand, and when its cells do.

use crate::analysis::goal;
use crate::base::text::printable;
use crate::format::{Notes, script};
use crate::library;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Note {
    #[default]
    Name,
    Author,
    /// A comment by its index. The index one past the last stands for a new comment.
    Comment(usize),
}

impl Note {
    pub fn text(self, notes: &Notes) -> &str {
        let text = match self {
            Note::Name => notes.name.as_ref(),
            Note::Author => notes.author.as_ref(),
            Note::Comment(index) => notes.comments.get(index),
        };
        text.map_or("", String::as_str)
    }

    pub fn next(self, notes: &Notes) -> Note {
        match self {
            Note::Name => Note::Author,
            Note::Author => Note::Comment(0),
            Note::Comment(index) => Note::Comment((index + 1).min(notes.comments.len())),
        }
    }

    /// `notes` with `text` for this line, or without the line.
    pub fn changed(self, notes: &Notes, text: Option<&str>) -> Notes {
        let mut notes = Notes { are_own: true, ..notes.clone() };
        let text = text.map(|text| printable(text.trim()));
        match self {
            Note::Name => notes.name = text.filter(|text| !text.is_empty()),
            Note::Author => notes.author = text.filter(|text| !text.is_empty()),
            Note::Comment(index) => {
                let count = notes.comments.len();
                notes.comments.splice(index.min(count)..(index + 1).min(count), text);
                // Someone who edits a task's comments is setting the task. So its recorded start is dropped,
                // and the cells on the board become the start.
                notes.comments.retain(|comment| !goal::is_start(comment));
            }
        }
        notes
    }
}

/// The notes for a changed pattern, which is no longer its author's, or `None` if they still hold.
pub fn based_on(notes: &Notes) -> Option<Notes> {
    let source = match (&notes.name, &notes.author) {
        _ if notes.are_own || goal::is_task(notes) => return None,
        (Some(name), Some(author)) => format!("{name}, by {author}"),
        (Some(name), None) => name.clone(),
        (None, author) => format!("a pattern by {}", author.as_ref()?),
    };
    // A file's comments are kept as a quotation, since they may exist nowhere else. A library pattern's are
    // dropped, since they can be looked up.
    let is_from_library = library::has_notes(notes);
    // Lines of LifeViewer script are not quoted, as a viewer would then not follow them.
    let quoted = script::marked(&notes.comments).filter(|_| !is_from_library).map(
        |(comment, has_script)| {
            if has_script { comment.clone() } else { format!("> {comment}").trim_end().into() }
        },
    );
    let comments =
        [format!("Based on {}.", source.trim_end_matches('.'))].into_iter().chain(quoted).collect();
    Some(Notes { name: None, author: None, comments, ..notes.clone() })
}
