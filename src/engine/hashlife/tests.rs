//! HashLife against the naive twin and the grid, with and without room to spare.

use proptest::prelude::*;

use super::*;
use crate::base::geom::{Coord, LIMIT, Size};
use crate::base::rng::Seed;
use crate::engine::circuit::rules_from;
use crate::engine::simd::Simd;
use crate::engine::simulator::Simulator;
use crate::engine::tiles::Tiles;
use crate::model::pattern::{Soup, Turn};
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::testing::{Dice, any_cells, any_rule, library_pattern, naive_advance, seeded};

fn on_the_plane(cells: Pattern, memory: usize) -> Simulator {
    Simulator::new(
        World::new(cells, Topology::Plane, Rule::LIFE),
        Resources { memory, ..Resources::default() },
    )
}

/// An engine that holds `cells`, with no other engine to hand them to.
fn holding(cells: &Pattern, threads: usize, memory: usize) -> HashLife {
    let mut engine = HashLife::new(Resources { threads, memory, ..Resources::default() });
    engine.load(cells).unwrap();
    engine
}

/// Returns the cells after the leap, which are the naive twin's.
fn check_leap<L: Leaf>(engine: &mut HashLife<L>, world: &World, generations: u64) -> Pattern {
    engine.load(&world.cells).unwrap();
    if generations > 0 {
        engine.leap(rules_from(world.rule, 0), generations, &Control::default()).unwrap();
    }
    assert_eq!(engine.pattern(), naive_advance(world, generations).cells, "{}", world.rule);
    engine.pattern()
}

fn soup(side: u32, seed: u64) -> Pattern {
    Soup { size: Size::square(side), density: 0.4, seed: Seed::new(seed) }.pattern()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn it_matches_the_naive_twin_across_edits_rules_and_steps(
        legs in prop::collection::vec((any_cells(), any_rule(), 0..22u64), 1..4),
        memory in prop_oneof![Just(48 << 10), Just(16 << 20)],
        path in 0..4usize,
    ) {
        let simd = Simd::available().nth(path).unwrap_or(Simd::best());
        let mut world = World::new(Pattern::default(), Topology::Plane, Rule::LIFE);
        let resources = Resources { memory, simd, threads: 1 };
        let (mut of_life, mut of_any) = (HashLife::<Tile>::new(resources), HashLife::<Octets>::new(resources));
        for (added, rule, generations) in legs {
            world.cells = world.cells.union(&added.into_iter().collect());
            check_leap(&mut of_life, &World { rule: Rule::LIFE, ..world.clone() }, generations);
            world.rule = rule;
            world.cells = check_leap(&mut of_any, &world, generations);
        }
    }

    #[test]
    fn long_jumps_under_a_tiny_cap_match_the_grid(seed: u64, legs in prop::collection::vec(0..400u64, 1..4), memory in 40..200usize) {
        let board = Size::square(1400);
        let soup = soup(70, seed).centred_on(board.area().centre());
        let mut grid = Simulator::new(World::new(soup.clone(), Topology::Bounded(board), Rule::LIFE), Resources::default());
        let mut plane = on_the_plane(soup, memory << 10);
        for generations in legs {
            plane.advance(generations, &Control::default()).unwrap();
            grid.advance(generations, &Control::default()).unwrap();
            prop_assert_eq!(&plane.world().cells, &grid.world().cells);
        }
    }

    #[test]
    fn several_threads_match_one_with_or_without_room(
        seed: u64,
        leaps in prop::collection::vec(8..600u64, 1..4),
        threads in 2..6usize,
        kibibytes in prop_oneof![80..300usize, Just(16 << 10)],
    ) {
        let cells = soup(150, seed);
        let mut alone = holding(&cells, 1, 16 << 20);
        let mut team = holding(&cells, threads, kibibytes << 10);
        for generations in leaps {
            alone.leap([Rule::LIFE; 2], generations, &Control::default()).unwrap();
            team.leap([Rule::LIFE; 2], generations, &Control::default()).unwrap();
            prop_assert_eq!(team.pattern(), alone.pattern());
        }
    }
}

