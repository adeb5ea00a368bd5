//! What kind of pattern a world holds.

use super::census::{Count, listed};
use super::fate::prove::{FEW_CELLS, Fate, Proof, USUAL_LIMIT, return_of};
use super::fate::puffers::Growth;
use super::fate::settling::{Settling, with_known_period, within_limit};
use super::objects::cycle::Cycle;
use super::objects::find::FINDING_BUDGET;
use super::objects::lift::{MOST_LIFTED_CELLS, unwrapped};
use super::objects::measures::Measures;
use super::objects::names;
use super::objects::physics::Physics;
use super::{Analyst, Unsettled};
use crate::base::geom::Area;
use crate::base::text::grouped;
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

    /// What else there is to say, a sentence at a time.
    pub fn details(&self) -> Vec<String> {
        let growth = self.growth.in_words().map(|words| format!("It is a {words}."));
        let ships = self.growth.emits.as_deref().map(listed);
        let emits = ships.map(|ships| format!("It sends out {ships} each period."));
        let measures = self.measures.iter().flat_map(Measures::in_words);
        let leaves = self.leaves.as_deref().map(|ash| format!("It leaves {}.", listed(ash)));
        [growth, emits, leaves].into_iter().flatten().chain(measures).collect()
    }
}

impl Kind {
    pub fn word(&self) -> &'static str {
        match self {
            Kind::Repeats(cycle) if cycle.moves() => "spaceship",
            Kind::Repeats(Cycle::STILL) => "still life",
            Kind::Repeats(_) => "oscillator",
            Kind::Gun { .. } => "gun",
            Kind::Dies { .. } => "dies",
            Kind::Settles { .. } => "settles",
            Kind::Grows => "grows",
            Kind::Unknown(_) => "unknown",
        }
    }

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

    pub fn sentence(&self) -> String {
        let cycle = self.cycle().unwrap_or(Cycle::STILL);
        let (period, generation) = (grouped(cycle.period), grouped(self.generation().unwrap_or(0)));
        let steady = match cycle.speed() {
            Some(speed) => format!("a spaceship of period {period}, speed {speed}"),
            None if cycle.period == 1 => "a still life".into(),
            None => format!("an oscillator of period {period}"),
        };
        crate::base::text::sentence(&match self {
            Kind::Repeats(_) => format!("{steady}."),
            Kind::Gun { .. } => format!("a gun of period {period}."),
            Kind::Dies { generation: 0 } => "there are no live cells.".into(),
            Kind::Dies { .. } => format!("dies out at generation {generation}."),
            Kind::Settles { scatters: false, .. } => {
                format!("settles at generation {generation} into {steady}.")
            }
            Kind::Settles { already: true, .. } => {
                format!("has settled, with period {period} and spaceships leaving.")
            }
            Kind::Settles { .. } => {
                format!(
                    "settles at generation {generation}, with period {period} and spaceships leaving."
                )
            }
            Kind::Grows => "grows without end.".into(),
            Kind::Unknown(why) => format!("unknown: {why}."),
        })
    }
}

impl Analyst {
    /// No period or lifespan in the answer is longer than `limit`, but for the common period of
    /// separate objects: that takes no running through, so only a limit below the usual bounds it.
    pub fn identify(&mut self, world: &World, limit: u64) -> Result<Identity, Halt> {
        let world = &world.unmarked();
        let lifted = lifted(world);
        let on_the_plane = self.spending(self.search_work / 4, |analyst| {
            analyst.identify_lifted(world, lifted.as_ref(), limit).map(Ok)
        })?;
        let mut identity = match on_the_plane {
            Ok(Some(identity)) => identity,
            _ => {
                let fate = self.fate_of(world, limit)?;
                let work = self.work_after(world, limit);
                self.spending(work, |analyst| analyst.interpret(world, fate, limit).map(Ok))?
                    .unwrap_or_else(Identity::unknown)
            }
        };
        if let (None, Some(lifted)) = (&identity.name, lifted) {
            identity.name =
                names::of_start(lifted.cells.cells(), &Physics::of(&lifted)).map(String::from);
        }
        Ok(identity)
    }

