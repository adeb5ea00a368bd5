//! Every engine is driven directly, under every family of rules and on every kind of board that it
//! takes, for long enough that those which change hands do so.

use std::collections::BTreeMap;

use super::board::Board;
use super::circuit::rules_from;
use super::hashlife::{HashLife, Leaf, Octets};
use super::plane::{Plane, can_wall_in};
use super::quads::Patch;
use super::simulator::Simulator;
use super::states::Blocks;
use super::stepper::StepperAlone;
use super::tiles::stepper::TileStepper;
use super::{Engine, Resources, Run};
use crate::base::control::Control;
use crate::base::geom::{Area, Cell};
use crate::model::pattern::{Pattern, Tile};
use crate::model::rule::{Family, Rule};
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::testing::{
    Dice, family_rule_from, naive_advance, rule_from, seeds, states_from, topology_from,
};

fn stepped(mut engine: impl Engine, world: &World, generations: u64) -> Pattern {
    engine.load(&world.cells);
    engine.advance(&mut Run::new(world.rule, generations, &Control::default())).unwrap();
    engine.pattern()
}

fn leapt<L: Leaf>(world: &World, generations: u64) -> Pattern {
    let mut engine = HashLife::<L>::new(Resources::default());
    engine.load(&world.cells).unwrap();
    engine.leap(rules_from(world.rule, 0), generations, &Control::default()).unwrap();
    engine.pattern()
}

/// What each engine that can run `world` makes of it.
fn results(world: &World, generations: u64) -> Vec<(&'static str, Pattern)> {
    let (rule, topology, resources) = (world.rule, world.topology, Resources::default());
    let mut results = Vec::new();
    let can_leap = topology == Topology::Plane && rule.range() == 1;
    if rule.is_plain() {
        results.push((
            "tiles",
            stepped(StepperAlone::<TileStepper>::new(topology, resources), world, generations),
        ));
    }
    results.push((
        "blocks",
        stepped(StepperAlone::<Blocks>::new(topology, resources), world, generations),
    ));
    if can_leap && rule == Rule::LIFE {
        results.push(("HashLife", leapt::<Tile>(world, generations)));
        results.push((
            "plane",
            stepped(Plane::<TileStepper, Tile>::new(resources), world, generations),
        ));
    }
    if can_leap && rule.is_plain() {
        results.push(("HashLife, small leaves", leapt::<Octets>(world, generations)));
        results.push((
            "plane, small leaves",
            stepped(Plane::<TileStepper, Octets>::new(resources), world, generations),
        ));
    }
    if can_leap {
        results.push(("HashLife of states", leapt::<Patch>(world, generations)));
        results.push((
            "plane of states",
            stepped(Plane::<Blocks, Patch>::new(resources), world, generations),
        ));
    }
    if can_wall_in(topology, &rule) {
        let engine = Plane::<Blocks, Patch>::walled_in(topology, resources);
        results.push(("plane with a wall", stepped(engine, world, generations)));
    }
    let suits_grid = rule.is_plain()
        || (matches!(rule.family(), Family::Generations(_)) && rule.is_totalistic());
    if let Some(size) = topology.size().filter(|_| topology.is_plain_board() && suits_grid) {
        results.push((
            "grid",
            stepped(Board::new(topology, size, &rule, resources), world, generations),
        ));
    }
    results
}

#[test]
fn every_engine_agrees_on_every_family_and_board() {
    let mut runs = BTreeMap::<_, u32>::new();
    for (index, seed) in seeds(176).enumerate() {
        let mut dice = Dice::new(seed);
        let rule = match dice.below(4) {
            _ if index >= 160 => Rule::LIFE,
            0 => rule_from(&mut dice),
            _ => family_rule_from(&mut dice),
        };
        let topology = if dice.below(2) == 0 { Topology::Plane } else { topology_from(&mut dice) };
        let cells = states_from(&mut dice, Area::new(Cell::default(), 7, 6), rule.states());
        let world = World::new(cells.within(topology.area()), topology, rule);
        if world.check().is_err() {
            continue;
        }
        // The naive twin is slow. It vouches for a short run, and the engines for each other on a long one.
        let expected = naive_advance(&world, 3).cells;
        for (engine, cells) in results(&world, 3) {
            assert_eq!(cells, expected, "seed {seed}: {engine} under {rule}");
        }
        let long = results(&world, if rule.range() == 1 { 131 } else { 9 });
        for (engine, cells) in &long {
            assert_eq!(*cells, long[0].1, "seed {seed}: {engine} under {rule}");
            let is_range = matches!(rule.family(), Family::Range(_));
            *runs
                .entry(if is_range && *engine == "plane of states" { "range one" } else { engine })
                .or_default() += 1;
        }
    }
    assert_eq!(runs.len(), 11, "{runs:?}");
}

#[test]
fn cost_follows_what_happens_and_not_the_board_or_the_count() {
    use crate::testing::{library_pattern, naive_advance};
    let on = |suffix: &str, name: &str, rule: &str| {
        let topology = crate::model::topology::Topology::from_suffix(suffix).unwrap();
        World::new(
            topology.centre(&library_pattern(name)).unwrap(),
            topology,
            rule.parse().unwrap(),
        )
    };
    let advanced = |world: &World, generations| {
        let mut simulator = Simulator::new(world.clone(), Resources::default());
        simulator.advance(generations, &Control::default()).unwrap();
        simulator.into_world().cells
    };
    // Each of these has repeated by generation 2400, with a period that divides 2400.
    for (suffix, name) in [("T30,20", "glider"), ("P30,20", "r-pentomino"), ("K20*,15", "blinker")]
    {
        let world = on(suffix, name, "B3/S23");
        assert_eq!(
            advanced(&world, 2400 * (1 << 40) + 7),
            naive_advance(&world, 2407).cells,
            "{suffix}"
        );
    }
    let [huge, small] =
        ["T65536,65536", "T256,256"].map(|suffix| advanced(&on(suffix, "brain-ship", "/2/3"), 101));
    assert_eq!(huge, small.moved(crate::base::geom::Cell::new(32640, 32640)));
}

#[test]
fn small_leaves_and_lone_sheets_agree_with_the_naive_twin_over_long_runs() {
    use crate::base::geom::{Area, Cell};
    use crate::testing::{Dice, naive_advance, seeds, states_from};
    let rules = [
        "B3/S2-i34q",
        "B2-a/S12",
        "B2/S34H",
        "B01c/S1e2a",
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAQ",
        "R2,C2,S6-9,B7-8",
        "R3,C4,S8-14,B9-11,NC",
    ];
    for seed in seeds(21) {
        let mut dice = Dice::new(seed);
        let rule: crate::model::rule::Rule = rules[seed as usize % rules.len()].parse().unwrap();
        let cells = states_from(&mut dice, Area::new(Cell::new(-9, -7), 18, 15), rule.states());
        let world = World::new(cells, crate::model::topology::Topology::Plane, rule);
        let generations = if rule.range() > 1 { 14 } else { 128 + dice.below(16) as u64 };
        let mut simulator = Simulator::new(world.clone(), Resources::default());
        simulator.advance(generations, &Control::default()).unwrap();
        assert_eq!(*simulator.world(), naive_advance(&world, generations), "seed {seed}");
    }
}
