//! Lists a folder for the Open and Save panels.

use std::fs::{self, DirEntry};
use std::path::Path;

use anyhow::{Context, Result};

use crate::base::text::printable;
use crate::format::is_named_as_pattern;
use crate::session::task::{Item, ItemKind, Listing};

/// The folders and the files in `folder`, but for hidden ones.
pub fn list(folder: &Path) -> Result<Listing> {
    let attempt = || {
        let folder = dunce::canonicalize(folder)?;
        let mut items: Vec<_> = fs::read_dir(&folder)?.flatten().filter_map(item).collect();
        items.sort_by(|a, b| {
            a.kind.cmp(&b.kind).then(natord::compare_ignore_case(&a.name, &b.name))
        });
        std::io::Result::Ok(Listing { folder, items })
    };
    attempt().with_context(|| folder.display().to_string())
}

fn item(entry: DirEntry) -> Option<Item> {
    let (path, name) = (entry.path(), printable(&entry.file_name().to_string_lossy()));

    let kind = match path.metadata().ok()? {
        kind if kind.is_dir() => ItemKind::Folder,
        // Reading a pipe or a device could wait for ever.
        kind if !kind.is_file() => return None,
        _ if is_named_as_pattern(&path) => ItemKind::Pattern,
        _ => ItemKind::Other,
    };
    (!name.starts_with('.')).then_some(Item { path, name, kind })
}
