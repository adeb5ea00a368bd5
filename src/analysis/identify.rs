//! What kind of pattern a world holds.

use super::analyst::if_known;
use super::census::objects_in;
use super::fate::growth::{gun_name, gun_period};
use super::fate::prove::{FEW_CELLS, Fate, Proof, fate_of, return_of, watch_closely};
use super::fate::puffers::{Growth, growth_of, ships_fired};
use super::fate::settling::{Settling, onset, with_known_period, within_limit};
use super::limits::{GLANCE, MOST_TRACED, USUAL_LIMIT};
use super::objects::apgcode::canonical;
use super::objects::cycle::Cycle;
use super::objects::lift::{MOST_LIFTED_CELLS, unwrapped};
use super::objects::measures::{Measures, measure};
use super::objects::names;
use super::objects::orbit::Orbit;
use super::objects::physics::Physics;
use super::objects::shape::Shape;
use super::objects::tally::{Count, Tally};
use super::{Analyst, NoAnswer, Unsettled};
use crate::base::budget::Budget;
use crate::base::geom::Area;
use crate::engine::Halt;
use crate::model::pattern::Builder;
use crate::model::topology::Topology;
use crate::model::world::World;

/// The generations for which a small pattern from any other board is watched on the plane.
const LIFTED_WATCH: u64 = 600;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A still life, an oscillator or a spaceship.
    Repeats(Cycle),
    Gun {
        period: u64,
    },
    Dies {
        generation: u64,
    },
    Settles {
        generation: u64,
        cycle: Cycle,
        scatters: bool,
        already: bool,
    },
    Grows,
    Unknown(Unsettled),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    pub kind: Kind,
    pub apgcode: Option<String>,
    pub name: Option<String>,
    pub measures: Option<Measures>,
    /// For what grows. Of a gun, it has only what that emits.
    pub growth: Growth,
    /// For what settles.
    pub leaves: Option<Vec<Count>>,
}

impl Identity {
    fn unknown(why: Unsettled) -> Self {
        Self {
            kind: Kind::Unknown(why),
            apgcode: None,
            name: None,
            measures: None,
            growth: Growth::default(),
            leaves: None,
        }
    }

    /// Its own cycle, or its engine's.
    pub fn cycle(&self) -> Option<Cycle> {
        self.kind.cycle().or(self.growth.engine)
    }
}

impl Kind {
    pub fn cycle(&self) -> Option<Cycle> {
        match *self {
            Kind::Repeats(cycle) | Kind::Settles { cycle, .. } => Some(cycle),
            Kind::Gun { period } => Some(Cycle { period, ..Cycle::STILL }),
            _ => None,
        }
    }

    pub fn generation(&self) -> Option<u64> {
        match *self {
            Kind::Dies { generation } | Kind::Settles { generation, .. } => Some(generation),
            _ => None,
        }
    }
}

/// No period or lifespan in the answer is longer than `limit`, but for the common period of
/// separate objects: that takes no running through, so only a limit below the usual bounds it.
pub fn identify(analyst: &mut Analyst, world: &World, limit: u64) -> Result<Identity, Halt> {
    let world = &world.unmarked();
    let lifted = lifted(world);
    let on_the_plane = analyst.spending(analyst.search_work / 4, |analyst| {
        identify_lifted(analyst, world, lifted.as_ref(), limit)
    });
    let answer = match if_known(on_the_plane)?.flatten() {
        Some(identity) => Ok(identity),
        None => fate_of(analyst, world, limit).and_then(|fate| {
            analyst.spending(analyst.work_after(world, limit), |analyst| {
                interpret(analyst, world, fate, limit)
            })
        }),
    };
    let mut identity = answer.or_else(|why| why.unsettled().map(Identity::unknown))?;
    if let (None, Some(lifted)) = (&identity.name, lifted) {
        identity.name =
            names::of_start(lifted.cells.cells(), &Physics::of(&lifted)).map(String::from);
    }
    Ok(identity)
}

/// How `world` comes back within `longest` generations, if a moment's work shows that it does.
/// With `lifts`, a ship on a finite board is a ship, and not part of what that board does.
pub fn quick_cycle(
    analyst: &mut Analyst,
    world: &World,
    longest: u64,
    lifts: bool,
) -> Result<Option<Cycle>, Halt> {
    let world = &world.unmarked();
    let first = lifted(world).filter(|_| lifts).unwrap_or(world.clone());
    let (mut later, mut share) = (first.clone(), GLANCE);
    for period in (1..=longest).take_while(|_| first.chance.is_certain()) {
        if share.spend(later.cells.tile_count()).is_err() {
            break;
        }
        later = analyst.advanced(&later, 1)?;
        if let Some(shift) = return_of(&first, &later) {
            let holds = analyst.advanced(world, period)?.cells == world.topology.wrap(&later.cells);
            return Ok(holds.then_some(Cycle { period, shift }));
        }
    }
    Ok(None)
}

