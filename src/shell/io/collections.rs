//! Indexes the user's collections: folders and zips of pattern files.
//!
//! What is found is kept in the user's cache folder, so that a file is read again only if it changes.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use super::rule_folders::{RuleFolders, golly_folders};
use super::{disk, files};
use crate::analysis::Analyst;
use crate::analysis::identify::code_of;
use crate::base::control::{Cancelled, Control};
use crate::base::text::{folded, printable};
use crate::base::threads::in_parallel;
use crate::engine::Resources;
use crate::format::{self, Document, ReadOptions};
use crate::library::collection::{self, Item};
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::settings::Settings;

/// A larger file is listed by its name, without being read.
const LARGEST_READ: u64 = 256 << 10;
const MOST_PICTURED_CELLS: u128 = 2000;
const DEEPEST_FOLDER: usize = 8;

/// For each file: its length and its time, by which a change is noticed, and the patterns in it.
type Index = BTreeMap<PathBuf, ((u64, Option<SystemTime>), Vec<Item>)>;

pub fn own_folder() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("life").join("patterns"))
}

/// Those that the window finds without being told.
pub fn usual() -> impl Iterator<Item = PathBuf> {
    own_folder().into_iter().chain(golly_folders().map(|golly| golly.join("Patterns")))
}

/// Makes the patterns in `roots` the program's collection.
pub fn index(roots: &[PathBuf], threads: usize, control: &Control) -> Result<(), Cancelled> {
    let mut items = Vec::new();
    for root in roots.iter().filter_map(|root| root.canonicalize().ok()).collect::<BTreeSet<_>>() {
        // The name has the index's version, so that a release with another kind starts afresh.
        let name = format!("index-1-{:x}.json", rustc_hash::FxBuildHasher.hash_one(&root));
        let cache = dirs::cache_dir().map(|folder| folder.join("life").join(name));
        let old = cache
            .as_ref()
            .and_then(|file| serde_json::from_slice::<Index>(&std::fs::read(file).ok()?).ok());
        let entry = |file: PathBuf| {
            control.check()?;
            let stamp = file.metadata().map_or((0, None), |it| (it.len(), it.modified().ok()));
            let known = old
                .as_ref()
                .and_then(|old| old.get(&file))
                .filter(|(seen, _)| *seen == stamp)
                .cloned();
            let found = known.unwrap_or_else(|| (stamp, items_in(&file, file == root, control)));
            control.check().map(|()| (file, found))
        };
        let new: Index = in_parallel(threads, files_in(&root, DEEPEST_FOLDER).into_iter(), entry)
            .into_iter()
            .collect::<Result<_, _>>()?;
        if let Some(cache) = cache.filter(|_| old.as_ref() != Some(&new)) {
            // Without its cache, the next start is only slower.
            cache.parent().map(std::fs::create_dir_all);
            disk::replace(&cache, |out| Ok(serde_json::to_writer(out, &new)?)).ok();
        }
        items.extend(new.into_values().flat_map(|(_, items)| items));
    }
    // LifeWiki has most patterns in two formats, of which RLE says more.
    items.sort_by_key(|item| {
        !format::has_extension(
            item.member.as_ref().map_or(item.file.as_path(), Path::new),
            &["rle"],
        )
    });
    let mut seen = BTreeSet::new();
    items.retain(|item| seen.insert((item.file.parent().map(Path::to_owned), item.id.clone())));
    collection::replace(items);
    Ok(())
}

fn files_in(path: &Path, depth: usize) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return vec![path.into()] };
    let paths = entries
        .flatten()
        .filter(|it| !it.file_name().to_string_lossy().starts_with('.'))
        .map(|it| it.path());
    let wanted = |path: &PathBuf| {
        if path.is_dir() { depth > 0 } else { path.is_file() && format::is_named_as_pattern(path) }
    };
    paths.filter(wanted).flat_map(|path| files_in(&path, depth.saturating_sub(1))).collect()
}

fn id_of(name: &Path) -> String {
    let name = printable(&name.file_name().unwrap_or_default().to_string_lossy());
    let name = name.trim_end_matches(".gz");
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).into()
}

