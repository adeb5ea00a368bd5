//! Watches for the board to die, freeze or begin to repeat. It searches a little way ahead of the
//! run, now and then, so the news is usually ready when its generation comes.

use std::time::Duration;

use crate::analysis::fate::settling::{Settling, settle_after};
use crate::analysis::identify::quick_cycle;
use crate::analysis::{NoAnswer, Unsettled, default_limit};
use crate::engine::Resources;
use crate::model::world::World;
use crate::session::inquiry::Inquiry;
use crate::session::timeline::Timeline;

/// After a search, it leaves the machine to the run for this many times as long.
const REST: u32 = 6;
/// A search needs a second copy of the board, so a larger one goes unwatched.
const MOST_CELLS: u64 = 1 << 27;

pub struct SettleWatch {
    resources: Resources,
    lineage: u64,

    /// The world has not settled by this generation.
    searched_to: u64,
    search: Inquiry<(), Settling, NoAnswer>,
    rest: Duration,
}

impl SettleWatch {
    pub fn new(resources: Resources) -> Self {
        Self {
            resources,
            lineage: 0,

            searched_to: 0,
            search: Inquiry::default(),
            rest: Duration::ZERO,
        }
    }

    /// How the board settled, once it has run that far.
    pub fn settling(&self, timeline: &Timeline) -> Option<&Settling> {
        let now = timeline.world().generation;
        let last_edit = timeline.checkpoints.origin().generation;
        let has_run = self.lineage == timeline.checkpoints.lineage() && now > last_edit;
        self.search.found().filter(|settling| {
            let was_empty = settling.has_died() && settling.world.generation == last_edit;
            has_run && settling.world.generation <= now && !was_empty
        })
    }

    /// Returns whether there is anything new to see.
    pub fn tick(&mut self, elapsed: Duration, timeline: &Timeline, is_running: bool) -> bool {
        let Timeline { checkpoints, .. } = timeline;
        if self.lineage != checkpoints.lineage() {
            *self = Self { lineage: checkpoints.lineage(), ..Self::new(self.resources) };
        }
        self.rest = self.rest.saturating_sub(elapsed);
        if self.search.is_under_way() {
            return self.collect(elapsed);
        }
        let world = timeline.world();
        let age = world.generation.saturating_sub(checkpoints.origin().generation);
        let has_rested = self.rest.is_zero() || !is_running;
        let is_due = age > 0 && world.generation > self.searched_to && has_rested;
        if let Some(limit) = reach(world, age).filter(|_| is_due) {
            let run: Vec<_> = checkpoints.since_last_edit().chain([world]).cloned().collect();
            self.searched_to = world.generation + limit;
            self.search.ask_analyst((), self.resources, move |analyst| {
                let mut settling = settle_after(analyst, &run, limit)?;
                if settling.cycle.period > 1 {
                    settling.flight = quick_cycle(analyst, &settling.world, 128, true)?;
                }
                Ok(settling)
            });
        }
        false
    }

    /// Returns whether the search has just found the end.
    fn collect(&mut self, elapsed: Duration) -> bool {
        if !self.search.collect(elapsed, Duration::ZERO) {
            return false;
        }
        self.rest = self.search.age * REST;
        if let Some(Ok(_) | Err(NoAnswer::Unsettled(Unsettled::Grows | Unsettled::Chancy))) =
            self.search.answer
        {
            self.searched_to = u64::MAX;
        }
        self.search.found().is_some()
    }
}

/// How far to look ahead. It grows with the run, so that long periods are found in the end.
fn reach(world: &World, age: u64) -> Option<u64> {
    let Some(size) = world.topology.size() else { return Some((age / 2).clamp(2048, 1 << 16)) };
    let least = ((1 << 31) / size.count()).min(1 << 14);
    (size.count() <= MOST_CELLS).then(|| (age / 4).max(least).min(default_limit(world.topology)))
}
