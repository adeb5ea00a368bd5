//! `life render`: a PNG, or a GIF that loops.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::base::control::Control;
use crate::base::geom::Area;
use crate::engine::tracked::TrackedWorld;
use crate::settings::Settings;
use crate::shell::io::pictures::{self, Animation};
use crate::shell::io::{disk, progress, source};
use crate::view::labels::Labels;
use crate::view::look::Surface;
use crate::view::picture::{FilmOptions, PictureKind, PictureOptions};

/// The kind of picture is the one that `path` names, whatever `film` says.
pub fn run(
    settings: &Settings,
    path: &Path,
    film: FilmOptions,
    region: Option<Area>,
    has_labels: bool,
) -> Result<()> {
    let kind = PictureKind::of(path).with_context(|| {
        format!("cannot write {}: a picture's name ends in .png or .gif", path.display())
    })?;
    ensure!(
        kind == PictureKind::Gif || film.frames.is_none_or(|frames| frames == 1),
        "a PNG has one frame: for more, write a .gif"
    );
    ensure!(
        region.is_none() || settings.look.surface == Surface::Flat,
        "--region is for the flat view"
    );
    disk::check_writable(path)?;
    let (mut simulator, notes) = source::load(settings)?;
    let start = TrackedWorld::new(simulator.world().clone());
    let topology = start.world.topology;
    ensure!(
        region.is_none_or(|region| topology.clip(region) == Some(region)),
        "the region does not fit {}",
        topology.in_words()
    );
    let options = PictureOptions {
        look: settings.look,
        size: settings.window,
        grain: settings.grain,
        region,
    };

    // What is too large from the start is refused before any time is spent.
    let (from, generations) = (start.world.generation, settings.start.generations.unwrap_or(0));
    let film = FilmOptions { kind, ..film };
    pictures::framing(options, &start, None, film.fewest_frames())?;
    pictures::check_end(from + generations, film, film.fewest_frames())?;

    let first = progress::watch_or_exit("generations", from..from + generations, |control| {
        start.advanced(&mut simulator, generations, settings.look.detail(), control)
    })?;
    drop(simulator);
    let mut animation =
        Animation::new(first, options, film, settings.resources, &Control::default())?;
    animation.labels = has_labels.then(|| Labels::of(&notes));
    progress::watch_or_exit("frames", 0..animation.frames, |control| animation.write(path, control))
}
