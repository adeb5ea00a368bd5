//! Catalysts and syntheses, as the window asks for them.

use super::{Action, Find, MOST_FINDS, Results, document};
use crate::analysis::search::catalysts::{self, Placement};
use crate::analysis::search::synthesis::{self, Answer};
use crate::analysis::words::listed;
use crate::base::control::Control;
use crate::base::text::counted;
use crate::engine::Resources;
use crate::model::pattern::Pattern;
use crate::model::world::World;

pub fn catalysts(reaction: &World, resources: Resources, control: &Control) -> Results {
    let placements = match catalysts::catalysts(reaction, Vec::new(), resources, control) {
        Ok(placements) => placements,
        Err(why) => return Results::refusal(why),
    };
    let surviving = placements.iter().filter(|it| it.survives).count();
    let summary = format!(
        "{} in which a still life changes it and recovers. In the first {surviving}, it lasts to the end. Each is named by what is left in the end. Click one to add it to your board.",
        counted(placements.len() as u64, "placement"),
    );
    let find = |Placement { catalyst, cells, objects, survives }| {
        let title = objects.map_or("not seen to settle".into(), |objects| listed(&objects));
        let fate = if survives { "lasts" } else { "lost later" };
        let caption = format!("{}, {fate}", catalyst.replace('-', " "));
        let picture = reaction.living().union(&cells);
        Find::new(
            title,
            caption,
            picture,
            Action::Exchange { gone: Pattern::default(), come: cells },
        )
    };
    Results {
        summary,
        finds: placements.into_iter().take(MOST_FINDS).map(find).collect(),
        goes_on: false,
    }
}

pub fn synthesis(target: &World, resources: Resources, control: &Control) -> Results {
    let (world, count) = match synthesis::synthesis(target, 3, resources, control) {
        Ok(Answer { found: Some(found), .. }) => found,
        Ok(Answer { covered, .. }) => {
            return Results {
                summary: format!("No way was found to make it. {covered}"),
                ..Results::default()
            };
        }
        Err(why) => return Results::refusal(why),
    };
    let title = counted(count as u64, "glider");
    let (picture, start) =
        (world.cells.clone(), document(world, "A synthesis".into(), format!("It takes {title}.")));
    let find = Find::new(title, "the fewest found".into(), picture, Action::Open(vec![start]));
    let summary =
        "These make it, and nothing else. Click them to open them in a tab, and press Start."
            .into();
    Results { summary, finds: vec![find], goes_on: false }
}
