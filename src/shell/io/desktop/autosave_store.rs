//! Where unsaved edits are kept: one journal for each tab, in the user's data folder.
//!
//! A window holds a lock on an empty file beside its own. The system frees the lock however the
//! program ends, so a file whose lock is free has been left behind.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::disk;
use crate::format::journal::{self, Entry, Summary};
use crate::format::{Document, ReadOptions, has_extension};
use crate::model::pattern::Pattern;
use crate::session::files::autosave::Leftover;
use crate::shell::io::files;

const JOURNAL: &str = "edits";
/// Version 0.1.0 kept unsaved edits as macrocell files, which can still be restored.
const MACROCELL: &str = "mc";
const LOCK: &str = "lock";
/// A journal is one whole world followed by differences. It is begun again once the differences take more
/// bytes than that world did, or than this if it is more.
const LEAST_ROOM: u64 = 1 << 20;

pub struct AutosaveStore {
    folder: PathBuf,
    /// Made on first use, and deleted with the store.
    lock: Option<NamedTempFile>,
    /// What was last written. It is `None` unless the journal is known to end in a whole entry, and so can be
    /// added to.
    written: Option<Written>,
}

struct Written {
    last: Document,
    /// The bytes that may be added before the journal is begun again.
    room: u64,
}

impl AutosaveStore {
    pub fn of_user() -> Self {
        Self::new(
            dirs::data_local_dir().unwrap_or_else(std::env::temp_dir).join("life").join("unsaved"),
        )
    }

    pub fn new(folder: PathBuf) -> Self {
        Self { folder, lock: None, written: None }
    }

    /// For another journal in the same folder.
    pub fn another(&self) -> Self {
        Self::new(self.folder.clone())
    }

    /// The edits of windows that have ended, the newest first. All else that they left is deleted.
    pub fn leftovers(&self) -> Vec<Leftover> {
        let mut leftovers = Vec::new();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let path = entry.path();
            if has_extension(&path, &[JOURNAL, MACROCELL]) {
                leftovers.extend(as_leftover(path));
            } else if has_extension(&path, &[LOCK]) {
                remove_if_free(&path);
            } else if disk::is_temporary(&path) && entry.metadata().is_ok_and(|it| it.len() > 0) {
                // An empty temporary file is left alone, as another window may have just made it and be about
                // to lock it.
                remove_if_free(&path);
            }
        }
        leftovers.sort_by_key(|leftover| leftover.age);
        leftovers
    }

    /// Whatever a window could hold is opened, with no limit on its size.
    pub fn open(leftover: &Path) -> Result<Document> {
        if has_extension(leftover, &[MACROCELL]) {
            return files::open(leftover, ReadOptions::default());
        }
        let read = || anyhow::Ok(journal::read(&mut reader(leftover)?, usize::MAX)?);
        read().with_context(|| leftover.display().to_string())
    }

    /// What [`Self::open`] would give. It is quick, except that a macrocell must be read whole.
    pub fn summary(leftover: &Path) -> Result<Summary> {
        if has_extension(leftover, &[MACROCELL]) {
            return Self::open(leftover).map(|document| Summary::of(&document));
        }
        let read = || anyhow::Ok(journal::summary(&mut reader(leftover)?)?);
        read().with_context(|| leftover.display().to_string())
    }

    fn own_file(&mut self, extension: &str) -> Result<PathBuf> {
        let lock = match &mut self.lock {
            Some(lock) => lock,
            none => none
                .insert(new_lock(&self.folder).with_context(|| self.folder.display().to_string())?),
        };
        Ok(lock.path().with_extension(extension))
    }

    /// Replaces its edits, or deletes them.
    pub fn keep(&mut self, document: Option<&Document>) -> Result<()> {
        let (path, written) = (self.own_file(JOURNAL)?, self.written.take());
        if let Some(document) = document {
            let room = match written.and_then(|written| append(&path, &written, document)) {
                Some(room) => room,
                None => begin_again(&path, document)?,
            };
            self.written = Some(Written { last: document.clone(), room });
        } else {
            remove(&path)?;
        }
        remove(&path.with_extension(MACROCELL))
    }

    /// Makes a leftover this window's edits.
    pub fn adopt(&mut self, leftover: &Path) -> Result<()> {
        let [kind, other] = match has_extension(leftover, &[MACROCELL]) {
            true => [MACROCELL, JOURNAL],
            false => [JOURNAL, MACROCELL],
        };
        self.written = None;
        fs::rename(leftover, self.own_file(kind)?)
            .with_context(|| leftover.display().to_string())?;
        remove(&self.own_file(other)?)?;
        Self::discard(leftover)
    }

    pub fn discard(leftover: &Path) -> Result<()> {
        remove(leftover)?;
        remove(&leftover.with_extension(LOCK))
    }
}

