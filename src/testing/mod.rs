//! What the unit tests share: the naive twin of the engines, and seeded inputs.

#[cfg(feature = "desktop")]
mod fuzz;
mod layers;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;

use crate::base::geom::{Area, Cell, Coord};
use crate::base::rng::{Seed, below};
use crate::model::pattern::{Builder, Pattern, State};
use crate::model::rule::{Block, Family, Rule, letters};
use crate::model::topology::Topology;
use crate::model::world::World;

pub type CellSet = BTreeSet<Cell>;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    }
}

pub fn library_pattern(name: &str) -> Pattern {
    crate::library::find(name).unwrap().document.world.cells.clone()
}

pub fn cell_set(pattern: &Pattern) -> CellSet {
    pattern.cells().into_iter().collect()
}

/// A dense clump about the origin and a few cells further out.
pub fn any_cells() -> impl Strategy<Value = CellSet> {
    let within = |reach: i128, count| {
        prop::collection::btree_set(
            (-reach..reach, -reach..reach).prop_map(|(x, y)| Cell::new(x, y)),
            0..count,
        )
    };
    (within(8, 120usize), within(150, 12)).prop_map(|(near, far)| &near | &far)
}

/// A rule of any notation, from some random bits.
pub fn rule_from(dice: &mut Dice) -> Rule {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let kind = dice.below(8);
    let mut half = |most: u8, has_letters: bool| {
        let terms = (0..=most).map(|count| match dice.below(3) {
            0 => count.to_string(),
            1 if has_letters => {
                let some = letters(count).filter(|_| dice.below(2) == 0).map(|(letter, _)| letter);
                format!("{count}{}", String::from_iter(some))
            }
            _ => String::new(),
        });
        terms.collect::<String>()
    };
    let text = match kind {
        0..=2 => format!("B{}/S{}", half(8, kind > 0), half(8, kind > 0)),
        3 => format!("B{}/S{}H", half(6, false), half(6, false)),
        4 => format!("B{}/S{}V", half(4, false), half(4, false)),
        5 => format!("W{}", 2 * dice.below(128)),
        _ => {
            let length = *dice.pick(&[86, 86, 22, 6]);
            (0..length)
                .fold("MAP".to_string(), |text, _| format!("{text}{}", *dice.pick(BASE64) as char))
        }
    };
    text.parse().unwrap()
}

/// A rule of any family but the plain one.
pub fn family_rule_from(dice: &mut Dice) -> Rule {
    let states = *dice.pick(&[3, 4, 5, 6, 25, 256]);
    match dice.below(7) {
        0 => rule_from(dice).in_family(Family::Generations(states)),
        1 => {
            format!("{}/{}/{states}", dice.pick(&["", "23", "0345"]), dice.pick(&["2", "34", "03"]))
                .parse()
                .unwrap()
        }
        2 => rule_from(dice).in_family(*dice.pick(&[Family::History, Family::Super])),
        3 => Rule::of_file(&table_from(dice)).unwrap(),
        4 => Rule::wireworld(),
        _ => {
            let (range, shape) = (
                *dice.pick(&[1, 1, 2, 3, 7, 8, 9]),
                *dice.pick(&["M", "M", "M", "N", "C", "B", "#", "3", "G", "W"]),
            );
            let digits =
                (0..(2 * range + 1) * (2 * range + 1)).map(|_| *dice.pick(&['0', '1', '2', '9']));
            let weights = if shape == "W" { digits.collect() } else { String::new() };
            let (states, middle) = (*dice.pick(&[0, states]), dice.below(2));
            let mut span = || {
                let least = dice.below(range * range + 2);
                format!("{least}..{}", least + dice.below(range * range + 3))
            };
            // A small neighbourhood may not reach such counts.
            let text =
                format!("R{range},C{states},M{middle},S{},B{},N{shape}{weights}", span(), span());
            text.parse().unwrap_or_else(|_| family_rule_from(dice))
        }
    }
}

