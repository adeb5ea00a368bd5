//! The generation at which a world settles, and how.

use super::prove::Proof;
use crate::analysis::objects::cycle::{Cycle, TOO_LONG};
use crate::analysis::{Analyst, Unsettled};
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
    /// On a finite board, how it would go on the plane, if it is a ship and that has been asked.
    pub flight: Option<Cycle>,
}

impl Settling {
    pub fn has_died(&self) -> bool {
        self.world.cells.is_empty() && self.cycle == Cycle::STILL
    }
}

impl Analyst {
    /// How `start` settles, if it does within `limit` generations.
    pub fn settle(
        &mut self,
        start: &World,
        limit: u64,
    ) -> Result<Result<Settling, Unsettled>, Halt> {
        let outcome = self.settle_after(std::slice::from_ref(start), limit)?;
        Ok(outcome.and_then(|settling| within_limit(settling, start, limit)))
    }

    /// Searches on from the last world of `run`, and finds the beginning among the earlier ones.
    pub fn settle_after(
        &mut self,
        run: &[World],
        limit: u64,
    ) -> Result<Result<Settling, Unsettled>, Halt> {
        // A trail of marks is nothing new, though it never stops growing.
        let unmarked: Vec<_> = run.iter().map(World::unmarked).collect();
        let run = if unmarked.iter().any(|it| it.rule.has_marks()) { run } else { &unmarked };
        let Some(latest) = run.last() else { return Ok(Err(Unsettled::OutOfTime(0))) };
        Ok(match self.fate_of(latest, limit)?.steady() {
            Ok((steady, proof)) => {
                self.onset(run, &steady, &proof, limit)?.and_then(with_known_period)
            }
            Err(why) => Err(why),
        })
    }

    /// `run` is some of the worlds that led to `steady`, in order.
    pub fn onset(
        &mut self,
        run: &[World],
        steady: &World,
        proof: &Proof,
        limit: u64,
    ) -> Result<Result<Settling, Unsettled>, Halt> {
        let work = self.work_after(steady, limit);
        self.spending(work, |analyst| analyst.trace_back(run, steady, proof).map(Ok))
    }

    fn trace_back(
        &mut self,
        run: &[World],
        steady: &World,
        proof: &Proof,
    ) -> Result<Settling, Halt> {
        // An error here comes again in what follows.
        let unsettled = run.partition_point(|world| !self.holds(proof, world).unwrap_or(false));
        self.budget.spend(0)?;
        let mut world = match unsettled.checked_sub(1) {
            Some(last) => {
                self.bisect(run[last].clone(), run.get(unsettled).unwrap_or(steady), proof)?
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
        // A ship may brush past something, and leave both as they would have been.
        let mut probe = world.clone();
        while let Some(generation) = ash.next_near_miss(probe.generation) {
            probe = self.advanced(&probe, generation - probe.generation)?;
            if !self.holds(proof, &probe)? {
                world = self.bisect(probe, steady, proof)?;
                probe = world.clone();
            }
        }
        Ok(Settling { world, cycle: ash.cycle(), scatters: ash.scatters(), flight: None })
    }

    /// A world that `proof` holds for, just after one that it does not.
    fn bisect(&mut self, mut before: World, after: &World, proof: &Proof) -> Result<World, Halt> {
        let mut after = after.clone();
        while after.generation - before.generation > 1 {
            let half = (after.generation - before.generation).next_power_of_two() / 2;
            let middle = self.advanced(&before, half)?;
            if self.holds(proof, &middle)? { after = middle } else { before = middle }
        }
        Ok(after)
    }

    fn holds(&mut self, proof: &Proof, world: &World) -> Result<bool, Halt> {
        self.control.check()?;
        Ok(match proof {
            Proof::Repeats(cycle) => {
                self.advanced(world, cycle.period)?.cells == world.cells.moved(cycle.shift)
            }
            Proof::Ash(ash) => {
                self.budget.spend(ash.objects.len() as u64)?;
                ash.at(world.generation) == world.cells
            }
        })
    }
}

/// For those who will tell the period.
pub fn with_known_period(settling: Settling) -> Result<Settling, Unsettled> {
    if settling.cycle.period == TOO_LONG { Err(Unsettled::PeriodTooLong) } else { Ok(settling) }
}

/// A search sees some way past its limit. What it finds there is left out, so that the limit is exact.
pub fn within_limit(settling: Settling, start: &World, limit: u64) -> Result<Settling, Unsettled> {
    let is_within = settling.world.generation - start.generation <= limit;
    if is_within { Ok(settling) } else { Err(Unsettled::OutOfTime(limit)) }
}
