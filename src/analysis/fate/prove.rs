//! Runs a world until it is seen to be steady, or to grow for ever.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::ash::{Ash, as_objects, ash_of, intricate_ash};
use super::growth::{Trend, keeps_to, sampled_trend};
use crate::analysis::limits::{CLOSE_WATCH, USUAL_LIMIT};
use crate::analysis::objects::cycle::Cycle;
use crate::analysis::objects::find::COMMON_PERIOD;
use crate::analysis::objects::physics::Physics;
use crate::analysis::{Analyst, NoAnswer, Unsettled};
use crate::base::geom::Cell;
use crate::engine::{Extent, Halt};
use crate::model::pattern::{Pattern, TILE_LEVEL};
use crate::model::topology::Topology;
use crate::model::world::World;

/// On an endless board, the generations between looks at the population.
const STRIDE: u64 = 128;

/// A pattern on an endless board is followed no further once it has this many cells.
const MOST_CELLS: u128 = 1 << 21;
/// A pattern with more cells than this is followed for a shorter time, in proportion.
const USUAL_CELLS: u128 = 1 << 15;
/// The oldest world from which a trend is sampled. A pattern that grows regularly has usually begun to by
/// this age, and is still cheap to run.
const OLDEST_SAMPLED: u64 = 1 << 15;
/// Up to this many cells, a search for objects is quick.
pub const FEW_CELLS: u128 = 1 << 12;

/// The generations from one look at an endless board to the next. An old one gets fewer looks.
pub fn stride_at(age: u64) -> u64 {
    (age / 32).next_power_of_two().max(STRIDE)
}

/// Why nothing new can happen to a world.
pub enum Proof {
    Repeats(Cycle),
    Ash(Ash),
}

pub enum Fate {
    /// This world is steady. Earlier ones may have been too.
    Steady(World, Proof),
    /// This world's population follows this trend.
    Growing(World, Trend),
}

/// Looks `limit` generations ahead, and some way further to check what it finds.
pub fn fate_of(analyst: &mut Analyst, start: &World, limit: u64) -> Result<Fate, NoAnswer> {
    analyst.spending(analyst.work_for(start, limit), |analyst| match start.topology.size() {
        _ if !start.chance.is_certain() => Err(Unsettled::Chancy.into()),
        None => fate_of_endless(analyst, start, limit),
        Some(_) => fate_of_board(analyst, start, limit),
    })
}

/// [`fate_of`], for a caller to whom growth is only one more way not to settle.
pub fn steady_world(
    analyst: &mut Analyst,
    start: &World,
    limit: u64,
) -> Result<(World, Proof), NoAnswer> {
    match fate_of(analyst, start, limit)? {
        Fate::Steady(world, proof) => Ok((world, proof)),
        Fate::Growing(..) => Err(Unsettled::Grows.into()),
    }
}

/// Looks for a repeat in stretches that double in length, as in Brent's method. The last is
/// as long as the limit, and begins there.
fn fate_of_board(analyst: &mut Analyst, start: &World, limit: u64) -> Result<Fate, NoAnswer> {
    let mut world = start.clone();
    loop {
        let age = world.generation - start.generation;
        let length = if age >= limit { limit } else { age.max(64).min(limit - age) };
        if let Some(multiple) = repeat_within(analyst, &mut world, length.max(1))? {
            let cycle = Cycle { period: least_period(analyst, &world, multiple)?, ..Cycle::STILL };
            return Ok(Fate::Steady(world, Proof::Repeats(cycle)));
        }
        if age >= limit {
            return Err(Unsettled::OutOfTime(limit).into());
        }
    }
}

