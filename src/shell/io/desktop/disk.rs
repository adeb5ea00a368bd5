//! Files on a disk. A write replaces the whole file or nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use super::signals::Unfinished;

const TEMPORARY_PREFIX: &str = ".life-";

/// A file's bytes, and how many it says that it has.
pub fn reader(path: &Path) -> Result<(impl Read + use<>, u64)> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    ensure!(!metadata.is_dir(), "this is a folder, not a file");
    Ok((file, metadata.len()))
}

/// Writes beside `path` and then renames, so that a failure at any point leaves the old file whole.
pub fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || {
        let (target, permissions) = destination(path)?;
        let (file, _unfinished) = write_beside(&target, contents)?;
        if let Some(permissions) = permissions {
            file.as_file().set_permissions(permissions)?;
        }
        file.persist(&target).map_err(|failure| failure.error)?;
        anyhow::Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails as [`replace`] would, so far as that can be known before there is anything to write.
pub fn check_writable(path: &Path) -> Result<()> {
    let attempt = || anyhow::Ok(temporary_beside(&destination(path)?.0)?.0.close()?);
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// The file that a write to `path` replaces, and its permissions if it exists.
fn destination(path: &Path) -> Result<(PathBuf, Option<fs::Permissions>)> {
    let permissions = match fs::metadata(path) {
        Ok(old) if !old.is_file() => bail!("it is not a regular file"),
        Ok(old) if old.permissions().readonly() => bail!("the file is read-only"),
        Ok(old) => Some(old.permissions()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => bail!(cause),
    };
    // A symbolic link is followed and not replaced, even if its target does not exist yet. This loop ends, as
    // a circle of links has already failed above.
    let mut target = path.to_path_buf();
    while let Ok(next) = fs::read_link(&target) {
        target = folder_of(&target).join(next);
    }
    if target.to_string_lossy().ends_with(std::path::is_separator) {
        bail!("it names a folder, not a file");
    }
    Ok((target, permissions))
}

/// Writes a file that did not exist: `path`, or else `path_2`, `path_3` and so on.
pub fn create(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<PathBuf> {
    let attempt = || {
        let (mut file, _unfinished) = write_beside(path, contents)?;
        let mut name = path.to_path_buf();
        for number in 2u64.. {
            match file.persist_noclobber(&name) {
                Ok(_) => break,
                Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => {
                    file = failure.file
                }
                Err(failure) => bail!(failure.error),
            }
            name = format!("{}_{number}", path.display()).into();
        }
        Ok(name)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// The folder that `path` is in.
fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether `path` is named as a file is while it is being written.
pub fn is_temporary(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(TEMPORARY_PREFIX))
}

fn temporary_beside(path: &Path) -> io::Result<(NamedTempFile, Unfinished)> {
    // Opening it ourselves gives it a new file's usual mode, where tempfile's is private.
    let create = |path: &Path| {
        Unfinished::make(path, || File::options().write(true).create_new(true).open(path))
    };
    let made =
        tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder_of(path), create)?;
    let ((file, unfinished), name) = made.into_parts();
    // The lock tells this temporary file from one that a killed program left behind, which may be deleted.
    file.lock().ok();
    Ok((NamedTempFile::from_parts(file, name), unfinished))
}

fn write_beside(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<(NamedTempFile, Unfinished)> {
    let (file, unfinished) = temporary_beside(path)?;
    let mut out = BufWriter::new(file.as_file());
    contents(&mut out)?;
    out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    Ok((file, unfinished))
}
