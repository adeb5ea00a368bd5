//! The grid against the naive twin, on every vector path and however the board is cut up.

use proptest::prelude::*;

use super::*;
use crate::base::control::Control;
use crate::base::geom::Cell;
use crate::base::rng::Seed;
use crate::engine::simd::Simd;
use crate::model::chance::Chance;
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::testing::{any_rule, naive_advance, seeded};

fn soup_world(size: Size, wraps: bool, rule: Rule, seed: u64) -> World {
    let cells = Soup { size, density: 0.4, seed: Seed::new(seed) }.pattern();
    World::new(cells, if wraps { Topology::Torus(size) } else { Topology::Bounded(size) }, rule)
}

/// Returns the generation that it reached.
fn advance(grid: &mut Grid, rule: Rule, chance: Chance, generations: Range<u64>) -> u64 {
    let control = Control::default();
    let mut run =
        Run { chance, generation: generations.start, ..Run::new(rule, generations.end, &control) };
    grid.advance(&mut run).unwrap();
    run.generation
}

/// Runs `world` in the given legs, and returns the cells at the end. With no `partition`, it is cut up as usual.
fn run(world: &World, simd: Simd, partition: Option<Partition>, legs: &[u64]) -> Pattern {
    let (size, wraps) =
        (world.topology.size().unwrap(), matches!(world.topology, Topology::Torus(_)));
    let resources = Resources { simd, threads: 2, ..Resources::default() };
    let partition = partition.unwrap_or(Partition::new(size, wraps, resources));
    let mut grid = Grid::with_partition(size, wraps, resources, partition).unwrap();
    // A pattern whose tiles do not line up with the board's.
    let offset = Cell::new(13, 7);
    let cells: Pattern = world.cells.cells().into_iter().map(|cell| cell + offset).collect();
    grid.load(&cells.moved(-offset));
    let mut generation = 0;
    for leg in legs {
        let target = generation + leg;
        generation = advance(&mut grid, world.rule, world.chance, generation..target);
        assert_eq!(generation, target);
    }
    Box::new(grid).into_pattern()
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
                        run(&world, simd, None, &[9]),
                        expected,
                        "{size} {rule} {wraps} {simd:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_torus_that_fills_its_bands_needs_no_halo() {
    for (size, rule) in [
        (Size::new(100, 32), "B3/S23"),
        (Size::new(128, 40), "B2-a/S12"),
        (Size::new(7, 256), "B36/S23"),
    ] {
        let world = soup_world(size, true, rule.parse().unwrap(), 4);
        let expected = naive_advance(&world, 19).cells;
        for simd in Simd::available() {
            assert_eq!(
                Partition::new(size, true, Resources { simd, ..Resources::default() }).halo,
                0
            );
            assert_eq!(run(&world, simd, None, &[19]), expected, "{size} {simd:?}");
        }
    }
}

/// Widths on each side of a whole number of transposes, with the last cell in various columns.
#[test]
fn wide_boards_match_the_naive_twin() {
    for width in [191, 320, 1000, 2049, 4032, 4096, 4099, 4300, 8250] {
        for wraps in [true, false] {
            let size = Size::new(width, 5);
            let world = soup_world(size, wraps, Rule::LIFE, 2);
            let expected = naive_advance(&world, 3).cells;
            for simd in Simd::available() {
                let cells = run(&world, simd, None, &[3]);
                assert_eq!(cells, expected, "{size} {wraps} {simd:?}");
            }
        }
    }
}

