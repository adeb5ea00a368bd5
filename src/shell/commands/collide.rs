//! `life collide`: what comes of every way in which a spaceship can meet another object.

use anyhow::{Result, anyhow, ensure};

use super::census::{Line, lines};
use super::output::cells_on_one_line;
use crate::analysis::objects::names::{self, UnknownObject};
use crate::analysis::search::collide::Collisions;
use crate::analysis::search::soups::SOUP_LIMIT;
use crate::analysis::words::listed;
use crate::base::text::{counted, did_you_mean, excerpt, folded};
use crate::format;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::settings::Settings;
use crate::shell::io::{progress, source, terminal};

#[derive(serde::Serialize)]
struct Report<'a> {
    rule: String,
    collisions: usize,
    outcomes: Vec<Outcome<'a>>,
    unsettled: Vec<String>,
}

#[derive(serde::Serialize)]
struct Outcome<'a> {
    objects: Vec<Line<'a>>,
    starts: Vec<String>,
}

/// The two settings differ only in their sources. The ship's rule counts, unless it is only Life's.
pub fn run(ship: &Settings, target: &Settings, makes: Option<&str>, json: bool) -> Result<()> {
    let refusal = |UnknownObject(name, like)| {
        anyhow!(
            "--makes {name}: that is no apgcode, nor the name of an object in the library{}",
            did_you_mean(like)
        )
    };
    let wanted = makes.map(names::checked).transpose().map_err(refusal)?;
    let [first, second] =
        [source::load(ship)?.0.into_world(), source::load(target)?.0.into_world()];
    let rules = [&first, &second].map(|world| world.rule.without_marks());
    let rule = rules.into_iter().find(|&rule| rule != Rule::LIFE).unwrap_or(Rule::LIFE);
    ensure!(
        rules.iter().all(|it| [rule, Rule::LIFE].contains(it)),
        "the two have different rules: choose one with --rule"
    );

    let collisions = progress::watch("lanes", 0..1, |control| {
        Collisions::of(&first.living(), &second.living(), rule, control)
    })?;
    let (count, limit) = (collisions.starts.len(), ship.start.generations.unwrap_or(SOUP_LIMIT));
    let mut found = progress::watch("collisions", 0..count as u64, |control| {
        collisions.outcomes(limit, ship.resources, control)
    })?;
    if let Some(wanted) = &wanted {
        found.settled.retain(|it| {
            it.objects.iter().any(|it| it.is_called(wanted))
                || (it.objects.is_empty() && folded(wanted) == "nothing")
        });
    }

    let as_rle = |starts: &[Pattern]| starts.iter().map(|cells| rle(cells, rule)).collect();
    if json {
        let outcomes = found
            .settled
            .iter()
            .map(|it| Outcome { objects: lines(&it.objects, None), starts: as_rle(&it.starts) });
        let report = Report {
            rule: rule.to_string(),
            collisions: count,
            outcomes: outcomes.collect(),
            unsettled: as_rle(&found.unsettled),
        };
        return terminal::print_json(&report);
    }
    let mut text = format!(
        "{}, with {}.",
        counted(count as u64, "collision"),
        counted(found.settled.len() as u64, "outcome")
    );
    if let Some(name) = wanted {
        text.insert_str(text.len() - 1, &format!(" that hold {}", excerpt(&name)));
    }
    let settled = found.settled.iter().map(|it| (listed(&it.objects), &it.starts));
    for (words, starts) in settled.chain([("not seen to settle".into(), &found.unsettled)]) {
        if let Some(first) = starts.first() {
            let cells = cells_on_one_line(&rle(first, rule));
            text += &format!("\n{:>4}  {words:<38}  {cells}", starts.len());
        }
    }
    terminal::print(&text)
}

fn rle(cells: &Pattern, rule: Rule) -> String {
    format::rle_of(&World::new(cells.clone(), Topology::Plane, rule))
}
