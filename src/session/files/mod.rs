//! Open, Save and unsaved edits. The shell does the work: these methods give it its [`Task`]s.

pub mod autosave;
mod file_dialog;
mod shot;

use std::path::{Path, PathBuf};

use super::task::{Shot, Task};
use super::timeline::Timeline;
use crate::base::rng::Seed;
use crate::format::{Document, Format, Kind, Notes};
use crate::settings::{Settings, Source};
use autosave::{Autosave, Leftover};
use file_dialog::FileDialog;
pub use file_dialog::split_typed;
pub use shot::shot;

pub struct Files {
    pub dialog: FileDialog,
    pub autosave: Autosave,
    /// The file that was last opened or saved.
    pub current: Option<PathBuf>,
    /// Whether a picture has been ordered, and has not yet been heard of.
    pub is_drawing: bool,
    /// The timeline's revision when Save was last pressed.
    saved_revision: u64,
}

impl Files {
    pub fn new(settings: &Settings, leftovers: Vec<Leftover>) -> Self {
        let current = match &settings.start.source {
            Source::Named(path) => Some(path.clone()),
            _ => None,
        };
        let autosave = Autosave::offering(leftovers);
        Self {
            dialog: FileDialog::default(),
            autosave,
            current,
            is_drawing: false,
            saved_revision: 0,
        }
    }

    /// Readies the Open or the Save panel.
    pub fn browse(&mut self) -> Task {
        self.dialog.choose(None);
        self.dialog.in_the_way = None;
        let last_shown = Some(self.dialog.listing.folder.as_path()).filter(|it| it.is_absolute());
        let beside_current = self.current.as_deref().and_then(Path::parent);
        let folder = Path::new(".").join(last_shown.or(beside_current).unwrap_or(Path::new("")));
        self.dialog.list(folder)
    }

    pub fn name_to_save_as(&self, notes: &Notes) -> String {
        let current = self.current.as_deref().filter(|path| Format::of(path).is_ok());
        if let Some(name) = current.and_then(Path::file_name).map(Path::new) {
            // A text file is most often a post, whose rule and words plaintext would drop.
            let is_post = name.extension().is_some_and(|it| it == "txt");
            let name = if is_post { name.with_extension("rle") } else { name.into() };
            return name.to_string_lossy().into();
        }
        let title = notes.name.as_deref().unwrap_or_default().to_lowercase();
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: Vec<_> = words.take(6).collect();
        format!("{}.rle", if words.is_empty() { "pattern".into() } else { words.join("-") })
    }

    pub fn preview(&mut self, path: PathBuf) -> Task {
        self.dialog.choose(Some(path.clone()));
        Task::Preview(path)
    }

    pub fn open(&mut self, path: PathBuf) -> Task {
        self.dialog.opening = Some(path.clone());
        Task::Open(path)
    }

    pub fn restore_leftover(&mut self) -> Option<Task> {
        self.dialog.opening = Some(self.autosave.leftovers.first()?.path.clone());
        self.dialog.opening.clone().map(Task::Recover)
    }

    pub fn save(&mut self, path: PathBuf, overwrite: bool, timeline: &Timeline) -> Task {
        self.dialog.in_the_way = None;
        self.saved_revision = timeline.revision();
        Task::Save { path, document: timeline.document().into(), overwrite }
    }

    pub fn draw(&mut self, path: PathBuf, overwrite: bool, shot: Shot) -> Task {
        self.dialog.in_the_way = None;
        self.is_drawing = true;
        Task::Draw { path, shot: shot.into(), overwrite }
    }

    pub fn take_saved(&mut self, path: PathBuf, timeline: &mut Timeline) {
        self.current = Some(path);
        // An edit that was made meanwhile is not in the file.
        if self.saved_revision == timeline.revision() {
            timeline.set_unsaved(false);
        }
    }
}

/// What lifecv's `w` does.
pub fn write_start(start: Document, seed: Seed) -> Task {
    let name = format!("life_{}_{}", seed.number, start.world.generation);
    let kind = if start.world.topology.is_plain_board() { Kind::Init } else { Kind::Rle };
    Task::WriteNew(name.into(), kind.into(), start.into())
}
