//! Counting the objects that a pattern leaves.

use super::fate::prove::{Proof, steady_world};
use super::fate::settling::{onset, within_limit};
use super::limits::MOST_TRACED;
use super::objects::find::{COMMON_PERIOD, Found, find_objects};
use super::objects::physics::Physics;
use super::objects::tally::{Count, Tally};
use super::{Analyst, NoAnswer, Unsettled};
use crate::model::world::World;

/// The world as it settles, and what is in it. It must pass [`super::check_for_objects`].
pub fn census(
    analyst: &mut Analyst,
    start: &World,
    limit: u64,
) -> Result<(World, Vec<Count>), NoAnswer> {
    let start = &start.unmarked();
    let (steady, proof) = steady_world(analyst, start, limit)?;
    let work = analyst.work_after(start, limit);
    let found = analyst.spending(work, |it| objects_in(it, &steady, &proof))?;
    let settling = onset(analyst, std::slice::from_ref(start), &steady, &proof, limit)?;
    Ok((within_limit(settling, start, limit)?.world, Tally::of(&found).commonest_first()))
}

/// The objects of a world that `proof` shows to be steady.
pub fn objects_in(analyst: &mut Analyst, steady: &World, proof: &Proof) -> Result<Found, NoAnswer> {
    let cycle = match proof {
        Proof::Ash(ash) => return Ok(Found { objects: ash.objects.clone(), others: Vec::new() }),
        Proof::Repeats(cycle) => cycle,
    };
    let affordable = (u128::from(4 * MOST_TRACED) / steady.cells.population().max(1)) as u64;
    if affordable < COMMON_PERIOD {
        return Err(Unsettled::TooLarge(steady.generation).into());
    }
    let (physics, cells) = (Physics::of(steady), steady.cells.cells());
    let mut horizon = cycle.period.max(COMMON_PERIOD).min(affordable);
    let mut found = find_objects(analyst, &cells, &physics, horizon)?;
    // The parts of an oscillator may take several of its periods to meet.
    while !found.others.is_empty() && horizon * 2 <= affordable.min(cycle.period.saturating_mul(16))
    {
        horizon *= 2;
        found = find_objects(analyst, &cells, &physics, horizon)?;
    }
    Ok(found)
}
