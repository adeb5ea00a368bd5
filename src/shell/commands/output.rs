//! What the subcommands share in giving their results.

use std::path::Path;

use anyhow::Result;

use crate::format::Document;
use crate::shell::io::{disk, files, terminal};

/// A wrong name for the result is better found before long work than after it.
pub fn check_file(file: &Path) -> Result<()> {
    files::format_for(file)?;
    disk::check_writable(file)
}

/// Saves `document`, and says what its format could not hold.
pub fn save(file: &Path, document: &Document) -> Result<()> {
    if let Some(warning) = files::save(file, document)? {
        terminal::tell(&format!("{}: {warning}", file.display()));
    }
    Ok(())
}

/// For a row of a table: an RLE file without its comments and its header.
pub fn cells_on_one_line(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
}
