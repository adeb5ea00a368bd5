//! Tiles as a [`Stepper`], within a limit on memory.

use super::{Layout, RIM_PRICE, Square, Tiles, needed_for};
use crate::engine::circuit::rules_from;
use crate::engine::stepper::{Effort, Stepper, TILE_STEPS_PER_UNIT, check_clear_of_limit};
use crate::engine::{Extent, Halt, Resources, Run};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;

/// What one tile takes, with its share of the lists that grow by doubling.
const BYTES_PER_TILE: usize = 1600;

/// On a tube or a strip nothing leaps, so a search may run on for ever, and each tile is priced higher.
const NARROW_PRICE: u64 = 8;

pub struct TileStepper<L = Square> {
    tiles: Tiles<L>,
    resources: Resources,
    weight: u64,
}

/// About how many times as long a tile takes under `rule` as under Life.
fn weight_of(rule: Rule) -> u64 {
    match rule {
        _ if rule.acts_like(&Rule::LIFE) => 1,
        _ if rule.is_totalistic() => 2,
        _ => 4,
    }
}

fn most_tiles(resources: Resources) -> usize {
    resources.memory / BYTES_PER_TILE
}

impl<L: Layout> Stepper for TileStepper<L> {
    const SHORTEST_TRIAL: u64 = 128;
    const LIKELY_GROWTH: u64 = 4;
    const HANDOVER: u64 = 32;

    fn new(
        cells: &Pattern,
        topology: Topology,
        rule: Rule,
        resources: Resources,
    ) -> Result<Self, Halt> {
        let comes_alive = rule.has_b0() && topology.size().is_some();
        let filled = if comes_alive { &Pattern::solid(topology.area()) } else { cells };
        if needed_for(filled) > most_tiles(resources) as u64 {
            return Err(resources.out_of_memory());
        }
        check_clear_of_limit(cells)?;
        let mut tiles = Tiles::new(cells, topology, resources.simd);
        if comes_alive {
            tiles.wake_whole_board();
        }
        // The dead tiles round the cells count too.
        if tiles.len() > most_tiles(resources) {
            return Err(resources.out_of_memory());
        }
        Ok(Self { tiles, resources, weight: weight_of(rule) })
    }

    fn step(&mut self, run: &mut Run, work: u64) -> Result<(), Halt> {
        let (tiles, most) = (&mut self.tiles, most_tiles(self.resources));
        if tiles.len() > most {
            return Err(self.resources.out_of_memory());
        }
        let is_endless = tiles.topology.size().is_none();
        let rules = if is_endless { rules_from(run.rule, run.generation) } else { [run.rule; 2] };
        let (before, rim_before) = (tiles.work, tiles.rim_work);
        let end = before + work / self.weight;
        let goes_on = |it: &Tiles<L>| it.work < end && it.len() <= most;
        run.took(tiles.advance(rules, run.remaining(), &goes_on));
        // A finite board is paid for in advance.
        if is_endless {
            let weight = if tiles.topology == Topology::Plane { 1 } else { NARROW_PRICE };
            let steps = weight * (tiles.work - before + RIM_PRICE * (tiles.rim_work - rim_before));
            run.budget.deduct(steps.div_ceil(TILE_STEPS_PER_UNIT));
        }
        Ok(())
    }

    fn pattern(&mut self) -> Pattern {
        self.tiles.pattern()
    }

    fn extent(&mut self) -> Extent {
        self.tiles.extent()
    }

    fn effort(&self) -> Effort {
        Effort {
            total: self.weight * self.tiles.work,
            last_generation: self.weight * self.tiles.last_work,
            all_awake: self.weight * self.tiles.len() as u64,
            is_known: !self.tiles.is_waking(),
        }
    }

    fn price_of(cells: &Pattern, rule: Rule) -> u64 {
        needed_for(cells).saturating_mul(weight_of(rule))
    }

    /// Tiles need room to grow, and do not take a pattern that is mostly copies of a few squares.
    fn suits(cells: &Pattern, resources: Resources) -> bool {
        let tiles = needed_for(cells);
        tiles <= most_tiles(resources) as u64 / 2
            && (tiles < 4096 || tiles as usize * 32 < cells.bytes_beyond(&Pattern::default()))
    }
}
