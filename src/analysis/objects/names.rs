//! Common names. Most are the library's, so a pattern that is added there is known here too.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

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

struct Names {
    by_apgcode: FxHashMap<String, String>,
    /// The names of patterns that do not repeat, looked up by the drawing of their first generation.
    by_drawing: FxHashMap<String, String>,
}

static NAMES: LazyLock<Names> = LazyLock::new(|| {
    let by_apgcode = OTHERS.map(|(code, name)| (code.into(), name.into())).into_iter().collect();
    let mut names = Names { by_apgcode, by_drawing: FxHashMap::default() };
    let mut budget = Budget::UNLIMITED;
    for entry in library::entries().iter().filter(|entry| entry.document.world.rule == Rule::LIFE) {
        let cells = entry.document.world.cells.cells();
        let longest = if entry.repeats() { entry.period().unwrap_or(1) } else { 0 };
        match Orbit::trace(&Shape::of(&cells).0, &Physics::LIFE, longest, &mut budget) {
            Some(orbit) => names.by_apgcode.extend([(orbit.apgcode, in_a_sentence(entry))]),
            None => names
                .by_drawing
                .extend(canonical(&[cells], &Physics::LIFE).zip(Some(in_a_sentence(entry)))),
        }
    }
    names
});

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
    let known = || NAMES.by_apgcode.values().map(String::as_str).chain(["nothing"]);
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
        return NAMES.by_apgcode.get(&orbit.apgcode).map(String::as_str);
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
    NAMES.by_apgcode.get(&apgcode(phases, cycle, &Physics::LIFE)).map(String::as_str)
}

/// The methuselah, gun or puffer that begins with just these cells, in any orientation.
pub fn of_start(cells: Vec<Cell>, physics: &Physics) -> Option<&'static str> {
    let collection = collection::current();
    let is_known = physics.is_life() || (physics.has_objects() && !collection.items.is_empty());
    let drawing = is_known.then(|| canonical(&[cells], physics))??;
    let built_in = NAMES.by_drawing.get(&drawing).filter(|_| physics.is_life());
    built_in.map(String::as_str).or_else(|| collection.name_of(*physics.rule(), &drawing))
}
