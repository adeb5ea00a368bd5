//! Collide: all that a glider can make of the selected object.

use super::discover::cells_of;
use super::{Action, Find, MOST_FINDS, Results, document};
use crate::analysis::objects::tally::Count;
use crate::analysis::search::collide::{CannotCollide, Collisions};
use crate::analysis::search::soups::SOUP_LIMIT;
use crate::analysis::words::listed;
use crate::base::control::Control;
use crate::base::geom::Cell;
use crate::base::text::counted;
use crate::engine::{Halt, Resources};
use crate::library;
use crate::model::pattern::Pattern;
use crate::model::topology::Topology;
use crate::model::world::World;

/// Sends a glider at the object in `alone`. Under a rule with no gliders, it sends a copy of the object.
pub fn search(alone: &World, resources: Resources, control: &Control) -> Result<Results, Halt> {
    let (target, rule) = (alone.living(), alone.rule.without_marks());
    let glider =
        library::get("glider").map(|entry| entry.document.world.cells.clone()).unwrap_or_default();
    let (ship, collisions) = match Collisions::of(&glider, &target, rule, control) {
        Err(CannotCollide::ShipIsNoObject | CannotCollide::Stays) => {
            ("its twin", Collisions::of(&target, &target, rule, control))
        }
        collisions => ("a glider", collisions),
    };
    let collisions = match collisions {
        Ok(collisions) => collisions,
        Err(CannotCollide::ShipIsNoObject | CannotCollide::TargetIsNoObject) => {
            return Ok(Results::refusal(
                "select one spaceship, oscillator or still life, and nothing else",
            ));
        }
        Err(CannotCollide::Stays) => {
            return Ok(Results::refusal(
                "this rule has no glider, so the selection must be a spaceship",
            ));
        }
        Err(why) => return Ok(Results::refusal(why)),
    };
    let count = counted(collisions.starts.len() as u64, "collision");
    let found = collisions.outcomes(SOUP_LIMIT, resources, control)?;
    let find = |title: String, starts: &[Pattern], picture| {
        let opened = starts.iter().map(|cells| {
            document(
                World::new(cells.clone(), Topology::Plane, alone.rule),
                "A collision".into(),
                format!("What it leaves: {title}."),
            )
        });
        let (action, caption) =
            (Action::Open(opened.collect()), counted(starts.len() as u64, "way"));
        (!starts.is_empty()).then_some(Find::new(title, caption, picture, action))
    };
    let settled = found
        .settled
        .iter()
        .take(MOST_FINDS)
        .filter_map(|it| find(listed(&it.objects), &it.starts, in_a_row(&it.objects)));
    let finds = settled
        .chain(find("not seen to settle".into(), &found.unsettled, Pattern::default()))
        .collect();
    let summary = format!(
        "{count} with {ship}, and {}. Click one to open it in a tab.",
        counted(found.settled.len() as u64, "outcome")
    );
    Ok(Results { summary, finds, goes_on: false })
}

/// The first few objects, side by side.
fn in_a_row(objects: &[Count]) -> Pattern {
    let copies = if objects.len() > 2 { 1 } else { 4 };
    let each = objects
        .iter()
        .flat_map(|it| std::iter::repeat_n(cells_of(it), it.count.min(copies) as usize));
    each.take(5).fold(Pattern::default(), |row, cells| {
        let left = row.bounds().map_or(0, |bounds| bounds.right() + 2);
        let middle = left + cells.bounds().map_or(0, |bounds| bounds.width / 2);
        row.union(&cells.centred_on(Cell::new(middle, 0)))
    })
}