/// Returns the room that is left, or `None` if the journal must be begun again.
fn append(path: &Path, written: &Written, document: &Document) -> Option<u64> {
    if !journal::can_follow(&written.last, document) {
        return None;
    }
    let entry = Entry::new(&document.world, &written.last.world.cells).ok()?;
    let room = written.room.checked_sub(entry.bytes())?;
    let mut out = BufWriter::new(File::options().append(true).open(path).ok()?);
    entry.write(&mut out).ok()?;
    out.into_inner().ok()?.sync_data().ok()?;
    Some(room)
}

/// Replaces the journal with one that holds just `document`. Returns the bytes of differences that may
/// follow.
fn begin_again(path: &Path, document: &Document) -> Result<u64> {
    let entry = Entry::new(&document.world, &Pattern::default())?;
    disk::replace(path, |out| {
        journal::begin(document, out)?;
        Ok(entry.write(out)?)
    })?;
    Ok(entry.bytes().max(LEAST_ROOM))
}

fn new_lock(folder: &Path) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    loop {
        let mut names = tempfile::Builder::new();
        let lock = names.prefix("edits-").rand_bytes(10).suffix(".lock").tempfile_in(folder)?;
        // Where there are no locks, another window may offer these edits too early.
        lock.as_file().lock().ok();
        // Before the file was locked, a window that was starting may have deleted it as stale. If so, try
        // again.
        if lock.path().try_exists()? {
            return Ok(lock);
        }
    }
}

fn as_leftover(path: PathBuf) -> Option<Leftover> {
    let lock = File::open(path.with_extension(LOCK));
    if lock.is_ok_and(|lock| lock.try_lock_shared().is_err()) {
        return None;
    }
    let age = path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
    Some(Leftover { path, age, summary: None })
}

/// Deletes the file unless a running program has it locked. If that fails, the next window will try.
fn remove_if_free(path: &Path) {
    if let Ok(file) = File::open(path)
        && file.try_lock_shared().is_ok()
    {
        fs::remove_file(path).ok();
    }
}

fn reader(path: &Path) -> io::Result<BufReader<File>> {
    File::open(path).map(BufReader::new)
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome.with_context(|| format!("cannot delete {}", path.display())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geom::{Cell, Size};
    use crate::format::Notes;
    use crate::model::pattern::Node;
    use crate::model::rule::Rule;
    use crate::model::topology::Topology;
    use crate::model::world::World;

    /// A 2048x2048 board, no tile of which is the same for another `number`.
    fn dense(number: u32) -> Document {
        let leaves = (0..64 * 64).map(|index| Node::leaf([number << 16 | index << 1; 32]));
        let cells = Pattern::from_leaves(leaves.collect(), 64);
        let world = World::new(cells, Topology::Torus(Size::square(2048)), Rule::LIFE);
        Document { world, notes: Notes::default() }
    }

    fn kept_bytes(store: &mut AutosaveStore, document: &Document) -> u64 {
        store.keep(Some(document)).unwrap();
        let path = store.own_file(JOURNAL).unwrap();
        assert_eq!(AutosaveStore::open(&path).unwrap(), *document);
        assert_eq!(AutosaveStore::summary(&path).unwrap(), Summary::of(document));
        path.metadata().unwrap().len()
    }

    #[test]
    fn a_click_adds_a_few_bytes_and_the_journal_stays_bounded() {
        let folder = tempfile::tempdir().unwrap();
        let (mut store, mut document) = (AutosaveStore::new(folder.path().into()), dense(1));
        let base = kept_bytes(&mut store, &document);
        let click = [Cell::new(64, 999)].into_iter().collect();
        document.world.cells = document.world.cells.union(&click);
        assert!((base + 128..base + 400).contains(&kept_bytes(&mut store, &document)));
        assert!((2..9).all(|number| kept_bytes(&mut store, &dense(number)) <= base + LEAST_ROOM));

        document.notes.name = Some("Renamed".into());
        kept_bytes(&mut store, &document);
        fs::remove_file(store.own_file(JOURNAL).unwrap()).unwrap();
        kept_bytes(&mut store, &document);
    }

    #[test]
    fn only_what_ended_windows_left_is_offered_or_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let mut open = AutosaveStore::new(folder.path().into());
        open.keep(Some(&dense(1))).unwrap();
        for name in ["old.lock", "old.mc", "bare.lock", ".life-dead00", ".life-alive0"] {
            fs::write(path(name), "[M2]\n").unwrap();
        }
        let being_written = File::open(path(".life-alive0")).unwrap();
        being_written.lock().unwrap();

        let leftovers = AutosaveStore::new(folder.path().into()).leftovers();
        assert!(leftovers.iter().map(|leftover| &leftover.path).eq([&path("old.mc")]));
        assert!(path(".life-alive0").exists() && open.own_file(LOCK).unwrap().exists());
        assert_eq!(folder.path().read_dir().unwrap().count(), 4);

        open.adopt(&path("old.mc")).unwrap();
        kept_bytes(&mut open, &dense(2));
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }
}