    /// How `world` comes back within `longest` generations, if a moment's work shows that it does.
    /// With `lifts`, a ship on a finite board is a ship, and not part of what that board does.
    pub fn cycle(
        &mut self,
        world: &World,
        longest: u64,
        lifts: bool,
    ) -> Result<Option<Cycle>, Halt> {
        /// The most tiles times generations.
        const BUDGET: u64 = 1 << 16;
        let world = &world.unmarked();
        let first = lifted(world).filter(|_| lifts).unwrap_or(world.clone());
        let (mut later, mut spent) = (first.clone(), 0);
        for period in (1..=longest).take_while(|_| first.chance.is_certain()) {
            spent += later.cells.tile_count().min(BUDGET);
            if spent >= BUDGET {
                break;
            }
            later = self.advanced(&later, 1)?;
            if let Some(shift) = return_of(&first, &later) {
                let holds =
                    self.advanced(world, period)?.cells == world.topology.wrap(&later.cells);
                return Ok(holds.then_some(Cycle { period, shift }));
            }
        }
        Ok(None)
    }

    /// A glider on a torus is a glider, though the board as a whole is an oscillator. So what
    /// repeats or fires on the plane is called that, if the board's edges leave one period alone.
    fn identify_lifted(
        &mut self,
        world: &World,
        lifted: Option<&World>,
        limit: u64,
    ) -> Result<Option<Identity>, Halt> {
        let Some(lifted) = lifted.filter(|_| world.topology != Topology::Plane) else {
            return Ok(None);
        };
        let Ok(Some(fate)) = self.watch(lifted, LIFTED_WATCH) else { return Ok(None) };
        let identity = self.interpret(lifted, fate, limit)?;
        let (Kind::Repeats(Cycle { period, .. }) | Kind::Gun { period }) = identity.kind else {
            return Ok(None);
        };
        let free = self.advanced(lifted, period)?.cells;
        let confined = self.advanced(world, period)?.cells;
        let agree =
            confined.population() == free.population() && confined == world.topology.wrap(&free);
        Ok(agree.then_some(identity))
    }

    fn interpret(&mut self, start: &World, fate: Fate, limit: u64) -> Result<Identity, Halt> {
        let (mut apgcode, mut name, mut leaves) = (None, None, None);
        let mut growth = Growth::default();
        // The answer stands if there is not enough work left for its details.
        let spare = self.search_work / 2;
        let is_ash = matches!(fate, Fate::Steady(_, Proof::Ash(_)));
        let longest_period = if is_ash && limit >= USUAL_LIMIT { u64::MAX } else { limit };
        let kind = match fate {
            Fate::Nothing(why) => Kind::Unknown(why),
            Fate::Growing(world, trend) => match self.gun_period(&world, &trend)? {
                Some(period) => {
                    let age = world.generation - start.generation;
                    let firing = self.advanced(&world, (4 * period).saturating_sub(age))?;
                    name = self.gun_name(&firing, period)?;
                    growth.emits = self
                        .spending(spare, |it| it.fired(&firing, period).map(Ok))?
                        .unwrap_or(None);
                    Kind::Gun { period }
                }
                None => {
                    let origin = start.cells.bounds().map(Area::centre).unwrap_or_default();
                    growth = self
                        .spending(spare, |it| it.growth_of(&world, &trend, origin).map(Ok))?
                        .unwrap_or_default();
                    Kind::Grows
                }
            },
            Fate::Steady(steady, proof) => {
                let settling = self.onset(std::slice::from_ref(start), &steady, &proof, limit)?;
                let kind = settling
                    .and_then(with_known_period)
                    .and_then(|settling| within_limit(settling, start, limit))
                    .map_or_else(Kind::Unknown, |settling| kind_of(&settling, start));
                if matches!(kind, Kind::Settles { .. })
                    && Physics::of(&steady).has_objects()
                    && steady.cells.population() <= FEW_CELLS
                {
                    leaves = self.counts_in(&steady, &proof, spare)?.ok();
                }
                kind
            }
        };
        if kind.cycle().is_some_and(|cycle| cycle.period > longest_period) {
            return Ok(Identity::unknown(Unsettled::OutOfTime(limit)));
        }
        if let (Kind::Repeats(cycle), Topology::Plane) = (&kind, start.topology)
            && start.rule.is_plain()
            && start.cells.population() <= u128::from(FINDING_BUDGET / cycle.period)
            && let Some(object) = self.catalogue.object(
                &start.cells.cells(),
                &Physics::of(start),
                cycle.period,
                &mut self.budget,
            )
        {
            (apgcode, name) =
                (Some(object.orbit.apgcode.clone()), object.orbit.name.map(String::from));
        }
        let measures = match kind {
            Kind::Repeats(cycle) => {
                self.spending(spare, |it| it.measure(start, cycle).map(Ok))?.unwrap_or(None)
            }
            _ => None,
        };
        Ok(Identity { kind, apgcode, name, measures, growth, leaves })
    }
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
