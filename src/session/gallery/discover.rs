//! Discover: the rarest objects that random soups have left.

use std::time::Duration;

use super::{Action, Find, FindKind, MOST_FINDS, Results, document};
use crate::analysis::objects::orbit::Orbit;
use crate::analysis::objects::physics::Physics;
use crate::analysis::objects::shape::Shape;
use crate::analysis::objects::tally::Count;
use crate::analysis::search::soups::{Haul, Recipe, SOUP_LIMIT, Soups, check_settles};
use crate::analysis::{check_for_objects, prefix_of};
use crate::base::budget::Budget;
use crate::base::control::Control;
use crate::base::job::Deliver;
use crate::base::rng::Seed;
use crate::base::text::{counted, grouped};
use crate::base::threads::Instant;
use crate::engine::{Halt, Resources};
use crate::format::{self, ReadOptions};
use crate::model::catagolue::SoupSymmetry;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;

/// Soups are searched in batches that grow until one takes this long.
const BATCH_TIME: Duration = Duration::from_millis(600);

/// Their ids follow from the window's seed.
pub fn soups(seed: Seed, rule: Rule, symmetry: SoupSymmetry) -> Soups {
    let recipe = Recipe::Catagolue { root: format!("life_{}_", seed.number), symmetry };
    Soups { recipe, rule: rule.without_marks(), limit: SOUP_LIMIT }
}

pub fn cells_of(object: &Count) -> Pattern {
    let read = object
        .apgcode
        .as_ref()
        .and_then(|code| format::read(code.as_bytes(), ReadOptions::default()).ok());
    read.map(|document| document.world.cells).unwrap_or_default()
}

/// Searches until it is stopped, and so returns results only to say why it cannot begin.
pub fn search(
    soups: &Soups,
    resources: Resources,
    control: &Control,
    deliver: Deliver<Results>,
) -> Result<Results, Halt> {
    let refusal = check_for_objects(&soups.world(0)).err().map(Results::refusal);
    let refusal = refusal.or_else(|| soups.check_symmetry().err().map(Results::refusal));
    if let Some(refusal) = refusal
        .or_else(|| check_settles(soups.rule, resources, control).err().map(Results::refusal))
    {
        return Ok(refusal);
    }
    // The window needs a core too.
    let resources = Resources { threads: (resources.threads - 1).max(1), ..resources };
    let (mut haul, mut batch) = (Haul::default(), 16);
    loop {
        let begun = Instant::now();
        haul.merge(soups.haul(haul.soups..haul.soups + batch, resources, control)?);
        if begun.elapsed() < BATCH_TIME && batch < 1 << 16 {
            batch *= 2;
        }
        control.check()?;
        deliver(results(soups, &haul))?;
    }
}

fn results(soups: &Soups, haul: &Haul) -> Results {
    let Recipe::Catagolue { symmetry, .. } = soups.recipe else { return Results::default() };
    let find = |soup: u64, title: String, caption: String, kind, object: Option<Pattern>| {
        let (world, id) = (soups.world(soup), soups.id(soup).unwrap_or_default());
        let comment = format!("In symmetry {symmetry}. Among what it makes: {title}.");
        let picture = object.clone().unwrap_or(world.cells.clone());
        let action = Action::Open(vec![document(world, format!("Soup {id}"), comment)]);
        Find { title, caption, picture, kind: Some(kind), action, object }
    };
    let mut engines = haul.first_growing.clone();
    engines.sort_by_cached_key(|(_, engine)| engine.to_string());
    engines.dedup_by(|a, b| a.1 == b.1);
    let growing = engines.into_iter().map(|(soup, engine)| {
        find(soup, engine.to_string(), "grows for ever".into(), FindKind::Growing, None)
    });
    let counts = haul.tally.clone().rarest_first();
    let kind_of = |object: &Count| match object.apgcode.as_deref().and_then(prefix_of) {
        Some(("s", _)) => FindKind::StillLife,
        Some(("q", _)) => FindKind::Spaceship,
        _ => FindKind::Oscillator,
    };
    // There are so many still lifes that they would crowd the rest out.
    let shown = counts
        .iter()
        .enumerate()
        .filter(|&(rank, it)| rank < MOST_FINDS || kind_of(it) != FindKind::StillLife);
    let objects = shown.map(|(_, object)| {
        let (cells, kind) = (cells_of(object), kind_of(object));
        let speed = (kind == FindKind::Spaceship).then(|| speed_of(&cells, soups.rule)).flatten();
        let caption = format!(
            "{}{} found",
            speed.map(|it| it + ", ").unwrap_or_default(),
            grouped(object.count)
        );
        find(object.soup, object.title(), caption, kind, Some(cells))
    });
    let (searched, kinds) = (counted(haul.soups, "soup"), counted(counts.len() as u64, "kind"));
    let summary = format!(
        "{searched}, with {kinds} of object, the rarest first. Click one to open the soup that made it."
    );
    Results { summary, finds: growing.chain(objects).collect(), goes_on: true }
}

fn speed_of(ship: &Pattern, rule: Rule) -> Option<String> {
    Orbit::trace(&Shape::of(&ship.cells()).0, &Physics::of_rule(rule), 1024, &mut Budget(1 << 16))?
        .cycle
        .speed()
}
