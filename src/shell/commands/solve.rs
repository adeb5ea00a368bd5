//! `life parent`, `life complete` and `life search`: find a pattern that does not exist yet.

use std::path::Path;

use anyhow::Result;

use super::output::{check_file, save};
use crate::analysis::solve::{Answer, CannotAsk, Effort, Outcome};
use crate::base::text::counted;
use crate::engine::Halt;
use crate::format::{self, Document, Notes};
use crate::shell::io::{progress, terminal};

#[derive(serde::Serialize)]
struct Report {
    result: Outcome,
    rle: Option<String>,
    population: Option<u128>,
    margin: Option<u32>,
}

/// Ctrl+C ends the work as running out of it does, so the best so far is still given. `scope` says
/// how far a proof reaches that names no margin.
pub fn run(
    ask: impl FnOnce(&mut Effort) -> Result<Answer, CannotAsk>,
    output: Option<&Path>,
    json: bool,
    scope: &str,
) -> Result<()> {
    let file = output.filter(|path| *path != Path::new("-"));
    file.map(check_file).transpose()?;
    let (answer, finished) = progress::watch("of the work allowed", 0..Effort::USUAL, |control| {
        (ask(&mut Effort::new(Effort::USUAL, control)), control.check())
    });
    let Answer { outcome, world, margin } = answer?;
    if let (Some(file), Some(world)) = (file, world.clone()) {
        save(file, &Document { world, notes: Notes::default() })?;
    }
    let (rle, population) =
        (world.as_ref().map(format::rle_of), world.as_ref().map(|it| it.population()));
    let within = margin.map(|margin| format!(" within a margin of {margin}")).unwrap_or_default();
    let sentence = match (outcome, population) {
        (Outcome::Found, cells) => {
            format!("Found one of {}{within}.", counted(cells.unwrap_or(0), "cell"))
        }
        (Outcome::None, _) if margin.is_none() => format!("There is none {scope}."),
        (Outcome::None, _) => format!("There is none{within}."),
        (Outcome::Orphan, _) => "It has no parent at all: it is a Garden of Eden.".into(),
        (Outcome::Unknown, None) => "Unknown: the work ran out.".into(),
        (Outcome::Unknown, Some(cells)) => {
            format!("The best so far has {}, and is not proved the least.", counted(cells, "cell"))
        }
    };
    match rle {
        rle if json => terminal::print_json(&Report { result: outcome, rle, population, margin }),
        // The sentence is a comment, so that all of the output is a pattern file.
        Some(rle) if file.is_none() => terminal::print(&format!("{rle}#C {sentence}")),
        _ => terminal::print(&sentence),
    }?;
    Ok(finished.map_err(Halt::from)?)
}
