//! From the settings to the world that a run begins with.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::rule_folders::RuleFolders;
use super::{collections, files, terminal};
use crate::app::App;
use crate::base::control::Control;
use crate::base::geom::Size;
use crate::base::text::{did_you_mean, printable};
use crate::engine::simulator::Simulator;
use crate::format::{self, Document, Notes, ReadOptions, link};
use crate::library;
use crate::model::chance::Chance;
use crate::model::pattern::{Pattern, Soup};
use crate::model::rule::Rule;
use crate::model::topology::Edges;
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::session::files::autosave::Leftover;
use crate::settings::{Settings, Source, Start};
use crate::view::look::Surface;

/// The subcommands that a mistyped SOURCE may have been meant as.
pub const SUBCOMMANDS: &[&str] = &[
    "catalysts",
    "synthesis",
    "check",
    "parent",
    "complete",
    "search",
    "run",
    "render",
    "identify",
    "census",
    "collide",
    "patterns",
    "completions",
    "manpage",
    "desktop-entry",
];

/// The app as it is when its window opens.
pub fn open_app(settings: Settings, leftovers: Vec<Leftover>) -> Result<App> {
    let more = settings.more_sources.iter().cloned().map(Source::Named);
    let opened = [settings.start.source.clone()].into_iter().chain(more).map(|source| {
        let file = source.path().filter(|path| path.is_file()).map(Path::to_path_buf);
        let (simulator, notes) = load(&Settings {
            start: Start { source, ..settings.start.clone() },
            ..settings.clone()
        })?;
        Ok((Document { world: simulator.into_world(), notes }, file))
    });
    let opened = opened.collect::<Result<_>>()?;
    Ok(App::new(opened, settings, leftovers))
}

pub fn is_a_source(name: &Path) -> bool {
    let text = name.to_string_lossy();
    name.exists()
        || name.extension().is_some()
        || library::find(&text).is_some()
        || format::is_apgcode(&text)
        || link::fields(&text).is_some()
}

/// What messages call a SOURCE. A link is too long to repeat.
pub fn label(name: &Path) -> String {
    let text = name.to_string_lossy();
    link::fields(&text).map_or(text.into(), |_| "the link".into())
}

pub fn load(settings: &Settings) -> Result<(Simulator, Notes)> {
    let start = &settings.start;
    let options = read_options(start.source.path(), settings, &Control::default());
    let (label, document) = match &start.source {
        Source::Stdin => {
            ("stdin".into(), files::read_from(std::io::stdin().lock(), options).context("stdin")?)
        }
        Source::Named(name) => (label(name), read_named(name, settings, options)?),
        Source::Soup(id, symmetry) => {
            let name = format!("Soup {}", printable(id));
            let comments = vec![format!("In symmetry {symmetry}.")];
            let notes = Notes { name: Some(name.clone()), comments, ..Notes::default() };
            let rule = start.rule.unwrap_or(Rule::LIFE);
            symmetry.check(&rule)?;
            let world = World::new(symmetry.soup_under(id, &rule), Topology::Plane, Rule::LIFE);
            (name, Document { world, notes })
        }
        Source::Empty | Source::Random => {
            let world =
                World::new(Pattern::default(), Topology::Torus(start.default_size), Rule::LIFE);
            ("the board".into(), Document { world, notes: Notes::default() })
        }
    };
    let Document { world, notes } = with_choices(document, settings).context(label.clone())?;
    for warning in &notes.warnings {
        terminal::tell(&format!("{label}: {warning}"));
    }
    if settings.look.surface == Surface::Sphere && world.topology.size().is_none() {
        bail!(
            "{label}: the sphere needs a finite board, and this is {}: give one with --size",
            world.topology.in_words()
        );
    }
    let simulator = if start.source == Source::Random {
        let [width, height] = world.topology.sides();
        let endless = start.size.unwrap_or(start.default_size);
        let soup = Soup {
            size: Size::new(width.unwrap_or(endless.width), height.unwrap_or(endless.height)),
            density: start.density,
            seed: settings.seed,
        };
        Simulator::with_soup(world, &soup, settings.resources)?
    } else {
        Simulator::new(world, settings.resources)
    };
    Ok((simulator, notes))
}

/// A file that is opened later gets the same treatment as one on the command line.
pub fn open_file(path: &Path, settings: &Settings, control: &Control) -> Result<Document> {
    with_choices(files::open(path, read_options(Some(path), settings, control))?, settings)
        .with_context(|| path.display().to_string())
}

/// A SOURCE just as it stands, whatever board the command line chose.
pub fn open_named(name: &Path, settings: &Settings) -> Result<Document> {
    read_named(name, settings, read_options(Some(name), settings, &Control::default()))
}

