//! Open, Save and unsaved edits. The shell does the work: these methods give it its [`Task`]s.

pub mod autosave;
mod file_dialog;
mod shot;

use std::path::{Path, PathBuf};

use super::task::{Receipt, Shot, TabId, Task};
use super::timeline::Timeline;
use crate::base::rng::Seed;
use crate::format::{Document, Format, Kind, Notes};
use crate::model::world::World;
use autosave::{Autosave, Leftover};
use file_dialog::FileDialog;

pub use file_dialog::split_typed;
pub use shot::shot;

#[derive(Default)]
pub struct Files {
    pub dialog: FileDialog,
    pub autosave: Autosave,

    /// Whether a picture is being made for Save, and its task has not yet replied.
    pub is_drawing: bool,
    /// Whether Save takes the pattern as it was last edited, and not as it has run on.
    pub saves_as_drawn: bool,
    /// Whether the paste that is on its way is to open in a tab.
    pub pastes_in_a_tab: bool,
    /// Whether the pupil's name is being asked for a link, and not for a file.
    pub signs_a_link: bool,
}

impl Files {
    pub fn new(leftovers: Vec<Leftover>) -> Self {
        Self { autosave: Autosave::offering(leftovers), ..Self::default() }
    }

    /// Readies the Open or the Save panel.
    pub fn browse(&mut self, current: Option<&Path>) -> Task {
        self.dialog.choose(None);
        self.dialog.in_the_way = None;
        let last_shown = Some(self.dialog.listing.folder.as_path()).filter(|it| it.is_absolute());
        let beside_current = current.and_then(Path::parent);
        let folder = Path::new(".").join(last_shown.or(beside_current).unwrap_or(Path::new("")));
        self.dialog.list(folder)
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

    /// What Save would write.
    pub fn document_to_save(&self, timeline: &Timeline) -> Document {
        let world = if self.saves_as_drawn { timeline.as_drawn() } else { timeline.world() };
        Document { world: world.clone(), notes: timeline.notes().clone() }
    }

    pub fn save(
        &mut self,
        path: PathBuf,
        overwrite: bool,
        tab: TabId,
        timeline: &Timeline,
    ) -> Task {
        self.dialog.in_the_way = None;
        let document = self.document_to_save(timeline);
        // A pattern that has died out is no copy of what was drawn, so saving it does not mark the edits as
        // saved.
        let revision = (!document.world.cells.is_empty()).then_some(timeline.revision());
        Task::Save {
            path,
            document: document.into(),
            overwrite,
            receipt: Receipt { tab, revision },
        }
    }

    /// Adds the selection, or else the whole pattern, to the user's library. A selection is a pattern of its
    /// own, so it does not get the notes of the whole.
    pub fn collect(&self, file_name: &str, selected: Option<World>, timeline: &Timeline) -> Task {
        let part = selected.map(|world| Document { world, notes: Notes::default() });
        let mut document = part.unwrap_or_else(|| self.document_to_save(timeline));
        document.notes.encloses_rule = true;
        Task::Collect(file_name.into(), document.into())
    }

    pub fn draw(&mut self, path: PathBuf, overwrite: bool, shot: Shot) -> Task {
        self.dialog.in_the_way = None;
        self.is_drawing = true;
        Task::Draw { path, shot: shot.into(), overwrite }
    }
}

/// Writes the remembered start to a new file, as the `w` key does in lifecv.
pub fn write_start(start: Document, seed: Seed) -> Task {
    let name = format!("life_{}_{}", seed.number, start.world.generation);
    let kind = if start.world.topology.is_plain_board() { Kind::Init } else { Kind::Rle };
    Task::WriteNew(name.into(), kind.into(), start.into())
}

/// The name that Save proposes. An answer to a task gets its pupil's name too, so that it is not the teacher's file.
pub fn name_to_save_as(current: Option<&Path>, notes: &Notes, is_answer: bool) -> String {
    let current = current.filter(|path| Format::of(path).is_ok());
    if let Some(name) = current.and_then(Path::file_name).map(Path::new).filter(|_| !is_answer) {
        // A `.txt` file is most often a forum post. Saving it as plaintext would drop its rule and its words,
        // so RLE is proposed.
        let is_post = name.extension().is_some_and(|it| it == "txt");
        let name = if is_post { name.with_extension("rle") } else { name.into() };
        return name.to_string_lossy().into();
    }
    let words = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Vec::from_iter(words.take(6).map(str::to_lowercase)).join("-")
    };
    let title =
        notes.name.as_deref().map(words).filter(|it| !it.is_empty()).unwrap_or("pattern".into());
    match is_answer {
        true => {
            format!("{title}-answer-{}", words(notes.author.as_deref().unwrap_or_default()))
                .trim_end_matches('-')
                .to_string()
                + ".rle"
        }
        false => title + ".rle",
    }
}
