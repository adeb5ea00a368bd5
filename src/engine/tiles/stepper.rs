//! Tiles as a [`Stepper`], within a limit on memory, and in whichever layout is quicker.

use super::strips::Strips;
use super::{Layout, RIM_PRICE, Tiles, needed_for};
use crate::engine::circuit::{AnyBlocks, rules_from};
use crate::engine::stepper::{Effort, Stepper, TILE_STEPS_PER_UNIT, check_clear_of_limit};
use crate::engine::{Extent, Halt, Resources, Run};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;

/// What one tile takes, with its share of the lists that grow by doubling.
const BYTES_PER_TILE: usize = 1600;

/// On a tube or a strip nothing leaps, so a search may run on for ever, and each tile is priced higher.
const NARROW_PRICE: u64 = 8;

/// Where strips were crowded, they are tried again once there has been this much work for each tile.
const WORK_BETWEEN_TRIALS: u64 = 1024;

pub struct TileStepper {
    tiles: AnyTiles,
    resources: Resources,
    weight: u64,
    suits_strips: bool,
    /// The work that was done before the last change of layout.
    earlier_work: u64,
}

enum AnyTiles {
    Squares(Tiles),
    Strips(Tiles<Strips>),
}

/// Evaluates `$body` for the tiles, whichever layout they have.
macro_rules! with_tiles {
    ($any:expr, |$tiles:ident| $body:expr) => {
        match $any {
            AnyTiles::Squares($tiles) => $body,
            AnyTiles::Strips($tiles) => $body,
        }
    };
}

/// About how many times as long a tile takes under `rule` as under Life.
fn weight_of(rule: Rule) -> u64 {
    match rule {
        _ if rule.acts_like(&Rule::LIFE) => 1,
        _ if rule.is_totalistic() => 2,
        // Finding the cells takes as long under any circuit, and the rest grows with its length.
        _ => 3 + AnyBlocks::of(rule).length() as u64 / 16,
    }
}

fn most_tiles(resources: Resources) -> usize {
    resources.memory / BYTES_PER_TILE
}

impl TileStepper {
    fn change_layout_if_due(&mut self) {
        let (simd, work) = (self.resources.simd, with_tiles!(&self.tiles, |it| it.work));
        self.tiles = match &mut self.tiles {
            AnyTiles::Strips(it) if it.is_crowded() => {
                AnyTiles::Squares(Tiles::new(&it.pattern(), Topology::Plane, simd))
            }
            AnyTiles::Squares(it)
                if self.suits_strips && work / WORK_BETWEEN_TRIALS > it.len() as u64 =>
            {
                AnyTiles::Strips(Tiles::new(&it.pattern(), Topology::Plane, simd))
            }
            _ => return,
        };
        self.earlier_work += work;
    }
}

/// Steps until it has done about `work` more, or has more than the `most` tiles.
fn step_for<L: Layout>(tiles: &mut Tiles<L>, run: &mut Run, work: u64, most: usize) {
    let is_endless = tiles.topology.size().is_none();
    let rules = if is_endless { rules_from(run.rule, run.generation) } else { [run.rule; 2] };
    let (before, rim_before) = (tiles.work, tiles.rim_work);
    let goes_on = |it: &Tiles<L>| it.work < before + work && it.len() <= most;
    run.took(tiles.advance(rules, run.remaining(), &goes_on));
    // A finite board is paid for in advance.
    if is_endless {
        let weight = if tiles.topology == Topology::Plane { 1 } else { NARROW_PRICE };
        let steps = weight * (tiles.work - before + RIM_PRICE * (tiles.rim_work - rim_before));
        run.budget.deduct(steps.div_ceil(TILE_STEPS_PER_UNIT));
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
        if needed_for(filled) > most_tiles(resources) as u64 {
            return Err(resources.out_of_memory());
        }
        check_clear_of_limit(cells)?;
        let suits_strips = topology == Topology::Plane && !rule.is_totalistic();
        let mut tiles = match suits_strips {
            true => AnyTiles::Strips(Tiles::new(cells, topology, resources.simd)),
            false => AnyTiles::Squares(Tiles::new(cells, topology, resources.simd)),
        };
        if comes_alive {
            with_tiles!(&mut tiles, |it| it.wake_whole_board());
        }
        // The dead tiles round the cells count too.
        if with_tiles!(&tiles, |it| it.len()) > most_tiles(resources) {
            return Err(resources.out_of_memory());
        }
        Ok(Self { tiles, resources, weight: weight_of(rule), suits_strips, earlier_work: 0 })
    }

    fn step(&mut self, run: &mut Run, work: u64) -> Result<(), Halt> {
        let most = most_tiles(self.resources);
        if with_tiles!(&self.tiles, |it| it.len()) > most {
            return Err(self.resources.out_of_memory());
        }
        self.change_layout_if_due();
        with_tiles!(&mut self.tiles, |it| step_for(it, run, work / self.weight, most));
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
            total: self.weight * (self.earlier_work + it.work),
            last_generation: self.weight * it.last_work,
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
#[test]
fn a_soup_goes_to_squares_and_its_ash_back_to_strips() {
    use crate::base::{control::Control, geom::Size, rng::Seed};
    use crate::model::pattern::Soup;

    let cells = Soup { size: Size::square(300), density: 0.4, seed: Seed::new(1) }.pattern();
    let (rule, resources, control) =
        ("B3/S2-i34q".parse().unwrap(), Resources::default(), Control::default());
    let mut stepper = TileStepper::new(&cells, Topology::Plane, rule, resources).unwrap();
    let (mut run, mut layouts) = (Run::new(rule, 20_000, &control), Vec::new());
    while run.remaining() > 0 {
        stepper.step(&mut run, 1 << 10).unwrap();
        layouts.push(matches!(stepper.tiles, AnyTiles::Strips(_)));
    }
    layouts.dedup();
    assert_eq!(layouts[..3], [true, false, true]);
    let mut squares = <Tiles>::new(&cells, Topology::Plane, resources.simd);
    squares.advance([rule; 2], 20_000, &|_| true);
    assert_eq!(stepper.pattern(), squares.pattern());
}
