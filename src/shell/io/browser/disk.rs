//! A page reads only the files that the user hands it, and writes by downloading.

use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::host;

pub fn reader(path: &Path) -> Result<(impl Read + use<>, u64)> {
    let bytes = host::ask("file", &path.to_string_lossy(), &[])?.context("choose it with Open")?;
    let length = bytes.len() as u64;
    Ok((Cursor::new(bytes), length))
}

pub fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut bytes = Vec::new();
    contents(&mut bytes)?;
    host::ask("download", &path.file_name().unwrap_or_default().to_string_lossy(), &bytes).map(drop)
}

/// The browser finds a name that is free.
pub fn create(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<PathBuf> {
    replace(path, contents).map(|()| path.into())
}
