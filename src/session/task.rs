//! Slow work that the session hands to the shell, and the answers that come back.

use std::path::PathBuf;

use super::{Effect, Session};
use crate::format::{Document, Format, Kind};
use crate::world::Topology;

#[derive(Debug, PartialEq)]
pub enum Task {
    List(PathBuf),
    Preview(PathBuf),
    /// Opens a file, or lists a folder.
    Open(PathBuf),
    Save {
        path: PathBuf,
        document: Box<Document>,
        overwrite: bool,
    },
    /// Writes a file of this name or, if that is taken, of one like it.
    WriteNew(PathBuf, Format, Box<Document>),

    Copy(Box<Document>),
    Paste,
    /// For the open panel's field.
    PasteText,
    /// Replaces this window's unsaved edits on disk, or deletes them.
    Keep(Option<Box<Document>>),
    /// Opens an earlier window's unsaved edits, just as they were.
    Recover(PathBuf),
    /// Makes those edits this window's own.
    Adopt(PathBuf),
    Discard(Vec<PathBuf>),
}

#[derive(Debug, Default)]
pub struct Listing {
    /// Absolute.
    pub folder: PathBuf,
    /// The folders first, each by name.
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub struct Item {
    pub path: PathBuf,
    /// Printable.
    pub name: String,
    pub is_folder: bool,
}

#[derive(Debug)]
pub enum Reply {
    Listed(Listing),
    Previewed(PathBuf, Box<Result<Document, String>>),
    Opened(PathBuf, Box<Document>),
    /// Nothing was saved, as this file is there already.
    InTheWay(PathBuf),
    /// With a warning, if the format could not hold everything.
    Saved(PathBuf, Option<String>),
    Wrote(PathBuf, Option<String>),
    Copied(u128),
    Pasted(Box<Document>),
    PastedText(String),
    Failed(String),
}

impl Session {
    pub(super) fn order(&mut self, task: Task) {
        self.effects.push(Effect::Do(task));
    }

    pub fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Listed(listing) => self.take_listing(listing),
            Reply::Previewed(path, preview) if self.browser.chosen.as_ref() == Some(&path) => {
                self.browser.preview = Some(*preview)
            }
            Reply::Previewed(..) => {}
            Reply::Opened(path, document) => self.take_opened(path, *document),
            Reply::InTheWay(path) => self.browser.in_the_way = Some(path),
            Reply::Saved(path, warning) => {
                self.tell_of_file("Saved", &path, warning);
                self.take_saved(path);
            }
            Reply::Wrote(path, warning) => self.tell_of_file("Wrote", &path, warning),
            Reply::Copied(cells) => {
                self.inform(format!("Copied {} as RLE", crate::words::counted(cells, "cell")))
            }
            Reply::Pasted(document) => self.take_pasted(*document),
            Reply::PastedText(text) => self.apply(super::Command::Type(text)),
            Reply::Failed(cause) => {
                self.browser.opening = None;
                self.complain(cause);
            }
        }
    }

    fn tell_of_file(&mut self, verb: &str, path: &std::path::Path, warning: Option<String>) {
        match warning {
            None => self.inform(format!("{verb} {}", path.display())),
            Some(warning) => self.inform(format!("{verb} {}, but {warning}", path.display())),
        }
    }

    pub(super) fn write_remembered(&mut self) {
        let name = format!("life_{}_{}", self.settings.seed.number, self.start.generation);
        let format = if self.start.topology == Topology::Plane { Kind::Rle } else { Kind::Init };
        let document = Document { world: self.start.clone(), notes: (*self.notes).clone() };
        self.order(Task::WriteNew(name.into(), format.into(), document.into()));
    }
}