/// A rate of nothing, where Life has no birth, takes the plain order and must change nothing else.
#[test]
fn the_order_may_change_between_runs() {
    let (size, resources) = (Size::new(300, 70), Resources::default());
    let mut sure = Chance::default();
    sure.rates[0][8] = Some(0);
    for wraps in [true, false] {
        let world = soup_world(size, wraps, Rule::LIFE, 3);
        let partition = Partition { slabs: 2, halo: 3, threads: 1 };
        let mut grid = Grid::with_partition(size, wraps, resources, partition).unwrap();
        grid.load(&world.cells);
        let mut generation = 0;
        for chance in [sure, Chance::default(), sure] {
            let target = generation + 4;
            generation = advance(&mut grid, Rule::LIFE, chance, generation..target);
            assert_eq!(grid.slabs[0].order() == order::Order::Plain, chance == sure);
            assert_eq!(grid.pattern(), naive_advance(&world, target).cells);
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
        let partition = Partition { slabs: slabs.min(height as usize / TILE_SIDE).max(1), halo, threads };
        let expected = naive_advance(&world, legs.iter().sum()).cells;
        for simd in Simd::available() {
            prop_assert_eq!(&run(&world, simd, Some(partition), &legs), &expected, "{:?}", simd);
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
        assert_eq!(run(&world, Simd::best(), None, &[40]), glider.moved(Cell::new(10, 10)));
    }
}

/// A different rate for each of the eighteen cases.
fn rate_for(alive: bool, neighbours: u8) -> u16 {
    [1, 137, 2500, 5000, 3333, 7001, 9000, 9863, 9999]
        [usize::from(if alive { 8 - neighbours } else { neighbours })]
}

fn left_to_chance(mut world: World, seed: u64) -> World {
    world.chance.rates =
        [false, true].map(|alive| std::array::from_fn(|count| Some(rate_for(alive, count as u8))));
    world.chance.seed = Seed::new(seed);
    world
}

#[test]
fn each_rate_is_the_one_asked_for() {
    // For each case: how many cells were in it, and how many of them were alive next.
    let mut seen = [[(0.0, 0.0); 9]; 2];
    let (size, side) = (Size::square(500), 500);
    for (seed, density) in [(1, 0.1), (2, 0.5), (3, 0.9)] {
        let cells = Soup { size, density, seed: Seed::new(seed) }.pattern();
        let world = left_to_chance(World::new(cells, Topology::Bounded(size), Rule::LIFE), seed);
        let next = run(&world, Simd::best(), None, &[1]);
        for cell in (0..side * side).map(|index| Cell::new(index % side, index / side)) {
            let alive = usize::from(world.cells.is_alive(cell));
            let total = (0..9)
                .filter(|index| {
                    world.cells.is_alive(cell + Cell::new(index % 3 - 1, index / 3 - 1))
                })
                .count();
            let (cases, survivors) = &mut seen[alive][total - alive];
            *cases += 1.0;
            *survivors += f64::from(u8::from(next.is_alive(cell)));
        }
    }
    for (alive, neighbours) in
        [false, true].into_iter().flat_map(|alive| (0..=8).map(move |count| (alive, count)))
    {
        let (cases, survivors): (f64, f64) = seen[usize::from(alive)][usize::from(neighbours)];
        let rate = f64::from(rate_for(alive, neighbours)) / 1e4;
        let deviation = (cases * rate * (1.0 - rate)).sqrt();
        assert!(
            cases > 5000.0 && (survivors - cases * rate).abs() < 4.0 * deviation + 1.0,
            "{alive} {neighbours}: {survivors} of {cases}"
        );
    }
}

#[test]
fn chance_is_independent_across_cells_and_generations() {
    let size = Size::square(512);
    let mut world = World::new(Pattern::default(), Topology::Torus(size), Rule::LIFE);
    world.chance.rates = [[Some(3000); 9]; 2];
    let [first, second] = [1, 2].map(|generations| run(&world, Simd::best(), None, &[generations]));
    let shifted = [(1, 0), (0, 1), (64, 0), (64, 1), (24, 0), (0, 64)]
        .map(|(x, y)| world.topology.wrap(&first.moved(Cell::new(x, y))));
    for other in shifted.iter().chain([&second]) {
        let both = first.intersection(other).population() as f64 / size.count() as f64;
        assert!((both - 0.09).abs() < 0.003, "{both}");
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn chance_is_the_same_on_every_path_and_plan(width in 1..200u32, height in 1..200u32, wraps: bool, halo in 1..9usize, seed: u64) {
        let size = Size::new(width, height);
        let world = left_to_chance(soup_world(size, wraps, Rule::LIFE, seed), seed);
        let expected = run(&world, Simd::best(), Some(Partition { slabs: 1, halo: 1, threads: 1 }), &[12]);
        prop_assert_eq!(&run(&world, Simd::best(), None, &[12]), &expected);
        for simd in Simd::available() {
            let partition = Partition { slabs: (height as usize / TILE_SIDE).max(1), halo, threads: 2 };
            prop_assert_eq!(&run(&world, simd, Some(partition), &[5, 7]), &expected);
        }
    }
}
