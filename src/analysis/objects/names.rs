//! Common names. Most are the library's, so a pattern that is added there is known here too.

use std::sync::{LazyLock, OnceLock};

use super::apgcode::{apgcode, canonical};
use super::cycle::Cycle;
use super::orbit::Orbit;
use super::physics::Physics;
use super::shape::{Shape, sorted, step};
use crate::base::budget::Budget;
use crate::base::geom::Cell;
use crate::base::text::{did_you_mean, excerpt, folded, nearest};
use crate::format::is_apgcode;
use crate::library::{self, Entry, collection};
use crate::model::rule::{Neighbourhood, Rule};

/// First words that keep their capital letter in the middle of a sentence.
const PROPER: [&str; 16] = [
    "B-", "Canada", "Coe", "F117", "Fx77", "Gosper", "Herschel", "Kok", "Lidka", "Noah", "R-",
    "R64", "Schick", "Simkin", "Snark", "Unix",
];

/// Objects and constellations that are common in ash, but too plain for the library.
const OTHERS: [(&str, &str); 10] = [
    ("xs8_rr", "bi-block"),
    ("xs8_32qk", "hook with tail"),
    ("xs9_25ako", "very long boat"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs10_35ako", "very long ship"),
    ("xs11_g8o652z11", "boat tie ship"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs24_y1696z2552wgw2552zy1343", "honey farm"),
    ("xp2_s01110szw222", "traffic light"),
    ("xp30_w33z8kqrqk8zzzx33", "queen bee shuttle"),
];

/// A pattern of the library, under Life's rule.
struct Known {
    entry: &'static Entry,
    name: String,
    /// `None` if it does not repeat.
    period: Option<u64>,
    code: OnceLock<Option<String>>,
}

static KNOWN: LazyLock<Vec<Known>> = LazyLock::new(|| {
    let known = |entry: &'static Entry| Known {
        entry,
        name: in_a_sentence(entry),
        period: entry.repeats().then(|| entry.period().unwrap_or(1)),
        code: OnceLock::new(),
    };
    library::entries().iter().filter(|it| it.document.world.rule == Rule::LIFE).map(known).collect()
});

impl Known {
    /// Its apgcode if it repeats, and otherwise the drawing of its first generation. Finding those of
    /// the whole library would hold a web page up for several frames, so each waits until it is needed.
    fn code(&self) -> Option<&str> {
        let find = || {
            let (cells, mut budget) = (self.entry.document.world.cells.cells(), Budget::UNLIMITED);
            match self.period {
                Some(period) => {
                    Orbit::trace(&Shape::of(&cells).0, &Physics::LIFE, period, &mut budget)
                        .map(|orbit| orbit.apgcode)
                }
                None => canonical(&[cells], &Physics::LIFE),
            }
        };
        self.code.get_or_init(find).as_deref()
    }
}

fn by_apgcode(code: &str, period: u64) -> Option<&'static str> {
    let known = KNOWN.iter().find(|it| it.period == Some(period) && it.code() == Some(code));
    known.map(|it| it.name.as_str()).or(OTHERS.iter().find(|it| it.0 == code).map(|it| it.1))
}

pub fn in_a_sentence(entry: &Entry) -> String {
    let mut name = entry.name().to_string();
    if !PROPER.iter().any(|word| name.starts_with(word)) {
        name.get_mut(..1).map(str::make_ascii_lowercase);
    }
    name
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("'{}' is no apgcode, nor the name of an object in the library{}", .0, did_you_mean(*.1))]
pub struct UnknownObject(pub String, pub Option<&'static str>);

/// The name that a census has for what someone calls `name`, or its apgcode as it stands.
pub fn checked(name: &str) -> Result<String, UnknownObject> {
    let name = library::find(name).map_or(name, |entry| entry.name());
    let objects = KNOWN.iter().filter(|it| it.period.is_some()).map(|it| it.name.as_str());
    let known = || objects.clone().chain(OTHERS.map(|it| it.1)).chain(["nothing"]);
    let collected = collection::current().items.iter().map(|it| it.name.as_str());
    match known().chain(collected).any(|known| folded(known) == folded(name)) || is_apgcode(name) {
        true => Ok(name.into()),
        false => Err(UnknownObject(excerpt(name), nearest(name, known()))),
    }
}

/// The names that are built in come before those of the user's collections.
pub fn of_object(orbit: &Orbit, physics: &Physics) -> Option<&'static str> {
    built_in(orbit, physics)
        .or_else(|| collection::current().name_of(*physics.rule(), &orbit.apgcode))
}

/// An object has its name from Life under any rule that takes it through the same phases.
fn built_in(orbit: &Orbit, physics: &Physics) -> Option<&'static str> {
    if physics.is_life() {
        return by_apgcode(&orbit.apgcode, orbit.cycle.period);
    }
    if physics.neighbourhood() != Neighbourhood::Hexagonal {
        return in_life(&orbit.phases, orbit.cycle);
    }
    // On hexagons, a sixth of a turn makes a different shape on the square grid. That shape has the same
    // code, and so must get the same name.
    let names = physics.symmetries().into_iter().filter_map(|symmetry| {
        let phases: Vec<_> = orbit.phases.iter().map(|cells| symmetry.cells(cells)).collect();
        in_life(&phases, Cycle { shift: symmetry.cell(orbit.cycle.shift), ..orbit.cycle })
    });
    names.min()
}

fn in_life(phases: &[Vec<Cell>], cycle: Cycle) -> Option<&'static str> {
    let again = phases.first()?.iter().map(|&cell| cell + cycle.shift).collect();
    let mut steps = phases.iter().zip(phases[1..].iter().chain([&again]));
    if !steps.all(|(now, next)| sorted(step(now, &Physics::LIFE)) == sorted(next.iter().copied())) {
        return None;
    }
    by_apgcode(&apgcode(phases, cycle, &Physics::LIFE), cycle.period)
}

/// The methuselah, gun or puffer that begins with just these cells, in any orientation.
pub fn of_start(cells: Vec<Cell>, physics: &Physics) -> Option<&'static str> {
    let collection = collection::current();
    let is_known = physics.is_life() || (physics.has_objects() && !collection.items.is_empty());
    let population = cells.len() as u128;
    let drawing = is_known.then(|| canonical(&[cells], physics))??;
    let built_in = KNOWN.iter().filter(|_| physics.is_life()).find(|it| {
        let is_like = it.period.is_none() && it.entry.document.world.population() == population;
        is_like && it.code() == Some(&drawing)
    });
    built_in.map(|it| it.name.as_str()).or_else(|| collection.name_of(*physics.rule(), &drawing))
}
