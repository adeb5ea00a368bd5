//! The user's own collections of patterns, once they have been indexed. There is one for the whole
//! program, so that every part of it calls an object by the same name.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

use rustc_hash::FxHashMap;

use crate::base::lock::locked;
use crate::base::text::folded;
use crate::model::rule::Rule;

/// What is known of one pattern without opening its file.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Item {
    pub file: PathBuf,
    /// The pattern's name inside the archive, if `file` is a zip of many patterns.
    pub member: Option<String>,
    /// The name of its file without the extension. The command line accepts this as a pattern's name.
    pub id: String,
    pub name: String,
    pub author: Option<String>,
    /// Its first comment.
    pub description: String,
    /// All the text about it, as only lower-case letters and digits, for searching.
    pub words: String,
    /// Its rule, and its apgcode or else the drawing of its first generation.
    pub key: Option<(String, String)>,
    /// Its live cells as RLE, if they are few.
    pub picture: Option<String>,
}

#[derive(Default)]
pub struct Collection {
    pub items: Vec<Item>,
    by_key: FxHashMap<(String, String), usize>,
}

static CURRENT: LazyLock<Mutex<&'static Collection>> =
    LazyLock::new(|| Mutex::new(Box::leak(Box::default())));

pub fn current() -> &'static Collection {
    *locked(&CURRENT)
}

/// Makes `items` the current collection. The previous one is never freed, because objects that were
/// named from it still borrow those names.
pub fn replace(mut items: Vec<Item>) {
    items.sort_by_cached_key(|item| (folded(&item.name), item.id.clone()));
    let mut by_key = FxHashMap::default();
    for (index, item) in items.iter().enumerate() {
        // Of two names for one object, the shorter is the more likely to be its own.
        let Some(key) = item.key.clone() else { continue };
        let known = by_key.entry(key).or_insert(index);
        if item.name.len() < items[*known].name.len() {
            *known = index;
        }
    }
    *locked(&CURRENT) = Box::leak(Box::new(Collection { items, by_key }));
}

impl Collection {
    pub fn name_of(&'static self, rule: Rule, code: &str) -> Option<&'static str> {
        let key = (!self.by_key.is_empty()).then(|| (rule.to_string(), code.to_string()))?;
        self.by_key.get(&key).map(|&index| self.items[index].name.as_str())
    }

    /// By its file's name or its own, whatever the case and the punctuation.
    pub fn find(&self, name: &str) -> Option<&Item> {
        let (name, mut items) = (folded(name), self.items.iter());
        items
            .clone()
            .find(|it| folded(&it.id) == name)
            .or_else(|| items.find(|it| folded(&it.name) == name))
    }

    /// Those that have every word of `search`.
    pub fn matching(&self, search: &str) -> Vec<&Item> {
        let words: Vec<_> = search.split_whitespace().map(folded).collect();
        self.items.iter().filter(|it| words.iter().all(|word| it.words.contains(word))).collect()
    }
}