/// Two irregular streams that head for each other, so many lanes apart, with a block near one of them. Each is
/// about 5,000 cells long, and the one that flies north begins `ahead` of the other.
fn opposing_streams(dice: &mut Dice, lanes_apart: Coord, ahead: Coord) -> Pattern {
    let glider = World::new(library_pattern("glider"), Topology::Plane, Rule::LIFE);
    let phases = [0, 1, 2, 3].map(|phase| naive_advance(&glider, phase).cells);
    let mut stream = || {
        (0..50).fold(Pattern::default(), |all, index| {
            let along = 100 * index + dice.below(80) as Coord;
            all.union(&dice.pick(&phases).moved(Cell::new(along, along)))
        })
    };
    let (south, north) = (stream(), stream().turned(Turn::Mirror).turned(Turn::Flip));
    let corner = |cells: &Pattern| cells.bounds().unwrap().corner();
    let north =
        north.moved(corner(&south) - corner(&north) + Cell::new(ahead + lanes_apart, ahead));
    let stray = Cell::new(4500, 4470 + dice.below(60) as Coord);
    south.union(&north).union(&library_pattern("block").moved(stray))
}

#[test]
fn streams_in_layers_match_tiles_whether_they_pass_graze_or_crash() {
    let paths: Vec<_> = Simd::available().collect();
    for (seed, lanes_apart) in (0..).zip((-12..=12).chain([-64, 30, 128])) {
        let mut dice = Dice::new(seed);
        let cells = opposing_streams(&mut dice, lanes_apart, 5200);
        let cells = (0..dice.below(4)).fold(cells, |cells, _| cells.turned(Turn::Clockwise));
        let (simd, memory) = (*dice.pick(&paths), *dice.pick(&[1 << 20, 64 << 20]));
        let mut engine = HashLife::<Tile>::new(Resources { simd, memory, threads: 2 });
        let mut tiles = Tiles::new(&cells, Topology::Plane, Simd::best());
        engine.load(&cells).unwrap();
        for generations in [16, 2048, 128] {
            (engine.has_streams, engine.work_since_look) = (true, 0);
            engine.leap([Rule::LIFE; 2], generations, &Control::default()).unwrap();
            tiles.advance([Rule::LIFE; 2], generations, &|_| true);
            assert!(engine.pattern() == tiles.pattern(), "{lanes_apart} lanes apart");
        }
    }
}

#[test]
fn streams_that_pass_are_noticed_and_take_far_less_work() {
    let cells = opposing_streams(&mut Dice::new(1), 128, 900);
    let [plain, in_layers] = [0, u64::MAX].map(|work_since_look| {
        let mut engine = HashLife { work_since_look, ..holding(&cells, 1, 64 << 20) };
        engine.leap([Rule::LIFE; 2], 1 << 14, &Control::default()).unwrap();
        (engine.work_since_look, engine.pattern())
    });
    assert!(plain.1 == in_layers.1 && plain.0 > 2 * in_layers.0, "{} {}", plain.0, in_layers.0);
}

#[test]
fn a_leap_that_runs_out_of_work_loses_nothing_and_can_go_on() {
    let (cells, control) = (soup(150, 1), Control::default());
    let mut unlimited = holding(&cells, 1, 16 << 20);
    unlimited.leap([Rule::LIFE; 2], 512, &control).unwrap();
    let needed = u64::MAX - unlimited.work_left;

    let mut exact = holding(&cells, 1, 16 << 20);
    exact.work_left = needed;
    assert_eq!((exact.leap([Rule::LIFE; 2], 512, &control), exact.work_left), (Ok(()), 0));

    for threads in [1, 4] {
        let mut engine = holding(&cells, threads, 16 << 20);
        engine.work_left = needed / 2;
        assert_eq!(engine.leap([Rule::LIFE; 2], 512, &control), Err(Halt::OutOfWork));
        assert_eq!((engine.work_left, &engine.pattern()), (0, &cells));
        engine.work_left = u64::MAX;
        engine.leap([Rule::LIFE; 2], 512, &control).unwrap();
        assert_eq!(engine.pattern(), unlimited.pattern());
    }
}

