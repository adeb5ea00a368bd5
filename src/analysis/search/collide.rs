//! Every way in which a spaceship can meet another object, and what comes of each.
//!
//! The target stays at one place and phase. The ship, in each orientation and timing, starts from
//! each cell of a band across its way, which is as deep as it flies before both are as they were.
//! Two starts are one collision if, just before they first touch, one is an image of the other.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ash_counter::AshCounter;
use super::soups::{CannotSearch, check_settles};
use crate::analysis::analyst::if_known;
use crate::analysis::objects::cycle::{common_period, gcd};
use crate::analysis::objects::orbit::{Object, Orbit};
use crate::analysis::objects::physics::{NoObjects, Physics, check_for_objects};
use crate::analysis::objects::shape::{Shape, bounds, sorted, step};
use crate::analysis::objects::tally::{Count, Tally};
use crate::base::budget::Budget;
use crate::base::control::Control;
use crate::base::geom::{Area, Cell, Coord};
use crate::engine::{Halt, Resources};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::symmetry::Symmetry;
use crate::model::topology::Topology;
use crate::model::world::World;

const LONGEST_PERIOD: u64 = 1024;
const MOST_CELLS: u128 = 2000;
const MOST_TRIES: u64 = 1 << 20;
/// Cells that are further apart than this share no neighbour.
const REACH: Coord = 2;
/// A start is given this many generations before the two touch, so that they are seen to come.
pub const RUN_UP: i128 = 16;
/// What one collision may take under a rule whose soups do not settle.
const SHORT_WORK: u64 = 1 << 14;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CannotCollide {
    #[error("the first pattern does not move: name the spaceship first")]
    Stays,
    #[error("the first pattern {}", not_an_object())]
    ShipIsNoObject,
    #[error("the second pattern {}", not_an_object())]
    TargetIsNoObject,
    #[error("there are over a million ways for those two to meet")]
    TooMany,
    #[error("collisions are not tried under B0")]
    B0,
    #[error(transparent)]
    Rule(#[from] NoObjects),
    #[error(transparent)]
    Halt(#[from] Halt),
}

fn not_an_object() -> String {
    format!(
        "is not a spaceship, an oscillator or a still life of up to {MOST_CELLS} cells and period {LONGEST_PERIOD}"
    )
}

pub struct Outcome {
    pub objects: Vec<Count>,
    pub starts: Vec<Pattern>,
}

#[derive(Default)]
pub struct Outcomes {
    /// The simplest first.
    pub settled: Vec<Outcome>,
    pub unsettled: Vec<Pattern>,
}

/// The distinct collisions of two objects.
pub struct Collisions {
    rule: Rule,
    pub starts: Vec<Pattern>,
}

fn orbit_of(cells: &[Cell], physics: &Physics) -> Option<Arc<Orbit>> {
    let mut budget = Budget(1 << 23);
    Orbit::trace(&Shape::of(cells).0, physics, LONGEST_PERIOD, &mut budget).map(Arc::new)
}

impl Collisions {
    pub fn of(
        ship: &Pattern,
        target: &Pattern,
        rule: Rule,
        control: &Control,
    ) -> Result<Self, CannotCollide> {
        check_for_objects(&World::new(Pattern::default(), Topology::Plane, rule))?;
        if rule.has_b0() {
            return Err(CannotCollide::B0);
        }
        let physics = Physics::of_rule(rule);
        let orbit = |cells: &Pattern| {
            (cells.population() <= MOST_CELLS).then(|| orbit_of(&cells.cells(), &physics))?
        };
        let ship = orbit(ship).ok_or(CannotCollide::ShipIsNoObject)?;
        let orbit = orbit(target).ok_or(CannotCollide::TargetIsNoObject)?;
        let target = Object { orbit, corner: Cell::default() };
        if !ship.cycle.moves() {
            return Err(CannotCollide::Stays);
        }
        let symmetries = physics.symmetries();
        // Each period of the target brings the ship to another phase, so only these few differ.
        let phases = &ship.phases[..gcd(ship.cycle.period, target.orbit.cycle.period) as usize];
        let image = |symmetry: &Symmetry, cells: &[Cell]| Shape::of(&symmetry.cells(cells)).0;
        let mut seen = FxHashSet::default();
        let poses = symmetries
            .iter()
            .flat_map(|symmetry| phases.iter().map(|phase| image(symmetry, phase)))
            .filter(|shape| seen.insert(shape.clone()));
        let (mut meetings, mut starts, mut tries) = (FxHashSet::default(), Vec::new(), 0);
        for orbit in poses.filter_map(|shape| orbit_of(shape.cells(), &physics)) {
            let (corners, time) = approaches(&orbit, &target).ok_or(CannotCollide::TooMany)?;
            tries += corners.len() as u64;
            if tries > MOST_TRIES {
                return Err(CannotCollide::TooMany);
            }
            for corner in corners {
                control.check().map_err(Halt::from)?;
                let pair = [&Object { orbit: orbit.clone(), corner }, &target];
                let both = |generation| {
                    Vec::from_iter(pair.iter().flat_map(|it| it.cells_after(generation)))
                };
                let is_near = |&generation: &i128| {
                    let [a, b] =
                        pair.map(|it| it.envelope().moved(it.orbit.cycle.travel(generation)));
                    a.grown(REACH + 1).overlap(b).is_some()
                };
                let touches = |&generation: &i128| {
                    sorted(step(&both(generation), &physics)) != sorted(both(generation + 1))
                };
                let Some(generation) = (0..time).filter(is_near).find(touches) else { continue };
                let cells = both(generation);
                let meeting = symmetries.iter().map(|it| image(it, &cells).cells().to_vec()).min();
                if meetings.insert(meeting) {
                    let (start, _) = Shape::of(&both(generation - RUN_UP));
                    starts.push(start.cells().iter().copied().collect());
                }
            }
        }
        Ok(Self { rule, starts })
    }

    /// Reports each collision to `control`.
    pub fn outcomes(
        self,
        limit: u64,
        resources: Resources,
        control: &Control,
    ) -> Result<Outcomes, Halt> {
        let mut counter = AshCounter::new(self.rule, resources, control);
        match check_settles(self.rule, resources, control) {
            Ok(()) => {}
            Err(CannotSearch::Explodes(_)) => counter.most_work = SHORT_WORK,
            Err(CannotSearch::Halt(halt)) => return Err(halt),
        }
        let (mut outcomes, mut known) = (Outcomes::default(), FxHashMap::default());
        for (index, start) in (0..).zip(self.starts) {
            control.report(index);
            let mut tally = Tally::default();
            let world = World::new(start.clone(), Topology::Plane, self.rule);
            if if_known(counter.count(&world, limit, &mut tally, 0))?.is_none() {
                outcomes.unsettled.push(start);
                continue;
            }
            let objects = tally.commonest_first();
            let key: Vec<_> = objects.iter().map(|it| (it.apgcode.clone(), it.count)).collect();
            let place = *known.entry(key).or_insert(outcomes.settled.len());
            if place == outcomes.settled.len() {
                outcomes.settled.push(Outcome { objects, starts: Vec::new() });
            }
            outcomes.settled[place].starts.push(start);
        }
        outcomes.settled.sort_by_key(|it| {
            (it.objects.iter().map(|it| it.count).sum::<u64>(), Reverse(it.starts.len()))
        });
        Ok(outcomes)
    }
}

/// The corners that a ship may start from, and the generations in which it passes the target.
/// `None` if they are too many.
fn approaches(ship: &Orbit, target: &Object) -> Option<(Vec<Cell>, i128)> {
    let lap = i128::from(common_period([ship.cycle.period, target.orbit.cycle.period]));
    let drift = ship.cycle.travel(lap) - target.orbit.cycle.travel(lap);
    if drift == Cell::default() {
        return Some((Vec::new(), 0));
    }
    // With its corner outside this, the ship is clear of the target.
    let (own, other) = (ship.envelope, target.envelope().grown(REACH + 1));
    let near = Area::spanning(
        other.corner() - Cell::new(own.right(), own.bottom()),
        Cell::new(other.right(), other.bottom()) - own.corner(),
    );
    let corners = [
        (near.x, near.y),
        (near.right(), near.y),
        (near.x, near.bottom()),
        (near.right(), near.bottom()),
    ]
    .map(|(x, y)| Cell::new(x, y));
    let along = |cell: Cell| cell.x * drift.x + cell.y * drift.y;
    let across = |cell: Cell| cell.x * drift.y - cell.y * drift.x;
    let span = |measure: &dyn Fn(Cell) -> Coord| {
        Some(corners.map(measure).into_iter().min()?..corners.map(measure).into_iter().max()?)
    };
    let (ahead, lanes) = (span(&along)?, span(&across)?);
    let band = ahead.start - along(drift)..ahead.start;
    // The band lies within this much of where the two come near.
    let around =
        bounds(&corners).grown(near.width.max(near.height) + drift.x.abs().max(drift.y.abs()));
    if around.width * around.height > 1 << 24 {
        return None;
    }
    let cells = (around.y..around.bottom())
        .flat_map(|y| (around.x..around.right()).map(move |x| Cell::new(x, y)));
    let starts = cells
        .filter(|&cell| band.contains(&along(cell)) && lanes.contains(&across(cell)))
        .collect();
    Some((starts, ((ahead.end - band.start) / along(drift) + 1) * lap))
}
