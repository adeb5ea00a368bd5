//! The file that holds the window's preferences, in the user's config folder.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::disk;
use crate::settings::{Preference, Preferences};

fn path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("life").join("preferences.json"))
}

pub fn stored() -> Option<Vec<u8>> {
    std::fs::read(path()?).ok()
}

pub fn store(change: Preference) -> Result<()> {
    let path = path().context("there is no folder for preferences")?;
    let mut preferences = stored().and_then(|bytes| Preferences::read(&bytes)).unwrap_or_default();
    preferences.change(match change {
        Preference::UsedFile(file) => Preference::UsedFile(std::path::absolute(file)?),
        change => change,
    });
    path.parent()
        .map(std::fs::create_dir_all)
        .transpose()
        .context("cannot keep your preferences")?;
    disk::replace(&path, |out| Ok(writeln!(out, "{}", preferences.text())?))
}
