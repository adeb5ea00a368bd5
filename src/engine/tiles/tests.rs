//! Tiles against the naive twin and the grid: asleep, waking, and at the rim.

use proptest::prelude::*;

use super::bricks::Bricks;
use super::*;
use crate::base::geom::{Coord, Size};
use crate::base::rng::Seed;
use crate::engine::circuit::rules_from;
use crate::model::pattern::Soup;
use crate::model::rule::Rule;
use crate::model::world::World;
use crate::testing::{
    Dice, any_cells, any_rule, any_topology, library_pattern, naive_advance, seeded, seeds,
};

fn any_board() -> impl Strategy<Value = Topology> {
    let side = || prop_oneof![1..5u32, 62..67u32, 100..200u32];
    let size = || (side(), side()).prop_map(|(width, height)| Size::new(width, height));
    (any_topology(), size()).prop_map(|(small, size)| {
        if size.width % 4 == 0 { small } else { small.edges().topology(size) }
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_path_matches_the_naive_twin_on_any_board(
        (cells, topology, rule) in (any_cells(), any_board(), any_rule()),
        legs in prop::collection::vec(0..7u64, 1..5),
    ) {
        let cells = cells.into_iter().filter_map(|cell| topology.locate(cell)).collect();
        let mut world = World::new(cells, topology, rule.with(false, 0, None, false));
        let mut paths: Vec<_> = Simd::available().map(|simd| Tiles::new(&world.cells, topology, simd)).collect();
        for leg in legs {
            world = naive_advance(&world, leg);
            for tiles in &mut paths {
                prop_assert_eq!(tiles.advance([world.rule; 2], leg, &|_| true), leg);
                let cells = tiles.pattern();
                prop_assert_eq!(&cells, &world.cells, "{:?}", tiles.simd);
                prop_assert_eq!(tiles.extent(), Extent::of(&cells));
            }
        }
    }

    #[test]
    fn bricks_match_squares_on_the_plane(
        (cells, rule) in (any_cells(), any_rule()),
        (x, y) in (0..70i128, 0..70i128),
        legs in prop::collection::vec(0..60u64, 1..5),
    ) {
        // The far block keeps the tiles in place, so that the cells come to lie across every kind of border.
        let cells = Pattern::from_iter(cells).moved(Cell::new(x, y));
        let cells = library_pattern("block").moved(Cell::new(-300, -300)).union(&cells);
        let mut squares = Tiles::new(&cells, Topology::Plane, Simd::best());
        let mut paths: Vec<_> = Simd::available().map(|simd| (simd, Bricks::new(&cells, simd))).collect();
        let mut generation = 0;
        for leg in legs {
            let rules = rules_from(rule, generation);
            generation += squares.advance(rules, leg, &|_| true);
            for (simd, bricks) in &mut paths {
                bricks.advance(rules, leg, &|_| true);
                prop_assert_eq!(bricks.pattern(), squares.pattern(), "{:?}", simd);
                prop_assert_eq!(bricks.extent(), squares.extent());
            }
        }
    }

    #[test]
    fn a_glider_wakes_what_it_hits_across_any_edge_or_seam(
        (x, y, lane) in (58..70i128, 58..70i128, -3..4i128),
        side in prop_oneof![Just(64u32), Just(66), Just(128), Just(200)],
        target in prop::sample::select(&["block", "blinker", "beehive"][..]),
        turns in 0..4usize,
    ) {
        let pair = library_pattern(target).union(&library_pattern("glider").moved(Cell::new(lane - 9, -9)));
        let pair = (0..turns).fold(pair, |cells, _| cells.turned(crate::model::pattern::Turn::Clockwise));
        let topology = Topology::Torus(Size::square(side));
        let world = World::new(topology.wrap(&pair.moved(Cell::new(x, y))), topology, Rule::LIFE);
        let mut tiles = Tiles::new(&world.cells, topology, Simd::best());
        tiles.advance([Rule::LIFE; 2], 50, &|_| true);
        prop_assert_eq!(tiles.pattern(), naive_advance(&world, 50).cells);
    }
}

/// After so many `$laps` of the glider, there must be fewer than the `$most` tiles. Bricks are swept less often.
macro_rules! assert_settles_and_is_swept {
    ($laps:literal, $most:literal, |$cells:ident| $new:expr) => {
        let (blinker, glider) = (library_pattern("blinker"), library_pattern("glider"));
        let far = |cells: &Pattern, lap: Coord| cells.moved(Cell::new(lap * -100, 63));
        let ash = (1..50).fold(Pattern::default(), |all, lap| all.union(&far(&blinker, lap)));
        let new = |$cells: &Pattern| $new;
        let mut tiles = new(&ash);
        tiles.advance([Rule::LIFE; 2], 4, &|_| true);
        assert!(!tiles.is_waking() && tiles.last_work == 0);
        assert_eq!(tiles.advance([Rule::LIFE; 2], 1 << 60, &|_| true), 1 << 60);
        assert!(tiles.pattern() == ash && tiles.work < 1000);

        let mut tiles = new(&ash.union(&glider));
        for lap in 1..=$laps {
            tiles.advance([Rule::LIFE; 2], 400, &|_| true);
            assert_eq!(tiles.pattern(), ash.union(&glider.moved(Cell::new(100 * lap, 100 * lap))));
        }
        assert!(
            tiles.len() < $most && tiles.work < 2 * 400 * $laps,
            "{} {}",
            tiles.len(),
            tiles.work
        );
    };
}

#[test]
fn what_has_settled_costs_nothing_and_what_a_glider_leaves_is_swept() {
    assert_settles_and_is_swept!(100, 400, |cells| Tiles::new(
        cells,
        Topology::Plane,
        Simd::best()
    ));
    assert_settles_and_is_swept!(200, 600, |cells| Bricks::new(cells, Simd::best()));
}

/// Gliders leave a soup in every direction, and its ash lies across every kind of border.
#[test]
fn bricks_match_squares_on_soups_through_many_sweeps() {
    for seed in seeds(6) {
        let mut dice = Dice::new(seed);
        let rules = [dice.pick(&["B3/S23", "B3/S2-i34q", "B36/S23-q"]).parse().unwrap(); 2];
        let cells = Soup { size: Size::square(200), density: 0.4, seed: Seed::new(seed) }.pattern();
        let mut squares = Tiles::new(&cells, Topology::Plane, Simd::best());
        let mut bricks = Bricks::new(&cells, Simd::best());
        let mut sweeps = 0;
        for _ in 0..60 {
            let (leg, before) = (1 + dice.below(400) as u64, bricks.len());
            squares.advance(rules, leg, &|_| true);
            bricks.advance(rules, leg, &|_| true);
            assert_eq!(bricks.pattern(), squares.pattern(), "seed {seed}");
            sweeps += u32::from(bricks.len() < before);
        }
        assert!(sweeps > 0, "seed {seed}");
    }
}
