//! The solver's questions, as the window asks them.

use super::{Action, Find, Results, document};
use crate::analysis::objects::cycle::Cycle;
use crate::analysis::solve::{self, BoxSymmetry, Effort, Options, Outcome};
use crate::base::control::Control;
use crate::base::geom::Size;
use crate::base::job::Deliver;
use crate::base::text::counted;
use crate::engine::Halt;
use crate::model::rule::Rule;
use crate::model::world::World;

/// The periods that a selection is completed to, each with this share of the usual work.
const PERIODS: [(u64, &str); 3] =
    [(1, "a still life"), (2, "an oscillator of period 2"), (3, "an oscillator of period 3")];
const SHARE: u64 = Effort::USUAL / 8;

fn in_place_of(source: &World, found: &World, title: String) -> Find {
    let action = Action::Exchange { gone: source.living(), come: found.cells.clone() };
    Find::new(title, counted(found.population(), "cell"), found.cells.clone(), action)
}

pub fn parent(source: &World, generations: u64, control: &Control) -> Results {
    let answer = match solve::parent(
        source,
        generations,
        Options::default(),
        &mut Effort::new(Effort::USUAL, control),
    ) {
        Ok(answer) => answer,
        Err(why) => return Results::refusal(why),
    };
    let steps = counted(generations, "step");
    let summary = match answer.outcome {
        Outcome::Found => format!(
            "A pattern usually has many parents. This one becomes yours after {steps}: click it, and then press Next."
        ),
        Outcome::Orphan => {
            "This is a Garden of Eden: nothing can ever turn into it. It can only be drawn.".into()
        }
        Outcome::None => format!("Nothing turns into this after {steps}."),
        Outcome::Unknown => {
            "The search gave up. Try one step at a time, or a smaller pattern.".into()
        }
    };
    let finds = answer
        .world
        .iter()
        .map(|found| in_place_of(source, found, format!("{steps} back")))
        .collect();
    Results { summary, finds, goes_on: false }
}

pub fn complete(
    source: &World,
    control: &Control,
    deliver: Deliver<Results>,
) -> Result<Results, Halt> {
    let mut found = Vec::new();
    let results = |found: &[(World, &str)], summary: &str, goes_on| {
        let finds = found
            .iter()
            .map(|(world, title)| in_place_of(source, world, title.to_string()))
            .collect();
        Results { summary: summary.into(), finds, goes_on }
    };
    for (period, title) in PERIODS {
        deliver(results(
            &found,
            &format!("Looking for {title} that has all the selected cells…"),
            true,
        ))?;
        match solve::complete(source, period, Options::default(), &mut Effort::new(SHARE, control))
        {
            Ok(answer) => found.extend(answer.world.map(|world| (world, title))),
            Err(why) if found.is_empty() => return Ok(Results::refusal(why)),
            Err(_) => break,
        }
    }
    let summary = match found.is_empty() {
        true => "No still life was found with all those cells, and no oscillator of period 2 or 3.",
        false => "Each of these has all the selected cells. Click one to put it on the board.",
    };
    Ok(results(&found, summary, false))
}

/// Tries ever larger boxes, narrow and square, with and without a mirror, until it finds one or is stopped.
pub fn periodic(
    rule: Rule,
    cycle: Cycle,
    control: &Control,
    deliver: Deliver<Results>,
) -> Result<Results, Halt> {
    for side in 4..=64 {
        let sizes =
            [Size::square(side), Size::new(3 * side, side * 3 / 4 + 1), Size::new(side, 3 * side)];
        for (size, symmetry) in sizes
            .into_iter()
            .flat_map(|it| [(it, BoxSymmetry::default()), (it, BoxSymmetry::MIRRORED)])
        {
            deliver(Results {
                summary: format!("Searching a box of {size}…"),
                finds: Vec::new(),
                goes_on: true,
            })?;
            let effort = &mut Effort::new(u64::from(side).pow(5), &control.without_progress());
            let world = match solve::search(rule, cycle, size, symmetry, effort) {
                Ok(answer) => answer.world,
                Err(solve::CannotAsk::Symmetry(_)) => None,
                Err(why) => return Ok(Results::refusal(why)),
            };
            let Some(world) = world else { continue };
            let kind = cycle.speed().map_or("oscillator".into(), |speed| speed + " spaceship");
            let (title, caption) =
                (format!("period {} {kind}", cycle.period), counted(world.population(), "cell"));
            let (picture, found) = (
                world.cells.clone(),
                document(world, title.clone(), format!("Found by a search in a box of {size}.")),
            );
            let find = Find::new(title, caption, picture, Action::Open(vec![found]));
            return Ok(Results {
                summary: "Found one. Click it to open it in a tab.".into(),
                finds: vec![find],
                goes_on: false,
            });
        }
    }
    Ok(Results::refusal("none was found in any box up to 64x64"))
}