/// Runs `world` on by about `length` generations. If it repeats with a period of at most `length`, this
/// returns a multiple of that period.
///
/// A look at the board costs as much as many steps. So it looks after √`length` single steps
/// and as many strides of that size, between which lies every gap up to `length`.
fn repeat_within(
    analyst: &mut Analyst,
    world: &mut World,
    length: u64,
) -> Result<Option<u64>, Halt> {
    let (stride, mut seen) = (length.isqrt(), FxHashMap::default());
    for _ in 0..stride {
        *world = analyst.advanced(world, 1)?;
        seen.insert(fingerprint(world), world.generation);
    }
    for _ in 0..length.div_ceil(stride) {
        *world = analyst.advanced(world, stride)?;
        if let Some(gap) = seen.get(&fingerprint(world)).map(|then| world.generation - then)
            && analyst.advanced(world, gap)?.cells == world.cells
        {
            return Ok(Some(gap));
        }
    }
    Ok(None)
}

/// Divides out each prime factor of `period` for as long as `world` still comes back.
fn least_period(analyst: &mut Analyst, world: &World, mut period: u64) -> Result<u64, Halt> {
    let (mut unfactored, mut factor) = (period, 2);
    while unfactored > 1 {
        if !unfactored.is_multiple_of(factor) {
            factor = if factor * factor > unfactored { unfactored } else { factor + 1 };
            continue;
        }
        unfactored /= factor;
        if analyst.advanced(world, period / factor)?.cells == world.cells {
            period /= factor;
        }
    }
    Ok(period)
}

fn fate_of_endless(analyst: &mut Analyst, start: &World, limit: u64) -> Result<Fate, NoAnswer> {
    let (mut world, mut next_watch) = (start.clone(), analyst.first_watch);
    let mut populations = [u128::MAX; 3];
    // The last world that was watched while it was still small.
    let mut small = None;
    loop {
        let (age, population) = (world.generation - start.generation, world.cells.population());
        // Common ash has the same population after one stride, or with a pulsar after three.
        let is_level = [populations[0], populations[2]].contains(&population);
        let objects = match is_level && !is_bursting(analyst, &world)? {
            true => as_objects(analyst, &world.cells, &Physics::of(&world), 4 * COMMON_PERIOD)?,
            false => None,
        };
        if let Some(ash) = ash_of(analyst, objects, &world)? {
            return Ok(Fate::Steady(world, Proof::Ash(ash)));
        }
        populations = [population, populations[0], populations[1]];
        let is_too_large = population >= MOST_CELLS
            || population * u128::from(age) > USUAL_CELLS * u128::from(limit.max(USUAL_LIMIT));
        let end = match is_too_large {
            true => Some(Unsettled::TooLarge(world.generation)),
            false => (age >= limit).then_some(Unsettled::OutOfTime(limit)),
        };
        if age >= next_watch || end.is_some() {
            let longest_period = limit.clamp(4, if end.is_some() { 512 } else { 128 });
            let length = (age / 8).max(4 * longest_period);
            if let Some(fate) = watch_closely(analyst, &world, length)? {
                return Ok(fate);
            }
            if let Some(why) = end {
                return last_look(analyst, small.filter(|_| is_too_large), why);
            }
            if analyst.is_thorough && population < USUAL_CELLS && age <= OLDEST_SAMPLED {
                small = Some(world.clone());
            }
            next_watch = 2 * age;
        }
        world = analyst.advanced(&world, stride_at(age).min(limit - age))?;
    }
}

/// A pattern that has grown too large to follow may yet be growing in a regular way. This looks for a trend
/// from `small`, an earlier world of it, and fails with `why` if there is none.
fn last_look(
    analyst: &mut Analyst,
    small: Option<World>,
    why: Unsettled,
) -> Result<Fate, NoAnswer> {
    let Some(world) = small else { return Err(why.into()) };
    let trend =
        analyst.if_affordable(analyst.search_work / 4, |analyst| sampled_trend(analyst, &world))?;
    Ok(Fate::Growing(world, trend.ok_or(why)?))
}

/// Whether a large population more than doubles at once. A replicator's can look level from stride to stride,
/// and leap in between. One step shows that far sooner than a search for objects would.
fn is_bursting(analyst: &mut Analyst, world: &World) -> Result<bool, Halt> {
    let population = world.cells.population();
    Ok(population > FEW_CELLS
        && analyst.advanced(world, Physics::of(world).beat)?.cells.population() > 2 * population)
}

