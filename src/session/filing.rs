//! Open and Save: the folder that their panels show, and what comes of choosing a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::task::{Listing, Task};
use super::{Panel, Session, Tool};
use crate::format::{Document, Format};
use crate::scene::Scene;

#[derive(Debug, Default)]
pub struct Browser {
    pub listing: Listing,
    /// The file that was clicked in the Open panel.
    pub chosen: Option<PathBuf>,
    /// What that file holds, or why it cannot be read. `None` until it has been read.
    pub preview: Option<Result<Document, String>>,
    /// A file that Save found in its way, and is asking about.
    pub in_the_way: Option<PathBuf>,
    /// The file that is being opened. An answer about any other comes too late.
    pub opening: Option<PathBuf>,
    /// The file that was last opened or saved.
    pub current: Option<PathBuf>,
}

impl Session {
    /// Readies the Open or the Save panel.
    pub(super) fn begin_browsing(&mut self, panel: Panel) {
        (self.browser.chosen, self.browser.preview, self.browser.in_the_way) = (None, None, None);
        let beside_current = self.browser.current.as_deref().and_then(Path::parent);
        let folder =
            Some(self.browser.listing.folder.as_path()).filter(|folder| folder.is_absolute());
        let folder = folder.or(beside_current).unwrap_or(Path::new(""));
        self.order(Task::List(Path::new(".").join(folder)));
        if panel == Panel::Save {
            self.typed = self.name_to_save_as();
        }
    }

    fn name_to_save_as(&self) -> String {
        let current = self.browser.current.as_deref().filter(|path| Format::of(path).is_ok());
        if let Some(name) = current.and_then(Path::file_name) {
            return name.to_string_lossy().into();
        }
        let title = self.notes.name.as_deref().unwrap_or_default().to_lowercase();
        let words: Vec<_> = title
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .take(6)
            .collect();
        format!("{}.rle", if words.is_empty() { "pattern".into() } else { words.join("-") })
    }

    pub(super) fn preview(&mut self, path: PathBuf) {
        (self.browser.chosen, self.browser.preview) = (Some(path.clone()), None);
        self.order(Task::Preview(path));
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        self.browser.opening = Some(path.clone());
        self.order(Task::Open(path));
    }

    pub(super) fn save(&mut self, path: PathBuf, overwrite: bool) {
        self.browser.in_the_way = None;
        self.recovery.begin_saving();
        let document = Box::new(self.document());
        self.order(Task::Save { path, document, overwrite });
    }

    pub(super) fn take_listing(&mut self, listing: Listing) {
        if self.browser.opening.take().is_some() {
            self.typed.clear();
        }
        self.browser =
            Browser { listing, current: self.browser.current.take(), ..Browser::default() };
    }

    pub(super) fn take_opened(&mut self, path: PathBuf, Document { world, notes }: Document) {
        if self.browser.opening.take_if(|opening| *opening == path).is_none() {
            return;
        }
        self.stop();
        self.record(true, |scene| *scene = Scene::new(world.clone()));
        self.checkpoints.restart(&world);
        (self.start, self.start_is_saved, self.notes) = (world, false, Arc::new(notes));
        (self.panel, self.tool, self.notice) = (None, Tool::Draw, None);
        self.aim_camera(None);
        self.browser.current = Some(path.clone()).filter(|_| !self.adopt_if_recovered(&path));
    }

    pub(super) fn take_saved(&mut self, path: PathBuf) {
        self.panel.take_if(|panel| *panel == Panel::Save);
        self.browser.current = Some(path);
        if self.recovery.finish_saving() {
            self.forget_recovery();
        }
    }
}
