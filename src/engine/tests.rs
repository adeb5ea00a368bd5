//! Every engine is driven directly, under every family of rules and on every kind of board that it
//! takes, for long enough that those which change hands do so.

use std::collections::BTreeMap;

use super::board::Board;
use super::circuit::rules_from;
use super::hashlife::{HashLife, Leaf, Patch};
use super::plane::Plane;
use super::states::Blocks;
use super::stepper::StepperAlone;
use super::tiles::stepper::TileStepper;
use super::{Engine, Resources, Run};
use crate::base::control::Control;
use crate::base::geom::{Area, Cell};
use crate::model::pattern::{Pattern, Tile};
use crate::model::rule::Family;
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
    for step in (0..8).filter(|step| generations >> step & 1 == 1) {
        let rules = rules_from(world.rule, generations % (1 << step));
        engine.leap(rules, step, &Control::default()).unwrap();
    }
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
    if can_leap && rule.is_plain() {
        results.push(("HashLife", leapt::<Tile>(world, generations)));
        results.push(("plane", stepped(Plane::<TileStepper>::new(resources), world, generations)));
    }
    if can_leap {
        results.push(("HashLife of states", leapt::<Patch>(world, generations)));
        results.push((
            "plane of states",
            stepped(Plane::<Blocks>::new(resources), world, generations),
        ));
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
    for seed in seeds(160) {
        let mut dice = Dice::new(seed);
        let rule =
            if dice.below(4) == 0 { rule_from(&mut dice) } else { family_rule_from(&mut dice) };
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
    assert_eq!(runs.len(), 8, "{runs:?}");
}
