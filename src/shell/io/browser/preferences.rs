//! The preferences, in the browser's storage.

use anyhow::{Context, Result};

use super::host;
use crate::settings::{Preference, Preferences};

pub fn stored() -> Option<Vec<u8>> {
    host::ask("stored", "preferences", &[]).ok()?
}

/// Stores one change. The preferences are read afresh first, so that what another page has changed is kept.
pub fn store(change: Preference) -> Result<()> {
    if matches!(change, Preference::UsedFile(_)) {
        // Recent files are not remembered, as a page cannot open a file again by its path.
        return Ok(());
    }
    let mut preferences = stored().and_then(|bytes| Preferences::read(&bytes)).unwrap_or_default();
    preferences.change(change);
    let outcome = host::ask("store", "preferences", preferences.text().as_bytes());
    outcome.map(drop).context("settings and lessons will be forgotten")
}
