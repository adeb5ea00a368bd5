//! The folder that the Open and Save panels show, and what has been chosen in it.

use std::path::PathBuf;

use crate::format::Document;
use crate::session::task::{Listing, Task};

#[derive(Debug, Default)]
pub struct FileDialog {
    pub listing: Listing,
    /// The file that was clicked in the Open panel.
    pub chosen: Option<PathBuf>,
    /// What that file holds, or why it cannot be read. `None` until it has been read.
    pub preview: Option<anyhow::Result<Document>>,
    /// A file that Save found in its way, and is asking about.
    pub in_the_way: Option<PathBuf>,
    /// The file that is being opened. An answer about any other comes too late.
    pub opening: Option<PathBuf>,
    /// The folder that a typed path starts from: the last one that was not itself typed.
    base: PathBuf,
    /// The folder that the typed path has reached, if it has left the base.
    followed: Option<PathBuf>,
}

/// Splits a typed path into its folders and the name, perhaps unfinished, that follows them.
pub fn split_typed(typed: &str) -> (&str, &str) {
    let typed = typed.trim();
    typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |last| last + 1))
}

impl FileDialog {
    pub fn list(&mut self, folder: PathBuf) -> Task {
        self.followed = None;
        Task::List(folder)
    }

    /// What a typed name or path stands for.
    pub fn resolve(&self, typed: &str) -> PathBuf {
        if typed.starts_with('~') { typed.into() } else { self.base.join(typed) }
    }

    /// Lists the folder that a path has reached as it is typed, if that is a new one.
    pub fn follow(&mut self, typed: &str) -> Option<Task> {
        let (folder, _) = split_typed(typed);
        let folder = (!folder.is_empty()).then(|| self.resolve(folder));
        let is_new = std::mem::replace(&mut self.followed, folder.clone()) != folder;
        is_new.then(|| Task::Follow(folder.unwrap_or(self.base.clone())))
    }

    pub fn take_listing(&mut self, listing: Listing) {
        let followed = self.followed.take().filter(|_| self.opening.is_none());
        let base = if followed.is_some() { self.base.clone() } else { listing.folder.clone() };
        *self = Self { listing, base, followed, ..Self::default() };
    }

    pub fn choose(&mut self, path: Option<PathBuf>) {
        self.chosen = path;
        self.preview = None;
    }

    pub fn take_preview(&mut self, path: PathBuf, preview: anyhow::Result<Document>) {
        if self.chosen == Some(path) {
            self.preview = Some(preview);
        }
    }
}