/// A rule file with a table of any neighbourhood and symmetry, and variables both bound and free.
pub fn table_from(dice: &mut Dice) -> String {
    let (shape, neighbours, symmetries) = *dice.pick(&[
        (
            "Moore",
            8,
            "none rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect permute",
        ),
        ("vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"),
        ("hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        ("oneDimensional", 2, "none reflect permute"),
    ]);
    let symmetry = *dice.pick(&symmetries.split(' ').collect::<Vec<_>>());
    let mut text = format!(
        "@RULE Dice\n@TABLE\nn_states:4\nneighborhood:{shape}\nsymmetries:{symmetry}\nvar x={{2,1}}\nvar y={{3,0,2}}\n"
    );
    text.extend((0..neighbours).map(|index| format!("var any{index}={{0,1,2,3}}\n")));
    for _ in 0..12 {
        let mut words = vec![dice.pick(&["0", "0", "1", "2", "3", "y"]).to_string(), "x".into()];
        words.extend((1..neighbours).map(|index| match dice.below(2 * neighbours) {
            choice @ 0..5 => ["0", "1", "3", "x", "y"][choice].into(),
            _ => format!("any{index}"),
        }));
        text += &format!("{},{}\n", words.join(","), dice.pick(&["0", "1", "2", "3", "x"]));
    }
    text
}

/// Cells in any of so many states, but mostly in the first two.
pub fn states_from(dice: &mut Dice, area: Area, states: u16) -> Pattern {
    let mut builder = Builder::default();
    for cell in Pattern::solid(area).cells() {
        let choices = if dice.below(4) == 0 { states.into() } else { 2 };
        builder.add_run_in(dice.below(choices) as State, cell, 1);
    }
    builder.finish()
}

/// Life, another rule of counts or any rule at all, as each kind has its own circuit.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let from_bits = |bits: u32| {
        (0..18)
            .fold(Rule::LIFE, |rule, bit| rule.with(bit >= 9, bit % 9, None, bits >> bit & 1 == 1))
    };
    let any_notation = any::<u64>().prop_map(|seed| rule_from(&mut Dice::new(seed)));
    prop_oneof![Just(Rule::LIFE), any::<u32>().prop_map(from_bits), any_notation]
}

/// A board of any kind. Its sides are tiny, near a tile's or a few tiles long.
pub fn topology_from(dice: &mut Dice) -> Topology {
    let mut side = || *dice.pick(&[1, 2, 3, 6, 11, 20, 63, 64, 65, 100, 130]);
    let (w, h, shift) = (side(), side(), side());
    let suffixes = format!(
        " T{w},{h} P{w},{h} T{w}+{shift},{h} T{w},{h}-{shift} K{w}*,{h} K{w},{h}* K{w}*+1,{h} \
         K{w},{h}*+1 C{w},{h} S{w} T0,{h} T{w},0 P0,{h} P{w},0"
    );
    Topology::from_suffix(dice.pick::<&str>(&suffixes.split(' ').collect::<Vec<_>>())).unwrap()
}

pub fn any_topology() -> impl Strategy<Value = Topology> {
    any::<u64>().prop_map(|seed| topology_from(&mut Dice::new(seed)))
}

/// The rules of the game, cell by cell, written to be obviously right.
pub fn naive_advance(world: &World, generations: u64) -> World {
    if !world.rule.is_plain() {
        return (0..generations).fold(world.clone(), |world, _| naive_step_of_states(&world));
    }
    let mut cells = cell_set(&world.cells);
    for generation in world.generation..world.generation + generations {
        cells = naive_step(&cells, world.topology, world.rule_at(generation));
    }
    World {
        cells: cells.into_iter().collect(),
        generation: world.generation + generations,
        ..world.clone()
    }
}

fn naive_step_of_states(world: &World) -> World {
    let (rule, range) = (world.rule, Coord::from(world.rule.range()));
    let near = world.cells.bounds().map(|bounds| world.topology.shown_round(bounds.grown(range)));
    let mut next = Builder::default();
    for cell in world
        .topology
        .size()
        .map(|size| size.area())
        .or(near)
        .iter()
        .flat_map(|&it| Pattern::solid(it).cells())
    {
        let state = if let Family::Range(rule) = rule.family() {
            // Under B0, an endless board holds the cells that differ from the background.
            let is_inverted =
                |at| world.topology.size().is_none() && world.rule.has_live_background(at);
            let [now, next] =
                [0, 1].map(|later| State::from(is_inverted(world.generation + later)));
            rule.next_state(|x, y| world.state_at(cell + Cell::new(x.into(), y.into())) ^ now)
                ^ next
        } else {
            let around: Vec<_> = Block::offsets().map(|by| world.state_at(cell + by)).collect();
            rule.next_state(|place| around[place])
        };
        next.add_run_in(state, cell, 1);
    }
    World { cells: next.finish(), generation: world.generation + 1, ..world.clone() }
}

fn naive_step(cells: &CellSet, topology: Topology, rule: Rule) -> CellSet {
    let candidates: CellSet = if rule.has_b0() {
        cell_set(&Pattern::solid(topology.area()))
    } else {
        let around = cells.iter().flat_map(|&cell| Block::offsets().map(move |by| cell + by));
        around.filter_map(|cell| topology.locate(cell)).collect()
    };
    let is_alive = |cell| topology.locate(cell).is_some_and(|cell| cells.contains(&cell));
    let lives = |&cell: &Cell| rule.outcome(Block::from_fn(|by| is_alive(cell + by)));
    candidates.into_iter().filter(lives).collect()
}

/// A seeded source of choices, for tests that make up their input as they go.
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Seed::new(seed).stream())
    }

    pub fn below(&mut self, limit: usize) -> usize {
        below(limit as u64, &mut self.0) as usize
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}

/// The seeds for a random test. `LIFE_FUZZ=100` makes it a hundred times as long.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("LIFE_FUZZ").map_or(1, |times| times.parse().unwrap())
}
