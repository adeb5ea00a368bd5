//! The grid against the naive twin, on every vector path and however the board is cut up.

use proptest::prelude::*;

use super::*;
use crate::engine::simd::Simd;
use crate::geom::Cell;
use crate::rng::Seed;
use crate::testing::{any_rule, naive_advance, seeded};
use crate::world::{Topology, World};

fn soup_world(size: Size, wraps: bool, rule: Rule, seed: u64) -> World {
    let cells = Soup { size, density: 0.4, seed: Seed::new(seed) }.pattern();
    World::new(cells, if wraps { Topology::Torus(size) } else { Topology::Bounded(size) }, rule)
}

/// Runs `world` in the given legs, and returns the cells at the end.
fn run(world: &World, simd: Simd, plan: Plan, legs: &[u64]) -> Pattern {
    let wraps = matches!(world.topology, Topology::Torus(_));
    let resources = Resources { simd, ..Resources::default() };
    let mut grid = Grid::with_plan(world.topology.size().unwrap(), wraps, resources, plan).unwrap();
    // A pattern whose tiles do not line up with the board's.
    let offset = Cell::new(13, 7);
    let cells: Pattern = world.cells.cells().into_iter().map(|cell| cell + offset).collect();
    grid.load(&cells.moved(-offset));
    let mut generation = 0;
    for leg in legs {
        let target = generation + leg;
        grid.advance(world.rule, &mut generation, target, &Control::default()).unwrap();
        assert_eq!(generation, target);
    }
    grid.into_pattern()
}

#[test]
fn awkward_sizes_match_the_naive_twin() {
    for width in [1, 2, 3, 63, 64, 65, 100, 128, 513] {
        for height in [1, 2, 3, 11] {
            for (wraps, rule) in
                [(true, "B3/S23"), (false, "B3/S23"), (true, "B0134/S0258"), (false, "B0134/S0258")]
            {
                let size = Size::new(width, height);
                let world = soup_world(size, wraps, rule.parse().unwrap(), 1);
                let expected = naive_advance(&world, 9).cells;
                for simd in Simd::available() {
                    assert_eq!(
                        run(&world, simd, Plan::new(size, 1), &[9]),
                        expected,
                        "{size} {rule} {wraps} {simd:?}"
                    );
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_rule_and_any_plan_match_the_naive_twin(
        (width, height, wraps) in (1..140u32, 1..140u32, any::<bool>()),
        (slabs, halo, threads) in (1..5usize, 1..17usize, 1..4usize),
        legs in prop::collection::vec(0..12u64, 1..3),
        rule in any_rule(),
        seed: u64,
    ) {
        let world = soup_world(Size::new(width, height), wraps, rule, seed);
        let plan = Plan { slabs: slabs.min(height as usize / TILE_SIDE).max(1), halo, threads };
        let expected = naive_advance(&world, legs.iter().sum()).cells;
        for simd in Simd::available() {
            prop_assert_eq!(&run(&world, simd, plan, &legs), &expected, "{:?}", simd);
        }
    }
}

#[test]
fn a_glider_crosses_the_seams_of_the_longest_boards() {
    for size in [Size::new(65536, 70), Size::new(70, 65536)] {
        let topology = Topology::Torus(size);
        let glider: Pattern = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
            .map(|(x, y)| Cell::new(x - 5, y - 5))
            .into_iter()
            .collect();
        let world = World::new(topology.wrap(&glider), topology, Rule::LIFE);
        assert_eq!(
            run(&world, Simd::best(), Plan::new(size, 2), &[40]),
            glider.moved(Cell::new(10, 10))
        );
    }
}
