//! Unsaved edits in the browser's storage: a gzipped journal for each tab, under a name that no
//! other page has.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::host;
use crate::format::Document;
use crate::format::journal::{self, Entry, Summary};
use crate::model::pattern::Pattern;
use crate::session::files::autosave::Leftover;

#[derive(Default)]
pub struct AutosaveStore {
    name: Option<String>,
}

/// Edits of a page that has ended.
#[derive(serde::Deserialize)]
pub struct Stored {
    name: PathBuf,
    milliseconds: u64,
    /// Whether that page was this one, before it was reloaded.
    pub is_own: bool,
}

impl Stored {
    /// The newest first.
    pub fn all() -> Vec<Stored> {
        let list = host::ask("leftovers", "", &[]).ok().flatten();
        list.and_then(|list| serde_json::from_slice(&list).ok()).unwrap_or_default()
    }

    pub fn leftover(&self) -> Leftover {
        Leftover {
            path: self.name.clone(),
            age: Duration::from_millis(self.milliseconds),
            summary: None,
        }
    }
}

impl AutosaveStore {
    pub fn of_user() -> Self {
        Self::default()
    }

    pub fn another(&self) -> Self {
        Self::default()
    }

    pub fn open(leftover: &Path) -> Result<Document> {
        Ok(journal::read(&mut unpacked(leftover)?, usize::MAX)?)
    }

    pub fn summary(leftover: &Path) -> Result<Summary> {
        Ok(journal::summary(&mut unpacked(leftover)?)?)
    }

    fn store(&mut self, packed: &[u8]) -> Result<()> {
        let old = self.name.as_deref().unwrap_or_default();
        self.name = host::ask("keep", old, packed)?.map(String::from_utf8).transpose()?;
        Ok(())
    }

    /// Replaces its edits, or deletes them.
    pub fn keep(&mut self, document: Option<&Document>) -> Result<()> {
        let Some(document) = document else {
            return self.name.take().map_or(Ok(()), |name| Self::discard(name.as_ref()));
        };
        let mut out = GzEncoder::new(Vec::new(), Compression::fast());
        journal::begin(document, &mut out)?;
        Entry::new(&document.world, &Pattern::default())?.write(&mut out)?;
        self.store(&out.finish()?)
    }

    /// Makes a leftover this page's edits.
    pub fn adopt(&mut self, leftover: &Path) -> Result<()> {
        self.store(&packed(leftover)?)?;
        Self::discard(leftover)
    }

    pub fn discard(leftover: &Path) -> Result<()> {
        host::ask("forget", &leftover.to_string_lossy(), &[]).map(drop)
    }
}

fn packed(leftover: &Path) -> Result<Vec<u8>> {
    host::ask("stored", &leftover.to_string_lossy(), &[])?
        .context("another page has taken those edits")
}

fn unpacked(leftover: &Path) -> Result<Cursor<Vec<u8>>> {
    let mut bytes = Vec::new();
    GzDecoder::new(&packed(leftover)?[..]).read_to_end(&mut bytes)?;
    Ok(Cursor::new(bytes))
}
