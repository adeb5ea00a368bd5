//! `life catalysts` and `life synthesis`.

use std::path::PathBuf;

use anyhow::Result;

use super::census::{Line, lines};
use super::output::cells_on_one_line;
use crate::analysis::search::{catalysts, synthesis};
use crate::analysis::words::listed;
use crate::base::text::{counted, excerpt};
use crate::engine::Halt;
use crate::format::rle_of;
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::settings::Settings;
use crate::shell::io::{progress, source, terminal};

#[derive(serde::Serialize)]
struct Placement<'a> {
    catalyst: &'a str,
    /// The reaction and the catalyst together.
    rle: String,
    objects: Option<Vec<Line<'a>>>,
    survives: bool,
}

pub fn catalysts(settings: &Settings, with: &[PathBuf], json: bool) -> Result<()> {
    let reaction = source::load(settings)?.0.into_world().unmarked();
    let named = |name: &PathBuf| {
        Ok((excerpt(&source::label(name)), source::open_named(name, settings)?.world.living()))
    };
    let given = with.iter().map(named).collect::<Result<_>>()?;
    let found = progress::watch("placements", progress::NO_END, |control| {
        catalysts::catalysts(&reaction, given, settings.resources, control)
    })?;
    let together = |it: &catalysts::Placement| {
        World::new(reaction.cells.union(&it.cells), Topology::Plane, reaction.rule)
    };
    if json {
        let placements = found.iter().map(|it| Placement {
            catalyst: &it.catalyst,
            rle: rle_of(&together(it)),
            objects: it.objects.as_ref().map(|objects| lines(objects, None)),
            survives: it.survives,
        });
        return terminal::print_json(
            &serde_json::json!({ "placements": Vec::from_iter(placements) }),
        );
    }
    let surviving = found.iter().filter(|it| it.survives).count();
    let mut text = format!(
        "{}. In {surviving} the catalyst survives.",
        counted(found.len() as u64, "placement")
    );
    for placement in &found {
        let cells = cells_on_one_line(&rle_of(&together(placement)));
        let left = placement.objects.as_ref().map_or("not seen to settle".into(), |it| listed(it));
        let fate = if placement.survives { "survives" } else { "is lost" };
        text += &format!("\n{:<19}  {fate:<8}  {left:<38}  {cells}", placement.catalyst);
    }
    terminal::print(&text)
}

/// Ctrl+C ends the search, which then says what it had covered.
pub fn synthesis(settings: &Settings, most: usize, json: bool) -> Result<()> {
    let target = source::load(settings)?.0.into_world();
    let (answer, finished) = progress::watch("collisions", progress::NO_END, |control| {
        (synthesis::synthesis(&target, most, settings.resources, control), control.check())
    });
    let synthesis::Answer { found, covered } = answer?;
    let (rle, gliders) = found.map(|(world, count)| (rle_of(&world), count)).unzip();
    match rle.as_ref().zip(gliders) {
        found if json => {
            let result = if found.is_some() { "found" } else { "not found" };
            terminal::print_json(
                &serde_json::json!({ "result": result, "gliders": gliders, "rle": rle, "covered": covered }),
            )
        }
        // The sentence is a comment, so that all of the output is a pattern file.
        Some((rle, count)) => {
            terminal::print(&format!("{rle}#C Found one with {}.", counted(count as u64, "glider")))
        }
        None => terminal::print(&format!("Not found. {covered}")),
    }?;
    Ok(finished.map_err(Halt::from)?)
}
