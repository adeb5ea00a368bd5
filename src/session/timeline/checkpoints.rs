//! What Back works from. A run leaves checkpoints, close together near the present and ever
//! further apart behind it. Any earlier generation is then replayed from the one before it.

use std::rc::Rc;

use crate::base::threads;
use crate::model::world::World;

const BUDGET_BYTES: usize = 256 << 20;
const MOST_CHECKPOINTS: usize = 400;
/// Freeing a larger board on the window's thread would cost it a frame.
const SLOW_TO_FREE_BYTES: usize = 8 << 20;

struct Checkpoint {
    world: World,
    bytes: usize,
    /// A *lineage* is the worlds that follow from one edit by stepping alone. Each edit begins a new one, and
    /// a replay cannot cross from one to the next.
    lineage: u64,
}

/// The first world of each lineage, which is all that Back needs to replay a whole past.
pub struct Origins(Vec<Rc<Checkpoint>>);

pub struct Checkpoints {
    /// By generation, and never empty.
    list: Vec<Rc<Checkpoint>>,
    lineages: u64,
    budget: usize,
}

impl Checkpoints {
    pub fn new(world: &World) -> Self {
        Self {
            list: vec![Checkpoint { world: world.clone(), bytes: 0, lineage: 0 }.into()],
            lineages: 0,
            budget: BUDGET_BYTES,
        }
    }

    pub fn share_memory(&mut self, among: usize, now: u64) {
        self.budget = BUDGET_BYTES / among;
        self.thin(now);
    }

    pub fn lineage(&self) -> u64 {
        self.list.last().map_or(0, |last| last.lineage)
    }

    /// Where the present lineage begins in the list.
    fn lineage_start(&self) -> usize {
        self.list
            .iter()
            .rposition(|point| point.lineage != self.lineage())
            .map_or(0, |other| other + 1)
    }

    /// The worlds of the present lineage, in order.
    pub fn since_last_edit(&self) -> impl Iterator<Item = &World> {
        self.list[self.lineage_start()..].iter().map(|point| &point.world)
    }

    /// The first world of the present lineage: as the last edit left it, or as it was opened.
    pub fn origin(&self) -> &World {
        &self.list[self.lineage_start()].world
    }

    /// The earliest generation that can be gone back to.
    pub fn earliest(&self) -> u64 {
        self.list[0].world.generation
    }

    fn latest_by(&self, generation: u64) -> &Checkpoint {
        let after = self.list.partition_point(|point| point.world.generation <= generation);
        &self.list[after.saturating_sub(1)]
    }

    /// The world to replay `generation` from.
    pub fn before(&self, generation: u64) -> &World {
        &self.latest_by(generation).world
    }

    /// About how many bytes the cells of that generation take.
    pub fn weight_at(&self, generation: u64) -> usize {
        self.latest_by(generation).bytes
    }

    /// Notes a world that was stepped to from the checkpoint before it, and weighs `bytes`.
    pub fn pass(&mut self, world: &World, bytes: usize) {
        let place = self.list.partition_point(|point| point.world.generation < world.generation);
        let is_known =
            self.list.get(place).is_some_and(|point| point.world.generation == world.generation);
        if let (Some(earlier), false) = (place.checked_sub(1), is_known) {
            let lineage = self.list[earlier].lineage;
            self.list.insert(place, Checkpoint { world: world.clone(), bytes, lineage }.into());
            self.thin(world.generation);
        }
    }

    /// Forgets all that came after `generation`.
    pub fn rewind(&mut self, generation: u64) {
        let after = self.list.partition_point(|point| point.world.generation <= generation);
        self.list.truncate(after.max(1));
    }

    /// Begins a new lineage with an edited world, which takes `gained` more bytes than the one it replaces.
    /// The checkpoints of earlier generations stay as they were.
    pub fn branch(&mut self, world: &World, gained: usize) {
        self.lineages += 1;
        let replaced = self.list.pop_if(|last| last.world.generation == world.generation);
        self.list.retain(|point| point.world.generation < world.generation);
        let bytes = replaced.map_or(0, |point| point.bytes) + gained;
        self.list.push(Checkpoint { world: world.clone(), bytes, lineage: self.lineages }.into());
        self.thin(world.generation);
    }

    /// Notes a world that has no past.
    pub fn restart(&mut self, world: &World, bytes: usize) {
        self.list.clear();
        self.branch(world, bytes);
    }

    pub fn origins(&self) -> Origins {
        let lineages = self.list.chunk_by(|a, b| a.lineage == b.lineage);
        Origins(lineages.map(|points| points[0].clone()).collect())
    }

    /// Switches to the past that an undo or a redo has restored, up to `generation`. Checkpoints that the two
    /// pasts have in common are kept.
    pub fn return_to(&mut self, Origins(origins): Origins, generation: u64) {
        let old = std::mem::take(&mut self.list);
        for (index, origin) in origins.iter().enumerate() {
            let end = origins.get(index + 1).map_or(generation + 1, |next| next.world.generation);
            let later = origin.world.generation + 1..end;
            let shared = old.iter().filter(|point| {
                point.lineage == origin.lineage && later.contains(&point.world.generation)
            });
            self.list.extend([origin].into_iter().chain(shared).cloned());
        }
    }

    /// Drops checkpoints until the rest are within the limits. The first to go is the one whose loss leaves
    /// the smallest gap in proportion to its age.
    fn thin(&mut self, now: u64) {
        let weight = |list: &[Rc<Checkpoint>]| list.iter().map(|point| point.bytes).sum::<usize>();
        while self.list.len() > MOST_CHECKPOINTS || weight(&self.list[1..]) > self.budget {
            let at =
                |index: usize| self.list.get(index).map_or(now, |point| point.world.generation);
            let harm = |&index: &usize| {
                let gap = at(index + 1).abs_diff(at(index - 1));
                (u128::from(gap) << 32) / u128::from(now.abs_diff(at(index)).max(1))
            };
            let replayable = (1..self.list.len())
                .filter(|&index| self.list[index - 1].lineage == self.list[index].lineage);
            // With nothing but edits left, the earliest generations go.
            let dropped = self.list.remove(replayable.min_by_key(harm).unwrap_or(0));
            if dropped.bytes > SLOW_TO_FREE_BYTES {
                let cells = dropped.world.cells.clone();
                drop(dropped);
                threads::spawn(move || drop(cells)).ok();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::pattern::Pattern;
    use crate::model::rule::Rule;
    use crate::model::topology::Topology;

    fn at(generation: u64) -> World {
        World { generation, ..World::new(Pattern::default(), Topology::Plane, Rule::LIFE) }
    }

    #[test]
    fn a_long_run_stays_in_budget_and_keeps_its_start_and_its_edits() {
        let mut checkpoints = Checkpoints { budget: 40_000, ..Checkpoints::new(&at(0)) };
        for generation in 1..=100_000 {
            checkpoints.pass(&at(generation), 1000);
            if generation == 777 {
                checkpoints.branch(&at(generation), 0);
            }
            assert!(checkpoints.list.len() <= 41);
        }
        assert_eq!((checkpoints.earliest(), checkpoints.before(777).generation), (0, 777));
        for ago in [1, 10, 1000, 30_000] {
            let replayed = 100_000 - ago - checkpoints.before(100_000 - ago).generation;
            assert!(replayed <= 2 * ago, "{ago} ago takes {replayed}");
        }
    }
}