/// What a collection knows a small pattern by: its apgcode if it repeats, and otherwise its drawing.
pub fn code_of(analyst: &mut Analyst, world: &World) -> Result<Option<String>, Halt> {
    const LONGEST_PERIOD: u64 = 400;
    let Some(alone) = lifted(&world.unmarked()).filter(|it| it.rule.is_plain()) else {
        return Ok(None);
    };
    let (cells, physics) = (alone.cells.cells(), Physics::of(&alone));
    let Some(cycle) = quick_cycle(analyst, &alone, LONGEST_PERIOD, false)? else {
        return Ok(canonical(&[cells], &physics));
    };
    let orbit = Orbit::trace(&Shape::of(&cells).0, &physics, cycle.period, &mut Budget(1 << 20));
    Ok(orbit.map(|orbit| orbit.apgcode).filter(|code| !code.starts_with("ov_")))
}

/// A glider on a torus is a glider, though the board as a whole is an oscillator. So what
/// repeats or fires on the plane is called that, if the board's edges leave one period alone.
fn identify_lifted(
    analyst: &mut Analyst,
    world: &World,
    lifted: Option<&World>,
    limit: u64,
) -> Result<Option<Identity>, NoAnswer> {
    let Some(lifted) = lifted.filter(|_| world.topology != Topology::Plane) else {
        return Ok(None);
    };
    let Ok(Some(fate)) = watch_closely(analyst, lifted, LIFTED_WATCH) else { return Ok(None) };
    let identity = interpret(analyst, lifted, fate, limit)?;
    let (Kind::Repeats(Cycle { period, .. }) | Kind::Gun { period }) = identity.kind else {
        return Ok(None);
    };
    let free = analyst.advanced(lifted, period)?.cells;
    let confined = analyst.advanced(world, period)?.cells;
    let agree =
        confined.population() == free.population() && confined == world.topology.wrap(&free);
    Ok(agree.then_some(identity))
}

fn interpret(
    analyst: &mut Analyst,
    start: &World,
    fate: Fate,
    limit: u64,
) -> Result<Identity, NoAnswer> {
    let (mut apgcode, mut name, mut leaves) = (None, None, None);
    let mut growth = Growth::default();
    // The answer stands if there is not enough work left for its details.
    let spare = analyst.search_work / 2;
    let is_ash = matches!(fate, Fate::Steady(_, Proof::Ash(_)));
    let longest_period = if is_ash && limit >= USUAL_LIMIT { u64::MAX } else { limit };
    let kind = match fate {
        Fate::Growing(world, trend) => match gun_period(analyst, &world, &trend)? {
            Some(period) => {
                let age = world.generation - start.generation;
                let firing = analyst.advanced(&world, (4 * period).saturating_sub(age))?;
                name = gun_name(analyst, &firing, period)?;
                growth.emits =
                    analyst.if_affordable(spare, |it| ships_fired(it, &firing, period))?;
                Kind::Gun { period }
            }
            None => {
                let origin = start.cells.bounds().map(Area::centre).unwrap_or_default();
                growth = analyst
                    .if_affordable(spare, |it| growth_of(it, &world, &trend, origin).map(Some))?
                    .unwrap_or_default();
                Kind::Grows
            }
        },
        Fate::Steady(steady, proof) => {
            let settling = onset(analyst, std::slice::from_ref(start), &steady, &proof, limit)?;
            let kind = kind_of(&within_limit(with_known_period(settling)?, start, limit)?, start);
            if matches!(kind, Kind::Settles { .. })
                && Physics::of(&steady).has_objects()
                && steady.cells.population() <= FEW_CELLS
            {
                let found = analyst.spending(spare, |it| objects_in(it, &steady, &proof));
                leaves = if_known(found)?.map(|found| Tally::of(&found).commonest_first());
            }
            kind
        }
    };
    if kind.cycle().is_some_and(|cycle| cycle.period > longest_period) {
        return Err(Unsettled::OutOfTime(limit).into());
    }
    if let (Kind::Repeats(cycle), Topology::Plane) = (&kind, start.topology)
        && start.rule.is_plain()
        && start.cells.population() <= u128::from(MOST_TRACED / cycle.period)
        && let Some(object) = analyst.catalogue.object(
            &start.cells.cells(),
            &Physics::of(start),
            cycle.period,
            &mut analyst.budget,
        )
    {
        (apgcode, name) = (Some(object.orbit.apgcode.clone()), object.orbit.name.map(String::from));
    }
    let measures = match kind {
        Kind::Repeats(cycle) => analyst.if_affordable(spare, |it| measure(it, start, cycle))?,
        _ => None,
    };
    Ok(Identity { kind, apgcode, name, measures, growth, leaves })
}

fn kind_of(settling: &Settling, start: &World) -> Kind {
    let (generation, cycle, scatters) =
        (settling.world.generation, settling.cycle, settling.scatters);
    let already = generation == start.generation;
    match generation {
        _ if settling.has_died() => Kind::Dies { generation },
        _ if already && !scatters => Kind::Repeats(cycle),
        _ => Kind::Settles { generation, cycle, scatters, already },
    }
}

/// A small world's cells, alone on the plane.
fn lifted(world: &World) -> Option<World> {
    let can_lift = world.cells.population() <= MOST_LIFTED_CELLS && world.chance.is_certain();
    (can_lift && !Physics::of(world).rule().has_b0()).then(|| {
        let mut cells = Builder::default();
        unwrapped(&world.cells.cells(), world.topology)
            .into_iter()
            .for_each(|cell| cells.add_run_in(world.state_at(cell), cell, 1));
        World { cells: cells.finish(), topology: Topology::Plane, ..world.clone() }
    })
}
