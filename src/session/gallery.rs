//! What Discover and Collide have found, as pictures that each load a pattern. They search on other
//! threads, and only while their panel is open.

use std::time::Duration;

use super::editor::Selection;
use super::inquiry::Inquiry;
use crate::analysis::check_for_objects;
use crate::analysis::objects::tally::Count;
use crate::analysis::search::collide::{CannotCollide, Collisions};
use crate::analysis::search::soups::{Haul, Recipe, SOUP_LIMIT, Soups, check_settles};
use crate::analysis::words::listed;
use crate::base::control::Control;
use crate::base::geom::Cell;
use crate::base::rng::Seed;
use crate::base::text::{counted, grouped, sentence};
use crate::engine::{Halt, Resources};
use crate::format::{self, Document, Notes, ReadOptions};
use crate::library;
use crate::model::catagolue::SoupSymmetry;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::world::World;

/// More would never be scrolled to.
const MOST_FINDS: usize = 400;
/// Soups are searched in batches that grow until one takes this long.
const BATCH_TIME: Duration = Duration::from_millis(600);

pub struct Find {
    pub title: String,
    pub caption: String,
    pub picture: Pattern,
    pub document: Document,
}

#[derive(Default)]
pub struct Results {
    /// What has been done, or why nothing can be.
    pub summary: String,
    pub finds: Vec<Find>,
    /// If the search can go on, all that it has found.
    haul: Option<Haul>,
}

#[derive(Default)]
pub struct Gallery {
    pub results: Results,
    /// What Discover is searching.
    pub soups: Option<Soups>,
    batch: u64,
    search: Inquiry<(), Results>,
}

/// Those that Discover searches. Their ids follow from the window's seed.
pub fn soups(seed: Seed, rule: Rule, symmetry: SoupSymmetry) -> Soups {
    let recipe = Recipe::Catagolue { root: format!("life_{}_", seed.number), symmetry };
    Soups { recipe, rule: rule.without_marks(), limit: SOUP_LIMIT }
}

fn refusal(why: impl ToString) -> Results {
    Results { summary: sentence(&format!("{}.", why.to_string())), ..Results::default() }
}

impl Gallery {
    /// Goes on from where it was, if those are the soups that it was searching.
    pub fn discover(&mut self, soups: Soups) {
        if self.soups.as_ref() != Some(&soups) {
            let results = Results {
                summary: "Searching…".into(),
                haul: Some(Haul::default()),
                finds: Vec::new(),
            };
            *self = Self { results, soups: Some(soups), batch: 16, search: Inquiry::default() };
        }
    }

    /// The one that Discover last searched.
    pub fn symmetry(&self) -> SoupSymmetry {
        match self.soups {
            Some(Soups { recipe: Recipe::Catagolue { symmetry, .. }, .. }) => symmetry,
            _ => SoupSymmetry::default(),
        }
    }

    /// A glider is sent at the selection. Under a rule with no gliders, that is sent at itself.
    pub fn collide(&mut self, selection: Selection, world: World, resources: Resources) {
        *self = Self::default();
        self.results.summary = "Trying every collision…".into();
        self.search.ask((), move |control| {
            let alone = selection.alone(&world);
            let (target, rule) = (alone.living(), alone.rule.without_marks());
            let glider = library::get("glider")
                .map(|entry| entry.document.world.cells.clone())
                .unwrap_or_default();
            let (ship, collisions) = match Collisions::of(&glider, &target, rule, control) {
                Err(CannotCollide::ShipIsNoObject | CannotCollide::Stays) => {
                    ("its twin", Collisions::of(&target, &target, rule, control))
                }
                collisions => ("a glider", collisions),
            };
            match collisions {
                Ok(collisions) => outcomes(collisions, ship, &alone, resources, control),
                Err(CannotCollide::ShipIsNoObject | CannotCollide::TargetIsNoObject) => {
                    Ok(refusal("select one spaceship, oscillator or still life, and nothing else"))
                }
                Err(CannotCollide::Stays) => {
                    Ok(refusal("this rule has no glider, so the selection must be a spaceship"))
                }
                Err(why) => Ok(refusal(why)),
            }
        });
    }

    /// How many collisions have been tried, while that is under way.
    pub fn progress(&self) -> Option<u64> {
        self.search.progress().filter(|_| self.soups.is_none())
    }

