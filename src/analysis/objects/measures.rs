//! The figures that LifeWiki gives for what repeats.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cycle::Cycle;
use super::find::{COMMON_PERIOD, find_objects};
use super::physics::Physics;
use super::shape::{Shape, sorted, step, visit_blocks};
use crate::analysis::Analyst;
use crate::analysis::limits::MOST_TRACED;
use crate::base::geom::Cell;
use crate::engine::Halt;
use crate::model::pattern::Pattern;
use crate::model::rule::{Block, Rule, letter_of};
use crate::model::topology::Topology;
use crate::model::world::World;

/// Every way to split a still life is tried, if it has no more *islands*, groups of touching cells, than
/// this.
const MOST_ISLANDS: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Measures {
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// Of the cells that are ever alive, the share that change. A spaceship has none.
    pub volatility: Option<f64>,
    pub min_population: u128,
    pub max_population: u128,
    /// How soon the pattern comes back, perhaps turned or mirrored. This and the fields below are known only
    /// on the plane, under a plain rule.
    pub mod_period: Option<u64>,
    pub parts: Option<Parts>,
    /// The least and the greatest isotropic rule in which it does the same.
    pub rules: Option<[Rule; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Parts {
    /// It cannot be split into parts that go on as they did.
    Strict,
    /// It can be split, but its parts are close enough to crowd the dead cells between them.
    Pseudo,
    Constellation,
}

/// `None` if it would take too long.
pub fn measure(
    analyst: &mut Analyst,
    first: &World,
    cycle: Cycle,
) -> Result<Option<Measures>, Halt> {
    if first.cells.population().max(64) > u128::from(MOST_TRACED / 4 / cycle.period) {
        return Ok(None);
    }
    let (mut world, mut phases, mut changes) = (first.clone(), Vec::new(), 0);
    let (mut ever, mut rotor) = (Pattern::default(), Pattern::default());
    for _ in 0..cycle.period {
        let next = analyst.advanced(&world, 1)?;
        let changed = world.cells.differences(&next.cells);
        changes += changed.population();
        rotor = rotor.union(&changed);
        ever = ever.union(&world.cells);
        phases.push(std::mem::replace(&mut world, next).cells.cells());
    }
    let populations = || phases.iter().map(|cells| cells.len() as u128);
    let mut measures = Measures {
        heat: changes as f64 / cycle.period as f64,
        volatility: (!cycle.moves())
            .then(|| rotor.population() as f64 / ever.population().max(1) as f64),
        min_population: populations().min().unwrap_or(0),
        max_population: populations().max().unwrap_or(0),
        mod_period: None,
        parts: None,
        rules: None,
    };
    let physics = Physics::of(first);
    if physics.has_objects() && first.topology == Topology::Plane {
        measures.mod_period = Some(mod_period(&phases, &physics));
        measures.parts = parts_of(analyst, &phases, &physics)?;
        measures.rules = (first.rule.has_letters() && !first.rule.has_b0())
            .then(|| rule_range(&phases, &physics));
    }
    Ok(Some(measures))
}

fn parts_of(
    analyst: &mut Analyst,
    phases: &[Vec<Cell>],
    physics: &Physics,
) -> Result<Option<Parts>, Halt> {
    let period = phases.len() as u64;
    let found = find_objects(analyst, &phases[0], physics, (2 * period).max(COMMON_PERIOD))?;
    if found.objects.len() + found.others.len() == 1 {
        return Ok(Some(if period == 1 && can_split(&phases[0], physics) {
            Parts::Pseudo
        } else {
            Parts::Strict
        }));
    }
    if !found.others.is_empty() {
        return Ok(None);
    }
    // Parts are bound where a dead cell has more of their cells round it than a birth takes.
    let mut bonds = FxHashSet::default();
    for generation in 0..period {
        let physics = physics.after(generation);
        let mut around: FxHashMap<Cell, Vec<usize>> = FxHashMap::default();
        for (index, object) in found.objects.iter().enumerate() {
            for cell in object.cells_after(generation.into()) {
                physics.visit_neighbours(cell, |other, _| {
                    around.entry(other).or_default().push(index)
                });
            }
        }
        let fewest_parents = physics.fewest_parents();
        let crowded = around.values().filter(|parts| parts.len() > fewest_parents.into());
        bonds.extend(crowded.flat_map(|parts| parts.iter().map(|&part| [parts[0], part])));
    }
    let mut neighbours = vec![Vec::new(); found.objects.len()];
    for [a, b] in bonds {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let bound = reached(0, |part| neighbours[part].clone());
    Ok(Some(if bound.len() == found.objects.len() { Parts::Pseudo } else { Parts::Constellation }))
}

/// All that `first` leads to, and itself.
pub fn reached<T: Copy + Eq + std::hash::Hash, I: IntoIterator<Item = T>>(
    first: T,
    next: impl Fn(T) -> I,
) -> FxHashSet<T> {
    let (mut found, mut pending) = (FxHashSet::from_iter([first]), vec![first]);
    while let Some(item) = pending.pop() {
        pending.extend(next(item).into_iter().filter(|&other| found.insert(other)));
    }
    found
}

/// Whether a still life's islands fall into several sets that are each still.
fn can_split(cells: &[Cell], physics: &Physics) -> bool {
    let (mut left, mut islands) = (FxHashSet::from_iter(cells.iter().copied()), Vec::new());
    while let Some(&first) = left.iter().next() {
        let island = reached(first, |cell| cell.neighbours().filter(|it| left.contains(it)));
        left.retain(|cell| !island.contains(cell));
        islands.push(island);
        if islands.len() > MOST_ISLANDS || cells.len() << islands.len() > MOST_TRACED as usize {
            return false;
        }
    }
    let all = (1usize << islands.len()) - 1;
    let is_still = |set: &usize| {
        let chosen = islands.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1);
        let cells = sorted(chosen.flat_map(|(_, island)| island.iter().copied()));
        sorted(step(&cells, physics)) == cells
    };
    let still: Vec<_> = (1..all).filter(is_still).collect();
    reached(0, |taken| {
        still.iter().filter(move |&set| set & taken == 0).map(move |set| set | taken)
    })
    .contains(&all)
}

fn mod_period(phases: &[Vec<Cell>], physics: &Physics) -> u64 {
    let images: Vec<_> = physics
        .symmetries()
        .iter()
        .map(|symmetry| Shape::of(&symmetry.cells(&phases[0])).0)
        .collect();
    let is_image = |&phase: &usize| {
        phases.len().is_multiple_of(phase) && images.contains(&Shape::of(&phases[phase]).0)
    };
    (1..phases.len())
        .filter(|&phase| (phase as u64).is_multiple_of(physics.beat))
        .find(is_image)
        .unwrap_or(phases.len()) as u64
}

/// The least and the greatest rule under which the phases follow one another. Only the arrangements of
/// neighbours that occur in them are fixed, and the rest may go either way.
fn rule_range(phases: &[Vec<Cell>], physics: &Physics) -> [Rule; 2] {
    let mut seen = FxHashSet::from_iter([Block::default()]);
    for cells in phases {
        visit_blocks(cells, physics, |_, block| seen.extend([block]));
    }
    let rule = physics.rule();
    let used: FxHashSet<_> =
        seen.into_iter().map(|it| (it.is_alive(), rule.count(it), letter_of(it))).collect();
    [false, true].map(|unused| {
        Rule::isotropic(|block| {
            match used.contains(&(block.is_alive(), rule.count(block), letter_of(block))) {
                true => rule.outcome(block),
                false => unused,
            }
        })
    })
}
