//! The generation at which a world settles, and how.

use super::prove::{Proof, steady_world};
use crate::analysis::objects::cycle::{Cycle, TOO_LONG};
use crate::analysis::{Analyst, NoAnswer, Unsettled};
use crate::engine::Halt;
use crate::model::world::World;

#[derive(Clone, Debug)]
pub struct Settling {
    /// The first world after which nothing new happens.
    pub world: World,
    /// If it scatters, this is the cycle of what stays behind.
    pub cycle: Cycle,
    /// Whether spaceships are leaving.
    pub scatters: bool,
    /// For a spaceship on a finite board, the cycle that it would have on the plane. The search here leaves
    /// it `None`, for a caller to fill in.
    pub flight: Option<Cycle>,
}

impl Settling {
    pub fn has_died(&self) -> bool {
        self.world.cells.is_empty() && self.cycle == Cycle::STILL
    }
}

/// How `start` settles, if it does within `limit` generations.
pub fn settle(analyst: &mut Analyst, start: &World, limit: u64) -> Result<Settling, NoAnswer> {
    Ok(within_limit(settle_after(analyst, std::slice::from_ref(start), limit)?, start, limit)?)
}

/// Runs on from the last world of `run` until it is steady, and then uses the earlier worlds to find the
/// generation at which it settled.
pub fn settle_after(
    analyst: &mut Analyst,
    run: &[World],
    limit: u64,
) -> Result<Settling, NoAnswer> {
    // Under a History rule, a ship's trail of marks grows for ever though nothing new happens, so the marks
    // are removed where they can be.
    let unmarked: Vec<_> = run.iter().map(World::unmarked).collect();
    let run = if unmarked.iter().any(|it| it.rule.has_marks()) { run } else { &unmarked };
    let (steady, proof) = steady_world(analyst, run.last().ok_or(Unsettled::OutOfTime(0))?, limit)?;
    Ok(with_known_period(onset(analyst, run, &steady, &proof, limit)?)?)
}

/// Finds the first generation at which `proof` holds. `run` is some of the worlds that led to `steady`, in order.
pub fn onset(
    analyst: &mut Analyst,
    run: &[World],
    steady: &World,
    proof: &Proof,
    limit: u64,
) -> Result<Settling, NoAnswer> {
    let work = analyst.work_after(steady, limit);
    analyst.spending(work, |analyst| Ok(trace_back(analyst, run, steady, proof)?))
}

fn trace_back(
    analyst: &mut Analyst,
    run: &[World],
    steady: &World,
    proof: &Proof,
) -> Result<Settling, Halt> {
    // An error can be ignored here, as the same one will stop the work that follows.
    let unsettled =
        run.partition_point(|world| !proof_holds(analyst, proof, world).unwrap_or(false));
    analyst.budget.check()?;
    let mut world = match unsettled.checked_sub(1) {
        Some(last) => {
            bisect(analyst, run[last].clone(), run.get(unsettled).unwrap_or(steady), proof)?
        }
        None => run[0].clone(),
    };
    let ash = match proof {
        Proof::Repeats(cycle) => {
            // A background that flashes is not counted as something alive.
            let is_dead = world.cells.is_empty() && world.topology.size().is_none();
            let cycle = if is_dead { Cycle::STILL } else { *cycle };
            return Ok(Settling { world, cycle, scatters: false, flight: None });
        }
        Proof::Ash(ash) => ash,
    };
    // The proof can hold at one generation and fail at a later one, where a ship passes close to something.
    // So it is checked at each near miss.
    let mut probe = world.clone();
    while let Some(generation) = ash.next_near_miss(probe.generation) {
        probe = analyst.advanced(&probe, generation - probe.generation)?;
        if !proof_holds(analyst, proof, &probe)? {
            world = bisect(analyst, probe, steady, proof)?;
            probe = world.clone();
        }
    }
    Ok(Settling { world, cycle: ash.cycle(), scatters: ash.scatters(), flight: None })
}

/// A world that `proof` holds for, just after one that it does not.
fn bisect(
    analyst: &mut Analyst,
    mut before: World,
    after: &World,
    proof: &Proof,
) -> Result<World, Halt> {
    let mut after = after.clone();
    while after.generation - before.generation > 1 {
        let half = (after.generation - before.generation).next_power_of_two() / 2;
        let middle = analyst.advanced(&before, half)?;
        if proof_holds(analyst, proof, &middle)? { after = middle } else { before = middle }
    }
    Ok(after)
}

fn proof_holds(analyst: &mut Analyst, proof: &Proof, world: &World) -> Result<bool, Halt> {
    analyst.control.check()?;
    Ok(match proof {
        Proof::Repeats(cycle) => {
            analyst.advanced(world, cycle.period)?.cells == world.cells.moved(cycle.shift)
        }
        Proof::Ash(ash) => {
            analyst.budget.spend(ash.objects.len() as u64)?;
            ash.at(world.generation) == world.cells
        }
    })
}

/// Refuses a settling whose period is too long to be told.
pub fn with_known_period(settling: Settling) -> Result<Settling, Unsettled> {
    if settling.cycle.period == TOO_LONG { Err(Unsettled::PeriodTooLong) } else { Ok(settling) }
}

/// A search sees some way past its limit. What it finds there is left out, so that the limit is exact.
pub fn within_limit(settling: Settling, start: &World, limit: u64) -> Result<Settling, Unsettled> {
    let is_within = settling.world.generation - start.generation <= limit;
    if is_within { Ok(settling) } else { Err(Unsettled::OutOfTime(limit)) }
}
