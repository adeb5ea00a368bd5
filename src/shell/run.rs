//! `life run`: step without a window, and report or write the result.

use std::path::Path;

use anyhow::{Context, Result};

use super::{files, progress, source, terminal};
use crate::format::{Document, Format, Kind};
use crate::geom::Area;
use crate::settings::Settings;
use crate::world::World;

#[derive(serde::Serialize)]
struct Report {
    generation: u64,
    population: u128,
    rule: String,
    topology: &'static str,
    bounds: Option<Area>,
}

pub fn run(settings: &Settings, output: Option<&Path>, json: bool) -> Result<()> {
    let to_stdout = output == Some(Path::new("-"));
    let file = output.filter(|_| !to_stdout);
    // A wrong name is better found before a long run than after it.
    file.map(files::format_for).transpose()?;
    let (mut universe, notes) = source::load(settings)?;
    let (first, generations) = (universe.generation(), settings.start.generations.unwrap_or(0));
    progress::watch("generations", first..first + generations, |control| {
        universe.advance(generations, control)
    })
    .with_context(|| format!("stopped at generation {}", universe.generation()))?;
    let document = Document { world: universe.into_world(), notes };
    if to_stdout {
        return terminal::write(|out| Format::from(Kind::Rle).write(&document, out));
    }
    if let Some(file) = file
        && let Some(warning) = files::save(file, &document)?
    {
        terminal::tell(&format!("{}: {warning}", file.display()));
    }
    terminal::print(&if json {
        serde_json::to_string(&Report::of(&document.world))?
    } else {
        summary(&document.world)
    })
}

impl Report {
    fn of(world: &World) -> Self {
        Self {
            generation: world.generation,
            population: world.cells.population(),
            rule: world.rule.to_string(),
            topology: world.topology.name(),
            bounds: world.cells.bounds(),
        }
    }
}

fn summary(world: &World) -> String {
    let Report { generation, population, rule, topology, bounds } = Report::of(world);
    let size = world.topology.size().map(|size| format!(" {size}")).unwrap_or_default();
    let bounds = bounds.map_or("none".into(), |area| {
        format!("{}x{} at {},{}", area.width, area.height, area.x, area.y)
    });
    format!(
        "generation  {generation}\npopulation  {population}\nrule        {rule}\ntopology    {topology}{size}\nbounds      {bounds}"
    )
}
