//! Slow work that the session hands to the shell, and the answers that come back.

use std::path::PathBuf;

use crate::engine::tracked::TrackedWorld;
use crate::format::journal::Summary;
use crate::format::{Document, Format, Losses};
use crate::library::collection::Item as Collected;
use crate::model::rule::Rule;
use crate::model::topology::RuleOnBoard;
use crate::settings::Preference;
use crate::view::picture::{FilmOptions, PictureOptions};

#[derive(Debug, PartialEq)]
pub enum Task {
    List(PathBuf),
    /// Lists a folder that is being typed. One that is not there is empty, and no error.
    Follow(PathBuf),
    Preview(PathBuf),
    /// Gives up a preview, or a file that is being opened.
    StopReading,
    /// Opens a file, or lists a folder.
    Open(PathBuf),
    Save {
        path: PathBuf,
        document: Box<Document>,
        overwrite: bool,
        receipt: Receipt,
    },
    Draw {
        path: PathBuf,
        shot: Box<Shot>,
        overwrite: bool,
    },
    /// Gives up a picture, and leaves its file as it was.
    StopDrawing,
    /// Writes a file of this name or, if that is taken, of one like it.
    WriteNew(PathBuf, Format, Box<Document>),

    Copy(Box<Document>),
    CopyText(String),
    /// Copies a link that holds the document.
    Share(Box<Document>),
    /// A rule file is looked for `beside` the file that is open, unless it is that of the board's `rule`.
    Paste {
        rule: Rule,
        beside: Option<PathBuf>,
    },
    FindRule {
        text: String,
        beside: Option<PathBuf>,
    },
    /// For the open panel's field.
    PasteText,
    /// Replaces a tab's unsaved edits on disk, or deletes them.
    Keep(TabId, Option<Box<Document>>),
    Remember(Preference),
    /// Brings the index of the user's collections up to date.
    Index,
    /// Opens a pattern from a collection, as if it had been pasted.
    Fetch(&'static Collected),
    /// Saves a pattern in the user's own collection, under a file's name.
    Collect(String, Box<Document>),
    /// Finds out what an earlier window's unsaved edits hold.
    Summarise(PathBuf),
    /// Opens an earlier window's unsaved edits, just as they were.
    Recover(PathBuf),
    /// Makes those edits a tab's own.
    Adopt(TabId, PathBuf),
    Discard(Vec<PathBuf>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TabId(pub u32);

/// Goes out with a document that is to be saved, and comes back with the reply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Receipt {
    pub tab: TabId,
    /// The revision of the tab's edits that the file holds, if it holds them.
    pub revision: Option<u64>,
}

/// What a picture is to be of.
#[derive(Debug, PartialEq)]
pub struct Shot {
    pub tracked: TrackedWorld,
    pub options: PictureOptions,
    pub film: FilmOptions,
}

#[derive(Debug, Default)]
pub struct Listing {
    /// Absolute.
    pub folder: PathBuf,
    /// Pattern files, then folders, then other files, each by name.
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub struct Item {
    pub path: PathBuf,
    /// Printable.
    pub name: String,
    pub kind: ItemKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    /// By its name. A file of any name may turn out to be one.
    Pattern,
    Folder,
    Other,
}

#[derive(Debug)]
pub enum Reply {
    Listed(Listing),
    Previewed(PathBuf, Box<anyhow::Result<Document>>),
    Opened(PathBuf, Box<Document>),
    /// Nothing was saved, as this file is there already.
    InTheWay(PathBuf),
    /// With a warning, if the format could not hold everything.
    Saved(PathBuf, Option<Losses>, Receipt),
    Kept(TabId, anyhow::Result<()>),
    Wrote(PathBuf, Option<Losses>),
    Summarised(PathBuf, Summary),
    Copied(u128),
    CopiedText(String),
    /// With the length of the link.
    Shared(usize),
    Pasted(Box<Document>),
    PastedText(String),
    FoundRule(RuleOnBoard),
    Indexed,
    Collected(PathBuf),
    /// The text of a rule file was on the clipboard.
    PastedRule(Rule),
    Failed(anyhow::Error),
}