    /// Returns whether there is anything new to see.
    pub fn tick(&mut self, elapsed: Duration, is_open: bool, resources: Resources) -> bool {
        if !is_open {
            self.search.cancel();
        } else if !self.search.is_under_way() {
            self.start_batch(resources);
        } else if self.search.collect(elapsed, Duration::ZERO) {
            if self.search.age < BATCH_TIME && self.batch < 1 << 16 {
                self.batch *= 2;
            }
            self.results =
                self.search.answer.take().map(|it| it.unwrap_or_else(refusal)).unwrap_or_default();
            return true;
        }
        self.progress().is_some()
    }

    fn start_batch(&mut self, resources: Resources) {
        if let (Some(soups), Some(haul), batch) =
            (self.soups.clone(), self.results.haul.clone(), self.batch)
        {
            self.search
                .ask((), move |control| search_more(&soups, haul, batch, resources, control));
        }
    }
}

fn cells_of(object: &Count) -> Pattern {
    let read = object
        .apgcode
        .as_ref()
        .and_then(|code| format::read(code.as_bytes(), ReadOptions::default()).ok());
    read.map(|document| document.world.cells).unwrap_or_default()
}

fn document(world: World, name: String, comment: String) -> Document {
    Document {
        world,
        notes: Notes { name: Some(name), comments: vec![comment], ..Notes::default() },
    }
}

/// `haul`, with so many more soups.
fn search_more(
    soups: &Soups,
    mut haul: Haul,
    batch: u64,
    resources: Resources,
    control: &Control,
) -> Result<Results, Halt> {
    if let Err(why) = check_for_objects(&soups.world(0)) {
        return Ok(refusal(why));
    }
    if let Err(why) = soups.check_symmetry() {
        return Ok(refusal(why));
    }
    if haul.soups == 0
        && let Err(why) = check_settles(soups.rule, resources, control)
    {
        return Ok(refusal(why));
    }
    // The window needs a core too.
    let resources = Resources { threads: (resources.threads - 1).max(1), ..resources };
    haul.merge(soups.haul(haul.soups..haul.soups + batch, resources, control)?);
    let Recipe::Catagolue { symmetry, .. } = soups.recipe else { return Ok(Results::default()) };
    let find = |soup: u64, title: String, caption: String, picture: Option<Pattern>| {
        let (world, id) = (soups.world(soup), soups.id(soup).unwrap_or_default());
        let comment = format!("In symmetry {symmetry}. Among what it makes: {title}.");
        Find {
            title,
            caption,
            picture: picture.unwrap_or(world.cells.clone()),
            document: document(world, format!("Soup {id}"), comment),
        }
    };
    let mut engines = haul.first_growing.clone();
    engines.sort_by_cached_key(|(_, engine)| engine.to_string());
    engines.dedup_by(|a, b| a.1 == b.1);
    let growing = engines
        .into_iter()
        .map(|(soup, engine)| find(soup, engine.to_string(), "grows for ever".into(), None));
    let counts = haul.tally.clone().rarest_first();
    let objects = counts.iter().take(MOST_FINDS).map(|it| {
        find(it.soup, it.title(), format!("{} found", grouped(it.count)), Some(cells_of(it)))
    });
    let summary = format!(
        "{}, with {} of object. Click one to load the soup that made it.",
        counted(haul.soups, "soup"),
        counted(counts.len() as u64, "kind")
    );
    Ok(Results { summary, finds: growing.chain(objects).collect(), haul: Some(haul) })
}

fn outcomes(
    collisions: Collisions,
    ship: &str,
    target: &World,
    resources: Resources,
    control: &Control,
) -> Result<Results, Halt> {
    let count = counted(collisions.starts.len() as u64, "collision");
    let found = collisions.outcomes(SOUP_LIMIT, resources, control)?;
    let find = |title: String, starts: &[Pattern], picture| {
        let world = World::new(starts.first()?.clone(), Topology::Plane, target.rule);
        let document = document(world, "A collision".into(), format!("What it leaves: {title}."));
        Some(Find { title, caption: counted(starts.len() as u64, "way"), picture, document })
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
        "{count} with {ship}, and {}. Click one to set it up.",
        counted(found.settled.len() as u64, "outcome")
    );
    Ok(Results { summary, finds, haul: None })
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
