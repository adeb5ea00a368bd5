//! Watches for the board to die, freeze or begin to repeat. It searches a little way ahead of the
//! run, now and then, so the news is usually ready when its generation comes.

use std::time::Duration;

use super::Session;
use super::errand::Errand;
use crate::analysis::settling::Settling;
use crate::analysis::{Unsettled, default_limit};
use crate::world::World;

/// After a search, it leaves the machine to the run for this many times as long.
const REST: u32 = 6;
/// A search needs a second copy of the board, so a larger one goes unwatched.
const MOST_CELLS: u64 = 1 << 27;

#[derive(Default)]
pub struct Lookout {
    lineage: u64,
    found: Option<Settling>,
    /// The world has not settled by this generation.
    searched_to: u64,
    search: Option<Errand<Result<Settling, Unsettled>>>,
    rest: Duration,
}

impl Session {
    /// How the board settled, once it has run that far.
    pub fn settling(&self) -> Option<&Settling> {
        let (now, last_edit) = (self.world().generation, self.checkpoints.origin().generation);
        let has_run = self.lookout.lineage == self.checkpoints.lineage() && now > last_edit;
        let was_empty =
            |settling: &Settling| settling.has_died() && settling.world.generation == last_edit;
        self.lookout
            .found
            .as_ref()
            .filter(|settling| has_run && settling.world.generation <= now && !was_empty(settling))
    }

    /// Returns whether there is anything new to see.
    pub(super) fn keep_lookout(&mut self, elapsed: Duration) -> bool {
        let (lookout, world, lineage) =
            (&mut self.lookout, &self.scene.world, self.checkpoints.lineage());
        if lookout.lineage != lineage {
            *lookout = Lookout { lineage, ..Lookout::default() };
        }
        lookout.rest = lookout.rest.saturating_sub(elapsed);
        if let Some(search) = &mut lookout.search {
            search.age += elapsed;
            let Some(outcome) = search.answer(Duration::ZERO) else { return false };
            (lookout.rest, lookout.search) = (search.age * REST, None);
            match outcome {
                Ok(Ok(settling)) => {
                    (lookout.found, lookout.searched_to) = (Some(settling), u64::MAX)
                }
                Ok(Err(Unsettled::Grows | Unsettled::Chancy)) => lookout.searched_to = u64::MAX,
                _ => {}
            }
            return lookout.found.is_some();
        }
        let age = world.generation.saturating_sub(self.checkpoints.origin().generation);
        let is_due = age > 0
            && world.generation > lookout.searched_to
            && (lookout.rest.is_zero() || !self.settings.running);
        if let Some(limit) = reach(world, age).filter(|_| is_due) {
            let run: Vec<_> = self.checkpoints.since_last_edit().chain([world]).cloned().collect();
            lookout.searched_to = world.generation + limit;
            lookout.search = Some(Errand::start(self.settings.resources, move |analyst| {
                analyst.settle_after(&run, limit)
            }));
        }
        false
    }
}

/// How far to look ahead. It grows with the run, so that long periods are found in the end.
fn reach(world: &World, age: u64) -> Option<u64> {
    let Some(size) = world.topology.size() else { return Some((age / 2).clamp(2048, 1 << 16)) };
    let least = ((1 << 31) / size.count()).min(1 << 14);
    (size.count() <= MOST_CELLS).then(|| (age / 4).max(least).min(default_limit(world.topology)))
}
