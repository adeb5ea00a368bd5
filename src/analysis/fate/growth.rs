//! Patterns that grow without end, and among them the guns.

use super::ash::as_objects;
use crate::analysis::Analyst;
use crate::analysis::limits::MOST_TRACED;
use crate::analysis::objects::apgcode::canonical;
use crate::analysis::objects::cycle::common_period;
use crate::analysis::objects::find::{COMMON_PERIOD, find_objects};
use crate::analysis::objects::names;
use crate::analysis::objects::physics::Physics;
use crate::engine::Halt;
use crate::library::{self, Group};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::world::World;

/// A trend is believed once it has held for 2^this many generations.
const LEAST_CHECK: u32 = 30;
/// The longest period of the spaceships that a gun may fire.
const LONGEST_SHIP_PERIOD: u64 = 64;

/// A period that is too long to watch step by step is looked for in populations `SAMPLE_STRIDE` generations
/// apart. `SAMPLES` says how many populations each try uses.
const SAMPLE_STRIDE: u64 = 128;
const SAMPLES: [usize; 3] = [64, 96, 160];

/// Populations that, taken one period apart, lie on a line or a parabola.
pub struct Trend {
    /// The generations from one population to the next, and how many of those make the period.
    stride: u64,
    period: usize,
    populations: Vec<i128>,
}

impl Trend {
    /// `populations` are those of consecutive generations.
    pub fn of(populations: Vec<i128>) -> Option<Trend> {
        let fits = |&period: &usize| {
            populations
                .windows(3 * period + 1)
                .all(|run| run[3 * period] - run[0] == 3 * (run[2 * period] - run[period]))
        };
        (1..=populations.len() / 4).find(fits).map(|period| Trend {
            stride: 1,
            period,
            populations,
        })
    }

    pub fn is_level(&self) -> bool {
        self.populations.iter().zip(&self.populations[self.period..]).all(|(a, b)| a == b)
    }

    pub fn is_curved(&self) -> bool {
        let [a, b, c] = [0, 1, 2].map(|lap| self.populations[lap * self.period]);
        c - b != b - a
    }

    /// The period in generations.
    pub fn generations(&self) -> u64 {
        self.period as u64 * self.stride
    }

    fn population_after(&self, generations: u64) -> Option<i128> {
        let (laps, phase) =
            (generations / self.generations(), generations % self.generations() / self.stride);
        let [a, b, c] = [0, 1, 2].map(|lap| self.populations[phase as usize + lap * self.period]);
        let laps = i128::from(laps);
        (laps * (laps - 1) / 2).checked_mul(c - 2 * b + a)?.checked_add(a + laps * (b - a))
    }
}

