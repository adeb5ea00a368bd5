//! Every family on every board, beside the naive twin.

use crate::base::control::Control;
use crate::base::geom::{Area, Cell, Coord, LIMIT};
use crate::engine::simd::Simd;
use crate::engine::simulator::Simulator;
use crate::engine::{Halt, Resources};
use crate::model::pattern::Builder;
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::testing::{
    Dice, family_rule_from, library_pattern, naive_advance, seeds, states_from, topology_from,
};

#[test]
fn every_family_agrees_with_the_naive_twin_on_every_board_and_vector_path() {
    let mut compared = 0;
    for seed in seeds(300) {
        let mut dice = Dice::new(seed);
        let rule = family_rule_from(&mut dice);
        let topology = match dice.below(3) {
            0 => Topology::from_suffix(dice.pick::<&str>(&["", "T70,33", "P65,40"])).unwrap(),
            _ => topology_from(&mut dice),
        };
        let area = Area::new(Cell::new(-9, -7), 18, 15);
        let cells = states_from(&mut dice, area, rule.states());
        let mut world =
            World::new(topology.wrap(&cells.within(topology.clip(area).unwrap())), topology, rule);
        if world.check().is_err() {
            continue;
        }
        let simd = *dice.pick(&Simd::available().collect::<Vec<_>>());
        let mut simulator =
            Simulator::new(world.clone(), Resources { simd, ..Resources::default() });
        for generations in if rule.range() > 1 { [1, 2] } else { [1, 19] } {
            simulator.advance(generations, &Control::default()).unwrap();
            world = naive_advance(&world, generations);
            assert_eq!(*simulator.world(), world, "seed {seed}");
        }
        compared += 1;
    }
    assert!(compared > 200, "{compared}");
}

/// Such a rule runs as a plain one. The weights here are lopsided, so a map that was turned would show.
#[test]
fn a_range_of_one_with_two_states_agrees_with_the_naive_twin() {
    let rules = [
        "R1,C0,M1,S1..1,B1..1,NN",
        "R1,C0,M0,S2..3,B3..3,NM",
        "R1,C0,M0,S1..2,B0..2,NM",
        "R1,C2,S2-5,B3-4,NW120010391",
    ];
    for rule in rules {
        for suffix in ["", "T40,33", "P35,40", "K30*,21"] {
            let cells = states_from(&mut Dice::new(1), Area::new(Cell::default(), 18, 15), 2);
            let topology = Topology::from_suffix(suffix).unwrap();
            let world = World::new(cells, topology, rule.parse().unwrap());
            assert!(world.rule.plain_if_possible().is_plain());
            let mut simulator = Simulator::new(world.clone(), Resources::default());
            simulator.advance(9, &Control::default()).unwrap();
            assert_eq!(*simulator.world(), naive_advance(&world, 9), "{rule}:{suffix}");
        }
    }
}

#[test]
fn long_runs_with_leaps_sleep_and_threads_end_as_single_steps_do() {
    for seed in seeds(24) {
        let mut dice = Dice::new(seed);
        let rules = [
            "LifeHistory",
            "LifeSuper",
            "WireWorld",
            "23/3/3",
            "345/26/5",
            "R2,C3,S6-11,B9-11",
            "R9,C0,M1,S80..150,B90..130,NC",
        ];
        let rule: crate::model::rule::Rule = dice.pick(&rules).parse().unwrap();
        let topology =
            Topology::from_suffix(dice.pick::<&str>(&["", "", "T600,90", "P140,530", "T0,70"]))
                .unwrap();
        let cells = states_from(&mut dice, Area::new(Cell::new(1, 2), 40, 40), rule.states());
        let world = World::new(cells, topology, rule);
        let run = |stride: u64, threads| {
            let mut simulator =
                Simulator::new(world.clone(), Resources { threads, ..Resources::default() });
            for _ in 0..150 / stride {
                simulator.advance(stride, &Control::default()).unwrap();
                // A world that is loaded afresh has nothing asleep.
                simulator = Simulator::new(simulator.into_world(), Resources::default());
            }
            simulator.into_world()
        };
        assert_eq!(run(150, 3), run(1, 1), "seed {seed}");
    }
}

#[test]
fn a_glider_leaves_a_trail_of_any_length_in_no_time() {
    let world =
        World::new(library_pattern("glider"), Topology::Plane, "LifeHistory".parse().unwrap());
    let mut simulator = Simulator::new(world.clone(), Resources::default());
    simulator.advance(1 << 40, &Control::default()).unwrap();
    // Each period adds as much to it.
    let mut short = Simulator::new(world, Resources::default());
    let mut trail_after = |generations| {
        short.advance(generations, &Control::default()).unwrap();
        short.world().cells.state_counts()[&2]
    };
    let (first, second) = (trail_after(8), trail_after(4));
    let trail = first + (second - first) * ((1 << 38) - 2);
    assert_eq!(simulator.world().cells.state_counts(), [(1, 5), (2, trail)].into());
}

#[test]
fn a_ship_that_leaps_to_the_limit_halts_there() {
    // It flies down at the speed of light, and would pass the limit in the last leap.
    let front = Cell::new(0, Coord::from(LIMIT) - (1 << 49) - 10);
    let mut ship = Builder::default();
    ship.add_run_in(1, front, 2);
    ship.add_run_in(2, front - Cell::new(0, 1), 2);
    let world = World::new(ship.finish(), Topology::Plane, "/2/3".parse().unwrap());
    let mut simulator = Simulator::new(world.clone(), Resources::default());
    assert_eq!(simulator.advance((1 << 49) + 60, &Control::default()), Err(Halt::CoordinateLimit));
    let flown = Cell::new(0, simulator.generation().into());
    assert!(flown.y > 1 << 48 && simulator.world().cells == world.cells.moved(flown));
}

/// Each short range has a kernel with just enough digits.
#[test]
fn squares_of_each_range_are_counted_up_to_a_full_one() {
    for range in 1..=8 {
        let full = (2 * range + 1) * (2 * range + 1) - 1;
        let rule = format!("R{range},C0,M0,S{}..{full},B{}..{},NM", full - 1, full / 2, full - 2);
        let solid = crate::model::pattern::Pattern::solid(Area::new(Cell::default(), 24, 20));
        let holes = states_from(&mut Dice::new(range), Area::new(Cell::new(18, 0), 6, 20), 2);
        let world = World::new(solid.without(&holes), Topology::Plane, rule.parse().unwrap());
        let expected = naive_advance(&world, 1);
        for simd in Simd::available() {
            let mut simulator =
                Simulator::new(world.clone(), Resources { simd, ..Resources::default() });
            simulator.advance(1, &Control::default()).unwrap();
            assert_eq!(*simulator.world(), expected, "{rule}");
        }
    }
}
