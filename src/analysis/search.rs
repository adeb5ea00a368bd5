//! Runs a world until it is seen to be steady, or to grow for ever.

use super::Analyst;
use super::ash::Ash;
use super::growth::Trend;
use super::orbit::Cycle;
use super::sift::COMMON_PERIOD;
use crate::engine::Halt;
use crate::geom::Cell;
use crate::pattern::Pattern;
use crate::words::grouped;
use crate::world::{Topology, World};

/// On the plane, the generations between looks at the population.
const STRIDE: u64 = 128;

/// The most tiles times generations for one such watch: about a second.
const WATCH_BUDGET: u64 = 1 << 20;
/// A pattern on the plane is followed no further once it has this many cells.
const MOST_CELLS: u128 = 1 << 21;
/// One with more cells than this is followed for a shorter time, in proportion.
const USUAL_CELLS: u128 = 1 << 15;
const USUAL_LIMIT: u64 = 1_000_000;
/// On a finite board, the generations between comparisons. The common periods divide it.
const BOARD_STRIDE: u64 = 96;

/// How many generations to search when the user does not say. A large board gets fewer.
pub fn default_limit(topology: Topology) -> u64 {
    topology.size().map_or(u64::MAX, |size| (1 << 41) / size.count()).min(USUAL_LIMIT)
}

/// Why no end was found.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unsettled {
    #[error("the pattern never settles: it grows without end")]
    Grows,
    #[error("the pattern is not seen to settle within {} generations", grouped(*.0))]
    OutOfTime(u64),
    #[error("the pattern has too many cells to follow at generation {}", grouped(*.0))]
    TooLarge(u64),
    #[error("chance has a part in this board's future")]
    Chancy,
}

/// Why nothing new can happen to a world.
pub enum Proof {
    Repeats(Cycle),
    Ash(Ash),
}

pub enum Finding {
    /// This world is steady. Earlier ones may have been too.
    Steady(World, Proof),
    /// This world's population follows this trend.
    Growing(World, Trend),
    Nothing(Unsettled),
}

impl Analyst {
    /// Looks `limit` generations ahead, and some way further to check what it finds.
    pub(super) fn search(&mut self, start: &World, limit: u64) -> Result<Finding, Halt> {
        let finding = match start.topology {
            _ if !start.chance.is_certain() => Ok(Finding::Nothing(Unsettled::Chancy)),
            Topology::Plane => self.search_plane(start, limit),
            _ => self.search_board(start, limit),
        };
        match finding {
            Err(Halt::OutOfMemory { .. }) => {
                Ok(Finding::Nothing(Unsettled::TooLarge(self.universe.generation())))
            }
            finding => finding,
        }
    }

    /// Brent's method: each world is compared with one that is kept for twice as long each time.
    fn search_board(&mut self, start: &World, limit: u64) -> Result<Finding, Halt> {
        // Strides see a period only once they have met it, but a comparison costs many steps.
        let cells = start.topology.size().map_or(1, |size| size.count());
        let stride = if limit < ((1 << 25) / cells).clamp(BOARD_STRIDE, 16 * BOARD_STRIDE) {
            1
        } else {
            BOARD_STRIDE
        };
        let (mut kept, mut world) = (start.clone(), start.clone());
        loop {
            world = self.advanced(&world, stride)?;
            let (kept_age, gap) =
                (kept.generation - start.generation, world.generation - kept.generation);
            if world.cells == kept.cells {
                let cycle =
                    Cycle { period: self.least_period(&kept, gap)?, shift: Cell::default() };
                return Ok(Finding::Steady(kept, Proof::Repeats(cycle)));
            }
            if kept_age >= limit && gap >= limit {
                return Ok(Finding::Nothing(Unsettled::OutOfTime(limit)));
            }
            if kept_age < limit && (gap > kept_age || kept_age + gap >= limit) {
                kept = world.clone();
            }
        }
    }

    /// Divides out each prime factor of `period` for as long as `world` still comes back.
    fn least_period(&mut self, world: &World, mut period: u64) -> Result<u64, Halt> {
        let (mut unfactored, mut factor) = (period, 2);
        while unfactored > 1 {
            if !unfactored.is_multiple_of(factor) {
                factor = if factor * factor > unfactored { unfactored } else { factor + 1 };
                continue;
            }
            unfactored /= factor;
            if self.advanced(world, period / factor)?.cells == world.cells {
                period /= factor;
            }
        }
        Ok(period)
    }

    fn search_plane(&mut self, start: &World, limit: u64) -> Result<Finding, Halt> {
        let (mut world, mut next_watch) = (start.clone(), self.first_watch);
        let mut populations = [u128::MAX; 3];
        loop {
            let (age, population) = (world.generation - start.generation, world.cells.population());
            // Common ash has the same population after one stride, or with a pulsar after three.
            if [populations[0], populations[2]].contains(&population)
                && let Some(ash) = self.ash(&world, 4 * COMMON_PERIOD)?
            {
                return Ok(Finding::Steady(world, Proof::Ash(ash)));
            }
            populations = [population, populations[0], populations[1]];
            let is_too_large = population >= MOST_CELLS
                || population * u128::from(age) > USUAL_CELLS * u128::from(limit.max(USUAL_LIMIT));
            let end = match is_too_large {
                true => Some(Unsettled::TooLarge(world.generation)),
                false => (age >= limit).then_some(Unsettled::OutOfTime(limit)),
            };
            if age >= next_watch || end.is_some() {
                let length = (age / 8).max(limit.clamp(4, 128) * 4);
                if let Some(finding) = self.watch(&world, length)?.or(end.map(Finding::Nothing)) {
                    return Ok(finding);
                }
                next_watch = 2 * age;
            }
            let stride = (age / 32).next_power_of_two().max(STRIDE);
            world = self.advanced(&world, stride.min(limit - age))?;
        }
    }

    /// Takes up to `length` generations one at a time, which shows periods of any kind.
    pub(super) fn watch(&mut self, first: &World, length: u64) -> Result<Option<Finding>, Halt> {
        let (mut world, mut populations) = (first.clone(), vec![first.cells.population() as i128]);
        let mut spent = 0u64;
        for period in 1..=length {
            // Even the smallest step costs as much as a few tiles.
            spent = spent.saturating_add(world.cells.tile_count().max(16));
            if spent > WATCH_BUDGET {
                break;
            }
            world = self.advanced(&world, 1)?;
            if let Some(shift) = shift_between(&first.cells, &world.cells) {
                let proof = Proof::Repeats(Cycle { period, shift });
                return Ok(Some(Finding::Steady(first.clone(), proof)));
            }
            populations.push(world.cells.population() as i128);
        }
        let watched = populations.len() as u64;
        Ok(match Trend::of(populations) {
            None => None,
            Some(trend) if trend.is_level() => {
                self.ash(&world, watched)?.map(|ash| Finding::Steady(world, Proof::Ash(ash)))
            }
            Some(trend) => {
                self.keeps_to(first, &trend)?.then(|| Finding::Growing(first.clone(), trend))
            }
        })
    }
}

/// The move that makes `before` into `after`, if there is one.
fn shift_between(before: &Pattern, after: &Pattern) -> Option<Cell> {
    let corner = |cells: &Pattern| cells.bounds().map(|area| area.corner()).unwrap_or_default();
    (before.population() == after.population())
        .then(|| corner(after) - corner(before))
        .filter(|&shift| before.moved(shift) == *after)
}