pub fn open_collected(file: &Path, member: Option<&str>, settings: &Settings) -> Result<Document> {
    collections::open(file, member, read_options(Some(file), settings, &Control::default()))
}

/// A pupil's file or link. It needs no file for the task's own `rule`.
pub fn open_answer(name: &Path, rule: Rule, settings: &Settings) -> Result<Document> {
    let mut folders = RuleFolders::new(Some(name), &settings.rule_folders);
    folders.in_use = Some(rule);
    let options = ReadOptions {
        finder: Some(folders.into_finder()),
        ..read_options(Some(name), settings, &Control::default())
    };
    match link::fields(&name.to_string_lossy()) {
        Some(_) => read_named(name, settings, options),
        None => files::open(name, options),
    }
}

fn read_options(path: Option<&Path>, settings: &Settings, control: &Control) -> ReadOptions {
    let start = &settings.start;
    ReadOptions {
        seed: settings.seed,
        rule: start.rule,
        finder: Some(RuleFolders::new(path, &settings.rule_folders).into_finder()),
        any_board: start.edges.is_some() || start.size.is_some() || start.topology.is_some(),
        memory: Some(settings.resources.memory),
        control: control.clone(),
    }
}

/// The document on the board, and under the rule, that the command line chose.
fn with_choices(
    Document { mut world, mut notes }: Document,
    settings: &Settings,
) -> Result<Document> {
    let start = &settings.start;
    let topology = choose_topology(start, &world);
    if topology.sides() != world.topology.sides() {
        let corner = |world: &World| world.cells.tree().2 - world.topology.middle();
        let before = corner(&world);
        (world.cells, world.topology) = (topology.centre(&world.cells)?, topology);
        if !world.cells.is_empty() {
            notes.moved_by = corner(&world) - before;
        }
    }
    world.topology = topology;
    // Chance knows nothing of marks, and needs only the live cells.
    let rule = start.rule.unwrap_or(if start.chance.is_certain() {
        world.rule
    } else {
        world.rule.without_marks()
    });
    world = world.under(rule)?;
    (world.rule, world.chance) = Chance { seed: settings.seed, ..start.chance }.fold_into(rule);
    world.check()?;
    Ok(Document { world, notes })
}

fn choose_topology(start: &Start, stated: &World) -> Topology {
    let default =
        || if start.grows { start.size_to_hold(&stated.cells) } else { start.default_size };
    let size = start.size.or(stated.topology.size()).unwrap_or_else(default);
    let edges = start.edges.or(start.size.map(|_| Edges::Torus));
    // A file's own shift or twist is kept, if the flags only repeat its kind.
    let repeats = start.size.is_none() && edges == Some(stated.topology.edges());
    let chosen = edges.filter(|_| !repeats).map(|edges| edges.topology(size));
    start.topology.or(chosen).unwrap_or(stated.topology)
}

fn read_named(name: &Path, settings: &Settings, options: ReadOptions) -> Result<Document> {
    let text = name.to_string_lossy();
    // What a link names is never a file, as anybody may have written the link.
    let (text, may_be_a_file) = match link::target(&text)? {
        Some(link::Target::File(_)) => return Ok(format::read(text.as_bytes(), options)?),
        Some(link::Target::Named(named)) => (named.into(), false),
        None => (text, true),
    };
    let entry = library::find(&text);
    if may_be_a_file && name.exists() && !(name.is_dir() && entry.is_some()) {
        return files::open(name, options);
    }
    if let Some(entry) = entry {
        return Ok(entry.document.clone());
    }
    if format::is_apgcode(&text) {
        return Ok(format::read(text.as_bytes(), options).map_err(|error| error.cause)?);
    }
    if let Some((file, member)) =
        collections::locate(&text, settings).filter(|_| name.extension().is_none())
    {
        return open_collected(&file, member.as_deref(), settings);
    }
    let hint = match nearest_name(name) {
        _ if text.parse::<u32>().is_ok() => {
            format!("; a random board is --random --size {text}, or for lifecv -{text}")
        }
        like @ Some(_) => did_you_mean(like),
        None => "; `life patterns` lists the library, and `life --help` the commands".into(),
    };
    bail!("{text}: no such file or library pattern{hint}")
}

/// The subcommand or library pattern that `name` is most like, if it is like any.
pub fn nearest_name(name: &Path) -> Option<&'static str> {
    let stem = name.file_stem()?.to_string_lossy().to_lowercase();
    let ids = library::entries().iter().map(|entry| entry.id);
    if let Some(id) = ids.clone().find(|id| id.split('-').any(|word| word == stem)) {
        return Some(id);
    }
    crate::base::text::nearest(&stem, SUBCOMMANDS.iter().copied().chain(ids))
}
