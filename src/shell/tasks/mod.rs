//! What each of the session's slow tasks does.

pub mod workers;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::io::autosave_store::AutosaveStore;
use super::io::clipboard::Clipboard;
use super::io::pictures::Animation;
use super::io::rule_folders::RuleFolders;
use super::io::{collections, disk, files, folders, preferences, source};
use crate::analysis::Analyst;
use crate::analysis::identify::quick_cycle;
use crate::base::control::Control;
use crate::engine::tracked::TrackedWorld;
use crate::format::{Cause, Document, ReadError, link_to};
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::session::task::{Listing, Reply, Shot, TabId, Task};
use crate::settings::Settings;
use crate::view::picture::{PictureKind, PictureOptions};

const LARGEST_PREVIEWED_FILE: u64 = 16 << 20;
const PREVIEW_MEMORY: usize = 64 << 20;

/// Performs tasks, one at a time.
pub struct TaskRunner {
    settings: Settings,
    /// Each tab's store is made from this one.
    store: AutosaveStore,
    stores: HashMap<TabId, AutosaveStore>,
    clipboard: Clipboard,
}

impl TaskRunner {
    pub fn new(settings: &Settings, store: AutosaveStore) -> Self {
        Self {
            settings: settings.clone(),
            store,
            stores: HashMap::new(),
            clipboard: Clipboard::default(),
        }
    }

    fn store_of(&mut self, tab: TabId) -> &mut AutosaveStore {
        self.stores.entry(tab).or_insert_with(|| self.store.another())
    }

    pub fn perform(&mut self, task: Task, control: &Control) -> Option<Reply> {
        self.attempt(task, control).unwrap_or_else(|error| Some(Reply::Failed(error)))
    }

    fn preview(&self, path: &Path, control: &Control) -> Result<Document> {
        const TOO_LARGE: &str = "this file is too large to preview, but it can be opened";
        ensure!(!path.is_dir(), "a folder: Enter goes into it");
        ensure!(path.metadata()?.len() <= LARGEST_PREVIEWED_FILE, TOO_LARGE);
        let mut settings = self.settings.clone();
        settings.resources.memory = settings.resources.memory.min(PREVIEW_MEMORY);
        source::open_file(path, &settings, control).map_err(|error| match error.downcast_ref() {
            Some(ReadError { cause: Cause::OutOfMemory { .. }, .. }) => anyhow!(TOO_LARGE),
            _ => error,
        })
    }

    /// A GIF of a spaceship would soon be of empty space, so it follows without being asked.
    fn draw(
        &self,
        path: &Path,
        Shot { mut tracked, mut options, mut film }: Shot,
        control: &Control,
    ) -> Result<()> {
        let resources = self.settings.resources;
        if let (Some(region), PictureKind::Gif) = (options.region, film.kind) {
            let cells = tracked.world.topology.unwrap(&tracked.world.cells, region);
            let alone = World::new(cells, Topology::Plane, tracked.world.rule);
            let can_fly =
                alone.check().is_ok() && !alone.rule.has_b0() && tracked.world.chance.is_certain();
            if can_fly
                && quick_cycle(&mut Analyst::new(resources, control), &alone, 1024, false)?
                    .is_some_and(|it| it.moves())
            {
                tracked = TrackedWorld::new(alone);
                options = PictureOptions { region: None, grain: None, ..options };
                film.follows = true;
            }
        }
        Animation::new(tracked, options, film, resources, control)?.write(path, control)
    }

    fn attempt(&mut self, task: Task, control: &Control) -> Result<Option<Reply>> {
        Ok(Some(match task {
            Task::List(folder) => Reply::Listed(folders::list(&with_home(&folder))?),
            Task::Follow(folder) => {
                let listing = folders::list(&with_home(&folder));
                Reply::Listed(listing.unwrap_or(Listing { folder, items: Vec::new() }))
            }
            Task::Preview(path) => {
                let preview = self.preview(&path, control);
                Reply::Previewed(path, Box::new(preview))
            }
            Task::StopReading | Task::StopDrawing => return Ok(None),
            Task::Open(path) => match with_home(&path) {
                folder if folder.is_dir() => Reply::Listed(folders::list(&folder)?),
                file => {
                    Reply::Opened(path, source::open_file(&file, &self.settings, control)?.into())
                }
            },
            Task::Save { path, document, overwrite, receipt } => match with_home(&path) {
                path if path.exists() && !overwrite => Reply::InTheWay(path),
                path => {
                    let warning = files::save(&path, &document)?;
                    Reply::Saved(path, warning, receipt)
                }
            },
            Task::Draw { path, shot, overwrite } => match with_home(&path) {
                path if path.exists() && !overwrite => Reply::InTheWay(path),
                path => self.draw(&path, *shot, control).map(|()| Reply::Wrote(path, None))?,
            },
            Task::WriteNew(path, format, document) => Reply::Wrote(
                disk::create(&path, |out| Ok(format.write(&document, out)?))?,
                format.warning(&document),
            ),
            Task::Copy(document) => {
                self.clipboard.copy(&document)?;
                Reply::Copied(document.world.cells.population())
            }
            Task::Paste { rule, beside } => {
                let mut folders = RuleFolders::new(beside.as_deref(), &self.settings.rule_folders);
                folders.in_use = Some(rule);
                self.clipboard.paste(&self.settings, folders.into_finder())?
            }
            Task::FindRule { text, beside } => Reply::FoundRule(
                RuleFolders::new(beside.as_deref(), &self.settings.rule_folders)
                    .find_on_board(&text)?,
            ),
            Task::CopyText(text) => {
                self.clipboard.copy_text(&text).map(|()| Reply::CopiedText(text))?
            }
            Task::Share(document) => {
                let link = link_to(&self.settings.page, &document);
                let link = link.context("the pattern is too large for a link, whose limit is a million characters: save it as a file")?;
                self.clipboard.copy_text(&link).map(|()| Reply::Shared(link.len()))?
            }
            Task::PasteText => Reply::PastedText(self.clipboard.first_line()?),
            Task::Keep(tab, document) => {
                Reply::Kept(tab, self.store_of(tab).keep(document.as_deref()))
            }
            Task::Index => collections::index(&self.settings.collections, 1, control)
                .map(|()| Reply::Indexed)?,
            Task::Fetch(item) => Reply::Pasted(
                source::open_collected(&item.file, item.member.as_deref(), &self.settings)?.into(),
            ),
            Task::Collect(name, document) => Reply::Collected(collections::add(&name, &document)?),
            Task::Remember(change) => return preferences::store(change).map(|()| None),
            Task::Summarise(path) => match AutosaveStore::summary(&path) {
                Ok(summary) => Reply::Summarised(path, summary),
                // Restore will say what is wrong.
                Err(_) => return Ok(None),
            },
            Task::Recover(path) => {
                let document = AutosaveStore::open(&path)?;
                Reply::Opened(path, document.into())
            }
            Task::Adopt(tab, path) => Reply::Kept(tab, self.store_of(tab).adopt(&path)),
            Task::Discard(paths) => {
                return paths
                    .iter()
                    .try_for_each(|path| AutosaveStore::discard(path))
                    .map(|()| None);
            }
        }))
    }
}

/// People type `~` for their home folder.
fn with_home(path: &Path) -> PathBuf {
    path.strip_prefix("~")
        .ok()
        .zip(dirs::home_dir())
        .map_or(path.into(), |(rest, home)| home.join(rest))
}
