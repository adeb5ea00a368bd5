//! Keeps the map in docs/architecture.md true: imports go down the layers, and never in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

/// A module's path from the crate's root.
type Module = Vec<String>;

/// The paths that one file names, outside its tests.
#[derive(Default)]
struct Named {
    paths: Vec<Vec<String>>,
    prefix: Vec<String>,
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    let conditions = attributes.iter().filter_map(|it| it.meta.require_list().ok());
    conditions
        .into_iter()
        .any(|list| list.path.is_ident("cfg") && list.tokens.to_string().contains("test"))
}

impl Visit<'_> for Named {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Mod(syn::ItemMod { attrs, .. })
            | syn::Item::Fn(syn::ItemFn { attrs, .. })
                if is_for_tests(attrs) => {}
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_use_path(&mut self, path: &syn::UsePath) {
        self.prefix.push(path.ident.to_string());
        self.visit_use_tree(&path.tree);
        self.prefix.pop();
    }

    fn visit_use_name(&mut self, name: &syn::UseName) {
        self.paths.push([&self.prefix[..], &[name.ident.to_string()]].concat());
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

/// Adds what each file under `path` names, as paths from the crate's root.
fn read(path: &Path, module: Module, files: &mut BTreeMap<Module, Vec<Module>>) {
    if path.is_dir() {
        for child in path.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            match child.file_stem().unwrap().to_str().unwrap() {
                "tests" | "testing" | "lib" | "main" => {}
                "mod" => read(&child, module.clone(), files),
                name => read(&child, [&module[..], &[name.into()]].concat(), files),
            }
        }
        return;
    }
    if path.extension().is_none_or(|extension| extension != "rs") {
        return;
    }
    let mut named = Named::default();
    named.visit_file(&syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap());
    let from_root = |path: &Vec<String>| match path.iter().take_while(|it| *it == "super").count() {
        0 if path[0] == "crate" => path[1..].to_vec(),
        up => [&module[..module.len() - up], &path[up..]].concat(),
    };
    files.insert(module.clone(), named.paths.iter().map(from_root).collect());
}

/// For each file, the files that it imports. A folder's `mod.rs` holds what the files in it share,
/// so those may import it.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut files = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut files);
    let file_of = |path: &Module| {
        (1..=path.len()).rev().map(|end| path[..end].to_vec()).find(|it| files.contains_key(it))
    };
    let imports = files.iter().map(|(file, named)| {
        let others = named.iter().filter_map(file_of).filter(|other| !file.starts_with(other));
        (file.clone(), others.collect())
    });
    imports.collect()
}

#[test]
fn the_parts_of_a_session_know_nothing_of_the_whole() {
    let mut files = BTreeMap::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/session");
    read(&folder, vec!["session".into()], &mut files);
    files.retain(|_, named| named.iter().any(|path| *path == ["session", "Session"]));
    let knowing: Vec<_> = files.keys().map(|file| file[1..].join("/")).collect();
    assert_eq!(
        knowing,
        ["", "dispatch", "edit_commands", "gallery/commands", "queries", "results", "tab_commands"]
    );
}

#[test]
fn imports_go_only_down_the_layers() {
    let lines = include_str!("../lib.rs").lines();
    let layers: Vec<_> =
        lines.filter_map(|it| it.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let depth = |module: &Module| layers.iter().position(|layer| *layer == module[0]).unwrap();
    let imports = imports();
    assert!(imports.values().flatten().count() > 300, "the imports were not found");
    for (file, others) in &imports {
        assert_eq!(others.iter().find(|other| depth(other) < depth(file)), None, "in {file:?}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    // Files that import none of those left cannot be in a circle, nor can those that none imports.
    let mut left = imports();
    while let Some(file) = left.keys().find(|&file| {
        !left[file].iter().any(|other| left.contains_key(other))
            || !left.values().any(|others| others.contains(file))
    }) {
        left.remove(&file.clone());
    }
    assert!(left.is_empty(), "{:?}", left.keys());
}

#[test]
fn only_one_file_reaches_for_threads_and_the_clock() {
    let mut files = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut files);
    let is_direct = |path: &Module| {
        let has = |name: &str| path.iter().any(|part| part == name);
        has("rayon_core") || (has("std") && (has("thread") || has("Instant")))
    };
    files.retain(|_, named| named.iter().any(is_direct));
    assert_eq!(Vec::from_iter(files.keys().map(|file| file.join("/"))), ["base/threads"]);
}

#[test]
fn no_folder_of_source_has_more_than_fifteen_files() {
    let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    while let Some(folder) = folders.pop() {
        let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let (inner, files): (Vec<_>, Vec<_>) = entries.partition(|path| path.is_dir());
        assert!(files.len() <= 15, "{}", folder.display());
        folders.extend(inner);
    }
}
