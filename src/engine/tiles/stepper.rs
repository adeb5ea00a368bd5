//! Tiles as a [`Stepper`], within a limit on memory, and in whichever layout is quicker.

use super::bricks::{self, Bricks};
use super::{RIM_PRICE, Tiles, needed_for};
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

/// Laying bricks takes long, so more cells than this begin on squares.
const MOST_CELLS_FIRST_LAID: u128 = 1 << 15;

/// Squares give way to bricks once they have been stepped this often, which takes about as long as the change.
const FIRST_PATIENCE: u64 = 128;

pub struct TileStepper {
    tiles: AnyTiles,
    topology: Topology,
    resources: Resources,
    weight: u64,
    /// The most tiles that it may keep as bricks. It is zero unless the rule and the board suit them.
    most_bricked: usize,
    /// The work for each tile after which squares give way to bricks. It grows whenever those prove crowded.
    patience: u64,
    /// The tile steps that it has done in all, and those for each tile's worth of cells that it last stepped.
    total: u64,
    last_weight: u64,
}

enum AnyTiles {
    Squares(Tiles),
    Bricks(Bricks),
}

impl AnyTiles {
    /// The tiles that have been stepped, with more for those on the rim.
    fn price_so_far(&self) -> u64 {
        match self {
            Self::Squares(tiles) => tiles.work + RIM_PRICE * tiles.rim_work,
            Self::Bricks(bricks) => bricks.work,
        }
    }
}

/// Evaluates `$body` for the tiles, whichever layout they have.
macro_rules! with_tiles {
    ($any:expr, |$tiles:ident| $body:expr) => {
        match $any {
            AnyTiles::Squares($tiles) => $body,
            AnyTiles::Bricks($tiles) => $body,
        }
    };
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

impl TileStepper {
    fn change_layout_if_due(&mut self) {
        let simd = self.resources.simd;
        self.tiles = match &mut self.tiles {
            AnyTiles::Bricks(it) if it.is_crowded() || it.len() > self.most_bricked => {
                self.patience *= 4;
                AnyTiles::Squares(Tiles::new(&it.pattern(), Topology::Plane, simd))
            }
            AnyTiles::Squares(it)
                if it.len() <= self.most_bricked / 2
                    && it.work / self.patience > it.len() as u64 =>
            {
                AnyTiles::Bricks(Bricks::new(&it.pattern(), simd))
            }
            _ => return,
        };
    }

    /// Where a run that has a budget stops must not depend on the processor, so only other runs allow for a quick one.
    fn weight_in(&self, run: &Run) -> u64 {
        let is_quick =
            matches!(self.tiles, AnyTiles::Bricks(_)) && self.resources.simd.looks_up_quickly();
        if is_quick && run.budget.is_unlimited() { self.weight / 2 } else { self.weight }
    }
}

impl Stepper for TileStepper {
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
        let needed = needed_for(filled);
        if needed > most_tiles(resources) as u64 {
            return Err(resources.out_of_memory());
        }
        check_clear_of_limit(cells)?;
        let suits_bricks = topology == Topology::Plane && !rule.is_totalistic();
        let most_bricked = if suits_bricks { bricks::most_tiles_in(resources.memory) } else { 0 };
        let is_small =
            cells.population() <= MOST_CELLS_FIRST_LAID && needed < most_bricked as u64 / 4;
        let mut tiles = match is_small {
            true => AnyTiles::Bricks(Bricks::new(cells, resources.simd)),
            false => AnyTiles::Squares(Tiles::new(cells, topology, resources.simd)),
        };
        if comes_alive && let AnyTiles::Squares(tiles) = &mut tiles {
            tiles.wake_whole_board();
        }
        // The dead tiles round the cells count too.
        if with_tiles!(&tiles, |it| it.len()) > most_tiles(resources) {
            return Err(resources.out_of_memory());
        }
        Ok(Self {
            tiles,
            topology,
            resources,
            weight: weight_of(rule),
            most_bricked,
            patience: FIRST_PATIENCE,
            total: 0,
            last_weight: weight_of(rule),
        })
    }

    fn step(&mut self, run: &mut Run, work: u64) -> Result<(), Halt> {
        self.change_layout_if_due();
        let most = match &self.tiles {
            AnyTiles::Squares(_) => most_tiles(self.resources),
            AnyTiles::Bricks(_) => self.most_bricked,
        };
        if with_tiles!(&self.tiles, |it| it.len()) > most_tiles(self.resources) {
            return Err(self.resources.out_of_memory());
        }
        let is_endless = self.topology.size().is_none();
        let rules = if is_endless { rules_from(run.rule, run.generation) } else { [run.rule; 2] };
        let before = self.tiles.price_so_far();
        self.last_weight = self.weight_in(run);
        with_tiles!(&mut self.tiles, |tiles| {
            let (start, end) = (tiles.work, tiles.work + work / self.last_weight);
            run.took(
                tiles.advance(rules, run.remaining(), &|it| it.work < end && it.len() <= most),
            );
            self.total += self.last_weight * (tiles.work - start);
        });
        // A finite board is paid for in advance.
        if is_endless {
            let weight = if self.topology == Topology::Plane { 1 } else { NARROW_PRICE };
            let steps = weight * (self.tiles.price_so_far() - before);
            run.budget.deduct(steps.div_ceil(TILE_STEPS_PER_UNIT));
        }
        Ok(())
    }

    fn pattern(&mut self) -> Pattern {
        with_tiles!(&mut self.tiles, |it| it.pattern())
    }

    fn extent(&mut self) -> Extent {
        with_tiles!(&self.tiles, |it| it.extent())
    }

    fn effort(&self) -> Effort {
        with_tiles!(&self.tiles, |it| Effort {
            total: self.total,
            last_generation: self.last_weight * it.last_work,
            all_awake: self.weight * it.len() as u64,
            is_known: !it.is_waking(),
        })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{control::Control, geom::Size, rng::Seed};
    use crate::model::pattern::Soup;

    /// Whether it was on bricks, from one change of layout to the next.
    fn layouts_for(rule: &str, side: u32, memory: usize, generations: u64) -> Vec<bool> {
        let cells = Soup { size: Size::square(side), density: 0.4, seed: Seed::new(1) }.pattern();
        let (rule, control) = (rule.parse().unwrap(), Control::default());
        let resources = Resources { memory, ..Resources::default() };
        let mut stepper = TileStepper::new(&cells, Topology::Plane, rule, resources).unwrap();
        let (mut run, mut layouts) = (Run::new(rule, generations, &control), Vec::new());
        while run.remaining() > 0 {
            stepper.step(&mut run, 1 << 10).unwrap();
            layouts.push(matches!(stepper.tiles, AnyTiles::Bricks(_)));
        }
        let mut squares = Tiles::new(&cells, Topology::Plane, resources.simd);
        squares.advance([rule; 2], generations, &|_| true);
        assert_eq!(stepper.pattern(), squares.pattern());
        layouts.dedup();
        layouts
    }

    #[test]
    fn a_large_soup_begins_on_squares_and_its_ash_ends_on_bricks() {
        let layouts = layouts_for("B3/S2-i34q", 400, 1 << 30, 20_000);
        assert!(!layouts[0] && layouts[layouts.len() - 1], "{layouts:?}");
    }

    #[test]
    fn bricks_give_way_to_squares_when_they_are_crowded_or_outgrow_the_memory() {
        assert_eq!(layouts_for("B2-k/S", 30, 1 << 30, 600)[..2], [true, false]);
        assert_eq!(layouts_for("B3/S2-i34q", 100, 1 << 20, 3000), [true, false]);
    }
}
