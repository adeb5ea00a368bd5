//! `life run`: step without a window, and report or write the result.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::output::{check_file, save};
use crate::analysis::fate::settling::settle;
use crate::base::geom::Area;
use crate::engine::simulator::Simulator;
use crate::format::{Document, Format, Kind, overflows_macrocell};
use crate::model::pattern::State;
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::settings::Settings;
use crate::shell::io::{files, progress, source, terminal};
use crate::view::picture::PictureKind;

#[derive(serde::Serialize)]
struct Report {
    generation: u64,
    population: u128,
    rule: String,
    topology: &'static str,
    bounds: Option<Area>,
    states: BTreeMap<State, u128>,
    variant: Option<&'static str>,
    /// Only with `--until-stable`, and `null` if `-n` came first.
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<Option<u64>>,
}

pub fn run(
    settings: &Settings,
    output: Option<&Path>,
    until_stable: bool,
    json: bool,
) -> Result<()> {
    let to_stdout = output == Some(Path::new("-"));
    let file = output.filter(|_| !to_stdout);
    if file.and_then(PictureKind::of).is_some() {
        bail!("`life run` writes pattern files: for a picture, use `life render`");
    }
    file.map(check_file).transpose()?;
    let (mut simulator, notes) = source::load(settings)?;
    let will_run = until_stable || settings.start.generations.is_some_and(|count| count > 0);
    if let Some(file) = file.filter(|_| will_run) {
        foresee_size(file, &mut simulator)?;
    }
    let (world, period) = if until_stable {
        stabilised(simulator.into_world(), settings).map(|(world, period)| (world, Some(period)))?
    } else {
        (advanced(simulator, settings.start.generations.unwrap_or(0))?, None)
    };
    let document = Document { world, notes };
    if to_stdout {
        return terminal::write(|out| Format::from(Kind::Rle).write(&document, out));
    }
    file.map(|file| save(file, &document)).transpose()?;
    let report = Report::of(&document.world, period);
    if json {
        terminal::print_json(&report)
    } else {
        terminal::print(&summary(report, &document.world))
    }
}

/// Says before a run what can be known of whether its result will be too large for `file`.
fn foresee_size(file: &Path, simulator: &mut Simulator) -> Result<()> {
    let format = files::format_for(file)?;
    match format.kind {
        // It lists every cell of the board, alive or not.
        Kind::Init => format
            .check_board(simulator.world().topology)
            .with_context(|| format!("cannot write {}", file.display()))?,
        // This is no reason to refuse: a soup's ash takes a fraction of what the soup did.
        Kind::Macrocell if overflows_macrocell(&simulator.world().cells) => {
            terminal::tell(&format!(
                "{}: the pattern is now past this format's limit of 512 MiB, and cannot be written unless the run thins it out",
                file.display()
            ));
        }
        _ => {}
    }
    Ok(())
}

fn advanced(mut simulator: Simulator, generations: u64) -> Result<World> {
    let first = simulator.generation();
    progress::watch("generations", first..first + generations, |control| {
        simulator.advance(generations, control)
    })
    .with_context(|| format!("stopped at generation {}", simulator.generation()))?;
    Ok(simulator.into_world())
}

/// The world as it settles, with its period. With `-n`, it stops there at the latest.
fn stabilised(start: World, settings: &Settings) -> Result<(World, Option<u64>)> {
    let outcome =
        progress::analyse(settings, &start, |analyst, limit| settle(analyst, &start, limit));
    let outcome = match outcome {
        Ok(settling) => Ok(settling),
        Err(why) => Err(why.unsettled()?),
    };
    match (outcome, settings.start.generations) {
        // The search left the marks out, so they are run up to where it ended.
        (Ok(settling), _) if settling.world.rule != start.rule => {
            let generations = settling.world.generation - start.generation;
            let world = advanced(Simulator::new(start, settings.resources), generations)?;
            Ok((world, Some(settling.cycle.period)))
        }
        (Ok(settling), _) => Ok((settling.world, Some(settling.cycle.period))),
        (Err(why), None) => bail!("{why}; -n says where to stop"),
        (Err(why), Some(generations)) => {
            terminal::tell(&why.to_string());
            Ok((advanced(Simulator::new(start, settings.resources), generations)?, None))
        }
    }
}

impl Report {
    fn of(world: &World, period: Option<Option<u64>>) -> Self {
        let living = world.living();
        Self {
            period,
            generation: world.generation,
            population: living.population(),
            rule: world.rule.without_marks().to_string(),
            topology: world.topology.name(),
            bounds: living.bounds(),
            states: world.cells.state_counts(),
            variant: world.rule.variant(),
        }
    }
}

fn summary(report: Report, world: &World) -> String {
    let Report { generation, population, rule, topology, bounds, period, states, variant } = report;
    let variant = variant.map(|variant| format!("\nvariant     {variant}")).unwrap_or_default();
    let counts: Vec<_> = states.iter().map(|(state, count)| format!("{state}: {count}")).collect();
    let states = match world.rule.states() > 2 && !counts.is_empty() {
        true => format!("\nstates      {}", counts.join(", ")),
        false => String::new(),
    };
    let period =
        period.flatten().map(|period| format!("\nperiod      {period}")).unwrap_or_default();
    let size = match world.topology {
        Topology::Torus(size) | Topology::Bounded(size) => format!(" {size}"),
        Topology::Plane => String::new(),
        other => format!(" :{}", other.suffix()),
    };
    let bounds = bounds.map_or("none".into(), |area| {
        format!("{}x{} at {},{}", area.width, area.height, area.x, area.y)
    });
    format!(
        "generation  {generation}\npopulation  {population}\nrule        {rule}\ntopology    {topology}{size}\nbounds      {bounds}{period}{variant}{states}"
    )
}
