//! Reading and writing pattern files.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::disk;
use crate::format::journal;
use crate::format::{self, Cause, Document, Format, Losses, MAX_FILE_BYTES, ReadOptions};

pub fn open(path: &Path, options: ReadOptions) -> Result<Document> {
    let read = || {
        let (file, length) = disk::reader(path)?;
        if format::is_named_as_script(path) {
            bail!(Cause::Script);
        }
        if length > MAX_FILE_BYTES {
            bail!(Cause::FileTooLarge);
        }
        read_from(file, options)
    };
    read().with_context(|| path.display().to_string())
}

pub fn read_from(reader: impl Read, options: ReadOptions) -> Result<Document> {
    let mut bytes = Vec::new();
    if reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        bail!(Cause::FileTooLarge);
    }
    if bytes.starts_with(journal::SIGNATURE) {
        return Ok(journal::read(&mut &bytes[..], options.memory.unwrap_or(usize::MAX))?);
    }
    Ok(format::read(&bytes, options)?)
}

pub fn format_for(path: &Path) -> Result<Format> {
    Format::of(path).with_context(|| format!("cannot write {}", path.display()))
}

/// Returns a warning if the format could not hold everything.
pub fn save(path: &Path, document: &Document) -> Result<Option<Losses>> {
    let format = format_for(path)?;
    disk::replace(path, |out| Ok(format.write(document, out)?))?;
    Ok(format.warning(document))
}
