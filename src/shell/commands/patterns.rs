//! `life patterns`: lists the library.

use anyhow::Result;

use crate::library::collection::{self, Item};
use crate::library::{self, Entry};
use crate::shell::io::terminal;

#[derive(serde::Serialize)]
struct Listing {
    /// What to give as SOURCE.
    name: &'static str,
    title: &'static str,
    group: &'static str,
    behaviour: &'static str,
    description: &'static str,
    discoverer: Option<&'static str>,
    /// Not known for a pattern of a collection.
    population: Option<u128>,
}

impl Listing {
    fn of(entry: &'static Entry) -> Self {
        Self {
            name: entry.id,
            title: entry.name(),
            group: entry.group().heading(),
            behaviour: entry.claim(),
            description: entry.description(),
            discoverer: entry.discoverer(),
            population: Some(entry.document.world.population()),
        }
    }

    fn of_collected(item: &'static Item) -> Self {
        let (discoverer, description) = (item.author.as_deref(), &item.description);
        Self {
            name: &item.id,
            title: &item.name,
            group: "Your collections",
            behaviour: "",
            description,
            discoverer,
            population: None,
        }
    }
}

pub fn list(json: bool) -> Result<()> {
    let listings: Vec<_> = library::entries()
        .iter()
        .map(Listing::of)
        .chain(collection::current().items.iter().map(Listing::of_collected))
        .collect();
    if json {
        return terminal::print_json(&listings);
    }
    let groups = listings.chunk_by(|a, b| a.group == b.group).map(|group| {
        let rows = group.iter().map(|Listing { name, behaviour, discoverer, .. }| {
            format!("\n  {name:<24}{behaviour:<40}{}", discoverer.unwrap_or_default())
                .trim_end()
                .to_string()
        });
        group[0].group.to_string() + &rows.collect::<String>()
    });
    terminal::print(&groups.collect::<Vec<_>>().join("\n\n"))
}