/// Takes up to `length` generations one at a time, which shows periods of any kind.
pub fn watch_closely(
    analyst: &mut Analyst,
    first: &World,
    length: u64,
) -> Result<Option<Fate>, Halt> {
    analyst.simulator.set(first);
    let (mut extent, mut share) = (Extent::of(&first.cells), CLOSE_WATCH);
    let mut populations = vec![extent.population as i128];
    for period in 1..=length {
        // Each level of the tree costs a step about as much as a leaf does.
        let price = extent.leaves.saturating_add(first.cells.tree().1.into());
        if share.spend(price).is_err() {
            break;
        }
        analyst.budget.spend(price)?;
        analyst.run_on(first.topology, 1)?;
        extent = analyst.simulator.extent();
        if extent.population == first.cells.population()
            && let Some(shift) = return_of(first, analyst.simulator.world())
        {
            let proof = Proof::Repeats(Cycle { period, shift });
            return Ok(Some(Fate::Steady(first.clone(), proof)));
        }
        populations.push(extent.population as i128);
    }
    let world = analyst.simulator.world().clone();
    let watched = populations.len() as u64;
    let hovers = analyst.is_thorough && hovers(&populations);
    let fate = match Trend::of(populations) {
        None => None,
        Some(trend) if trend.is_level() => {
            let objects = as_objects(analyst, &world.cells, &Physics::of(&world), watched)?;
            ash_of(analyst, objects, &world)?.map(|ash| Fate::Steady(world, Proof::Ash(ash)))
        }
        Some(trend) => {
            keeps_to(analyst, first, &trend)?.then(|| Fate::Growing(first.clone(), trend))
        }
    };
    if fate.is_some() || !hovers {
        return Ok(fate);
    }
    let ash = analyst.guessing(|analyst| intricate_ash(analyst, first, watched))?;
    Ok(ash.map(|ash| Fate::Steady(first.clone(), Proof::Ash(ash))))
}

/// Whether populations keep about one mean, as those of many oscillators do, while those of chaos
/// wander. It only tells whether a proof is worth trying.
fn hovers(populations: &[i128]) -> bool {
    let spread = |values: &[i128]| Some(values.iter().max()? - values.iter().min()?);
    let quarter = (populations.len() / 4).max(1);
    let means: Vec<i128> = populations
        .chunks_exact(quarter)
        .map(|part| part.iter().sum::<i128>() / quarter as i128)
        .collect();
    spread(&means) <= spread(populations).map(|spread| spread / 8)
}

/// How far `first` has moved, if `later` is the same again and will go on being so.
pub fn return_of(first: &World, later: &World) -> Option<Cell> {
    let is_in_step =
        || (later.generation - first.generation).is_multiple_of(Physics::of(first).beat);
    shift_between(&first.cells, &later.cells)
        .filter(|&shift| is_endless_along(shift, first.topology) && is_in_step())
}

/// The move that makes `before` into `after`, if there is one.
fn shift_between(before: &Pattern, after: &Pattern) -> Option<Cell> {
    if before.population() != after.population() {
        return None;
    }
    let (Some(old), Some(new)) = (before.bounds(), after.bounds()) else {
        return Some(Cell::default());
    };
    let shift = new.corner() - old.corner();
    (old.moved(shift) == new && before.moved(shift) == *after).then_some(shift)
}

/// Whether a pattern can go on moving by `shift` for ever. It cannot if it moves towards a strip's wall, and
/// if it moves round a tube it comes back.
fn is_endless_along(shift: Cell, topology: Topology) -> bool {
    let [width, height] = topology.sides();
    (shift.x == 0 || width.is_none()) && (shift.y == 0 || height.is_none())
}

/// A hash of a finite board's cells. Equal boards have equal hashes only if both came from the engine, which
/// always cuts the cells into tiles in the same way.
fn fingerprint(world: &World) -> u64 {
    let mut hasher = FxHasher::default();
    world.cells.visit_nodes(world.topology.area(), TILE_LEVEL, &mut |corner, leaf| {
        (corner, leaf.planes()).hash(&mut hasher)
    });
    hasher.finish()
}