/// Whether `trend` foretells the exact population, at every power of two, until long after
/// anything in `first` could have reached anything else. HashLife makes that quick.
pub fn keeps_to(analyst: &mut Analyst, first: &World, trend: &Trend) -> Result<bool, Halt> {
    let extent = first.cells.bounds().map_or(1, |area| area.width.max(area.height));
    let mut world = first.clone();
    for exponent in (trend.populations.len() as u64 * trend.stride).ilog2() + 1
        ..=(extent.ilog2() + 10).clamp(LEAST_CHECK, 62)
    {
        let (age, goal) = (world.generation - first.generation, 1 << exponent);
        world = match analyst.advanced(&world, goal - age) {
            Err(halt @ (Halt::Cancelled | Halt::OutOfWork)) => return Err(halt),
            Err(_) => return Ok(false),
            Ok(later) => later,
        };
        if trend.population_after(goal) != Some(world.cells.population() as i128) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The trend of a world that grows too fast, or has too long a period, to be watched step by step.
pub fn sampled_trend(analyst: &mut Analyst, first: &World) -> Result<Option<Trend>, Halt> {
    let (mut world, mut populations) = (first.clone(), Vec::new());
    for samples in SAMPLES {
        while populations.len() < samples {
            populations.push(world.cells.population() as i128);
            world = analyst.advanced(&world, SAMPLE_STRIDE)?;
        }
        let trend =
            Trend::of(populations.clone()).map(|trend| Trend { stride: SAMPLE_STRIDE, ..trend });
        if let Some(trend) = trend.filter(|trend| !trend.is_level()) {
            return Ok(keeps_to(analyst, first, &trend)?.then_some(trend));
        }
    }
    Ok(None)
}

/// The period after which a growing world differs only by spaceships, if there is one.
pub fn gun_period(
    analyst: &mut Analyst,
    world: &World,
    trend: &Trend,
) -> Result<Option<u64>, Halt> {
    // The population may repeat sooner than the gun does, or, as ships change size, later.
    let physics = Physics::of(world);
    if trend.stride > 1 || trend.is_curved() {
        return Ok(None);
    }
    let lap = common_period([trend.period as u64, physics.beat]);
    let halves = [1, 2, 4, 6, 8, 12, 16].map(|halves| halves * lap);
    for period in halves.into_iter().filter(|it| it % (2 * physics.beat) == 0).map(|it| it / 2) {
        let later = analyst.advanced(world, period)?;
        let (new, gone) = (later.cells.without(&world.cells), world.cells.without(&later.cells));
        if (period >= trend.period as u64 || gone.is_empty())
            && are_ships(analyst, &gone, &physics)?
            && are_ships(analyst, &new, &physics)?
        {
            return Ok(Some(period));
        }
    }
    Ok(None)
}

pub fn are_ships(analyst: &mut Analyst, cells: &Pattern, physics: &Physics) -> Result<bool, Halt> {
    let objects = as_objects(analyst, cells, physics, LONGEST_SHIP_PERIOD)?;
    Ok(objects.is_some_and(|objects| objects.iter().all(|object| object.orbit.cycle.moves())))
}

/// The library's name for a gun that has been firing for a while.
pub fn gun_name(analyst: &mut Analyst, gun: &World, period: u64) -> Result<Option<String>, Halt> {
    let is_affordable = gun.cells.population() * u128::from(period) < MOST_TRACED.into();
    for entry in library::entries().iter().filter(|entry| entry.group() == Group::Guns) {
        if entry.period() == Some(period) && is_affordable && runs_as_in_life(analyst, gun, period)?
        {
            let known = analyst.advanced(&entry.document.world, 4 * period)?;
            if gun_drawing(analyst, &known, period)? == gun_drawing(analyst, &in_life(gun), period)?
            {
                return Ok(Some(names::in_a_sentence(entry)));
            }
        }
    }
    Ok(None)
}

fn runs_as_in_life(analyst: &mut Analyst, gun: &World, period: u64) -> Result<bool, Halt> {
    if Physics::of(gun).is_life() {
        return Ok(true);
    }
    let mut world = gun.clone();
    for _ in 0..period {
        let expected = analyst.advanced(&in_life(&world), 1)?.cells;
        world = analyst.advanced(&world, 1)?;
        if world.cells != expected {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A text that identifies a gun. It is the same for every phase and orientation, however much the gun has
/// fired.
fn gun_drawing(analyst: &mut Analyst, gun: &World, period: u64) -> Result<Option<String>, Halt> {
    let (mut world, mut phases) = (gun.clone(), Vec::new());
    for _ in 0..period {
        let mut found =
            find_objects(analyst, &world.cells.cells(), &Physics::of(&world), COMMON_PERIOD)?;
        found.objects.retain(|object| !object.orbit.cycle.moves());
        let staying = found.objects.iter().flat_map(|object| object.cells_now());
        phases.push(staying.chain(found.others.concat()).collect());
        world = analyst.advanced(&world, 1)?;
    }
    Ok(canonical(&phases, &Physics::LIFE))
}

fn in_life(world: &World) -> World {
    World { rule: Rule::LIFE, ..world.clone() }
}