#[test]
fn no_count_takes_over_twice_the_work_of_the_next_power_of_two() {
    // Copies at odd distances share little but their still lifes, which every span asks about.
    let gun = library_pattern("glider-gun");
    let cells =
        (0..40).fold(Pattern::default(), |all, it| all.union(&gun.moved(Cell::new(1001 * it, 0))));
    let work_for = |generations| {
        let mut engine = holding(&cells, 1, 64 << 20);
        engine.leap([Rule::LIFE; 2], generations, &Control::default()).unwrap();
        u64::MAX - engine.work_left
    };
    for generations in [127, 1000, 1023, 10_001, (1 << 20) - 1] {
        assert!(
            work_for(generations) <= 2 * work_for(generations.next_power_of_two()),
            "{generations}"
        );
    }
}

#[test]
fn threads_are_earned_by_work() {
    let mut engine = holding(&Pattern::default(), 8, 1 << 20);
    let threads =
        [0, 1, 3, 100].map(|shares| engine.team_after(shares * WORK_PER_THREAD, 8).threads);
    assert_eq!(threads, [1, 2, 4, 8]);
    engine.work_left = WORK_PER_THREAD;
    let team = engine.team_after(100 * WORK_PER_THREAD, 8);
    assert_eq!((team.threads, team.allowance), (1, WORK_PER_THREAD));
}

#[test]
fn a_gun_is_exact_after_a_billion_billion_generations() {
    let mut simulator = on_the_plane(library_pattern("glider-gun"), 16 << 20);
    simulator.advance(30 * 10u64.pow(17), &Control::default()).unwrap();
    assert_eq!(simulator.world().cells.population(), 36 + 5 * 10u128.pow(17));
}

/// A program on Windows has only 1 MiB for its main thread.
#[test]
fn the_deepest_recursion_fits_in_half_of_a_small_stack() {
    let leaps = || {
        let glider = library_pattern("glider");
        for has_streams in [false, true] {
            // It does not fly, so the layers are divided all the way down.
            let cells = glider.union(&library_pattern("pulsar").moved(Cell::new(-99, 0)));
            let mut engine =
                HashLife { has_streams, work_since_look: 0, ..holding(&cells, 1, 16 << 20) };
            engine.leap([Rule::LIFE; 2], LIMIT, &Control::default()).unwrap();
            assert_eq!(
                engine.pattern().bounds().unwrap().right(),
                (1 << 60) + glider.bounds().unwrap().right()
            );
        }
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(leaps).unwrap().join().unwrap();
}

#[test]
fn a_population_may_pass_64_bits() {
    // Under this rule, the population a(k) of one cell at generation 2^k - 1 is known.
    let world = World::new(
        [Cell::default()].into_iter().collect(),
        Topology::Plane,
        "B1357/S1357".parse().unwrap(),
    );
    let mut simulator = Simulator::new(world, Resources::default());
    simulator.advance((1 << 50) - 1, &Control::default()).unwrap();
    // a(k) = (5 * 4^k + (-2)^(k + 1)) / 3, which gives 1, 8, 24, 112, 416 and so on.
    assert_eq!(simulator.world().cells.population(), (5 * 4u128.pow(50) - (1 << 51)) / 3);
}

#[test]
fn limits_are_refused_and_nothing_is_lost() {
    let glider = library_pattern("glider");
    let mut simulator = on_the_plane(glider.clone(), 1 << 20);
    simulator.advance(LIMIT, &Control::default()).unwrap();
    assert_eq!(simulator.world().cells, glider.moved(Cell::new(1 << 60, 1 << 60)));
    assert_eq!(simulator.advance(1, &Control::default()), Err(Halt::GenerationLimit));

    let at_the_edge = glider.moved(Cell::new(LIMIT as i128 - 5, 0));
    let mut simulator = on_the_plane(at_the_edge.clone(), 1 << 20);
    assert_eq!(simulator.advance(64, &Control::default()), Err(Halt::CoordinateLimit));
    assert_eq!((simulator.generation(), &simulator.world().cells), (0, &at_the_edge));

    let soup = soup(500, 1);
    for memory in [10 << 10, 60 << 10] {
        let mut simulator = on_the_plane(soup.clone(), memory);
        assert!(matches!(
            simulator.advance(64, &Control::default()),
            Err(Halt::OutOfMemory { .. })
        ));
        assert_eq!((simulator.generation(), &simulator.world().cells), (0, &soup));
    }
}