/// A zip inside a folder is one pattern with its rules, as in Golly's collection. A bad file has none.
fn items_in(file: &Path, is_root: bool, control: &Control) -> Vec<Item> {
    let resources = Resources { threads: 1, memory: 64 << 20, ..Resources::default() };
    let (mut analyst, mut items) =
        (Analyst::new(resources, &control.without_progress()), Vec::new());
    let mut add = |member: Option<&str>, size: u64, bytes: &dyn Fn() -> Option<Vec<u8>>| {
        let id = id_of(member.map_or(file, Path::new));
        let mut item = Item {
            file: file.into(),
            member: member.map(String::from),
            name: id.clone(),
            words: folded(&id),
            id,
            author: None,
            description: String::new(),
            key: None,
            picture: None,
        };
        let finder = Some(RuleFolders::new(Some(file), &[]).into_finder());
        let options = ReadOptions {
            finder,
            memory: Some(resources.memory),
            control: control.without_progress(),
            ..ReadOptions::default()
        };
        if size <= LARGEST_READ {
            let Some(document) = bytes().and_then(|bytes| format::read(&bytes, options).ok())
            else {
                return;
            };
            describe(&mut item, document, &mut analyst);
        }
        control.report(control.progress() + 1);
        items.push(item);
    };
    if is_root && format::has_extension(file, &["zip"]) {
        let packed = std::fs::read(file).unwrap_or_default();
        format::visit_archive(&packed, |name, size, unpack| {
            add(Some(name), size, &|| unpack().ok())
        })
        .ok();
    } else {
        add(None, file.metadata().map_or(0, |it| it.len()), &|| std::fs::read(file).ok());
    }
    items
}

fn describe(item: &mut Item, Document { world, notes }: Document, analyst: &mut Analyst) {
    // Many files give only their own file's name.
    let name = notes.name.map(|name| {
        if format::is_named_as_pattern(name.as_ref()) { id_of(name.as_ref()) } else { name }
    });
    item.name = name.filter(|name| !name.is_empty()).unwrap_or(item.id.clone());
    let words = [&item.id, &item.name]
        .into_iter()
        .chain(&notes.author)
        .chain(notes.comments.iter().take(40));
    item.words = Vec::from_iter(words.map(|it| folded(it))).join(" ");
    (item.author, item.description) =
        (notes.author, notes.comments.into_iter().next().unwrap_or_default());
    if world.cells.population() <= MOST_PICTURED_CELLS {
        item.picture = Some(format::rle_of(&World::new(
            world.living().map_states(|_| 1),
            Topology::Plane,
            Rule::LIFE,
        )))
        .filter(|it| it.len() < 8000);
        item.key = code_of(analyst, &world)
            .ok()
            .flatten()
            .map(|code| (world.rule.without_marks().to_string(), code));
    }
}

pub fn open(file: &Path, member: Option<&str>, options: ReadOptions) -> Result<Document> {
    let Some(member) = member else { return files::open(file, options) };
    let mut found = None;
    format::visit_archive(&std::fs::read(file)?, |name, _, unpack| {
        found = found.take().or((name == member).then(unpack))
    })?;
    let bytes =
        found.with_context(|| format!("{} no longer holds that pattern", file.display()))??;
    format::read(&bytes, options).with_context(|| printable(member))
}

/// The file, and the member of it, that a SOURCE names. It does not wait for the index.
pub fn locate(name: &str, settings: &Settings) -> Option<(PathBuf, Option<String>)> {
    if let Some(item) = collection::current().find(name) {
        return Some((item.file.clone(), item.member.clone()));
    }
    let is_named = |path: &Path| folded(&id_of(path)) == folded(name);
    settings.collections.iter().find_map(|root| {
        let mut found = files_in(root, DEEPEST_FOLDER)
            .into_iter()
            .filter(|it| is_named(it) && it.is_file())
            .max()
            .map(|file| (file, None));
        let packed = if root.is_file() { std::fs::read(root).ok()? } else { return found };
        format::visit_archive(&packed, |member, _, _| {
            found = is_named(member.as_ref())
                .then(|| (root.clone(), Some(member.into())))
                .or(found.take())
        })
        .ok();
        found
    })
}

/// Saves a pattern in the user's own collection, and returns where.
pub fn add(file_name: &str, document: &Document) -> Result<PathBuf> {
    let folder = own_folder().context("there is no folder for your own patterns")?;
    let path = folder.join(format!("{}.rle", id_of(file_name.as_ref())));
    ensure!(!path.exists(), "your collection already has {}: type another name", id_of(&path));
    std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
    files::save(&path, document).map(|_| path)
}
