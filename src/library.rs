//! The patterns that come with the program, from the files in `patterns/`.

use std::sync::LazyLock;

use crate::format::{self, Document, ReadOptions};
use crate::words::folded;

/// Pairs each file's name with its text.
macro_rules! files {
    ($($id:literal)*) => { &[$(($id, include_str!(concat!("../patterns/", $id, ".rle")))),*] };
}

const FILES: &[(&str, &str)] =
    files!("glider" "exploder" "tumbler" "spaceship" "pulsar" "glider-gun" "r-pentomino" "acorn");

#[derive(Debug, PartialEq)]
pub struct Entry {
    /// The file's name without `.rle`, which is also its name on the command line.
    pub id: &'static str,
    pub document: Document,
}

impl Entry {
    pub fn name(&self) -> &str {
        self.document.notes.name.as_deref().unwrap_or(self.id)
    }
}

pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let read = |text: &str| {
            format::read(text.as_bytes(), ReadOptions::default())
                .expect("the tests read every embedded pattern")
        };
        FILES.iter().map(|&(id, text)| Entry { id, document: read(text) }).collect()
    });
    &ENTRIES
}

/// Finds a pattern by its id or its full name, whatever the case and the punctuation.
pub fn find(name: &str) -> Option<&'static Entry> {
    // `glider.rle` and `./glider` ask for a file.
    let name = Some(name).filter(|name| !name.contains(['.', '/', '\\'])).map(folded)?;
    entries().iter().find(|entry| folded(entry.id) == name || folded(entry.name()) == name)
}
