//! Analysis under every kind of rule and on every kind of board.

use std::collections::BTreeSet;

use super::*;
use crate::analysis::analyst::if_known;
use crate::analysis::fate::prove::{Proof, steady_world};
use crate::analysis::fate::settling::settle;
use crate::analysis::in_view::visible_objects;
use crate::analysis::objects::find::{Found, find_objects};
use crate::base::budget::Budget;
use crate::base::control::Control;
use crate::model::pattern::Pattern;
use crate::model::rule::{Block, Rule};
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::testing::{Dice, rule_from, seeds, topology_from};

fn world_of(cells: Pattern, rule: &str, suffix: &str) -> World {
    let topology = Topology::from_suffix(suffix).unwrap();
    World::new(topology.wrap(&cells), topology, rule.parse().unwrap())
}

fn cells_at(places: &[(Coord, Coord)]) -> Pattern {
    places.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

/// Life, but for one block and not its mirror image.
fn life_but_for(odd: Block) -> String {
    map_of(|block| Rule::LIFE.outcome(block) != (block == odd))
}

fn map_of(outcome: impl Fn(Block) -> bool) -> String {
    use base64::Engine;
    let bits: Vec<_> = Block::all().map(outcome).collect();
    let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    let bytes: Vec<_> = bits.chunks(8).map(byte).collect();
    format!("MAP{}", base64::engine::general_purpose::STANDARD_NO_PAD.encode(bytes))
}

/// The cells that an apgcode draws.
fn drawn_by(code: &str) -> Pattern {
    let mut cells = Vec::new();
    let (mut x, mut top) = (0, 0);
    let mut digits = code.split_once('_').unwrap().1.chars();
    let value = |digit: char| Coord::from(digit.to_digit(36).unwrap());
    while let Some(digit) = digits.next() {
        match digit {
            'w' | 'x' => x += value(digit) - 30,
            'y' => x += 4 + value(digits.next().unwrap()),
            'z' => (x, top) = (0, top + 5),
            _ => {
                cells.extend((0..5).filter(|y| value(digit) >> y & 1 == 1).map(|y| (x, top + y)));
                x += 1;
            }
        }
    }
    cells_at(&cells)
}

/// A few cells across the board's corner, under a rule that has a fair chance of settling.
fn random_world(seed: u64) -> World {
    const KNOWN: [&str; 10] = [
        "Life",
        "tlife",
        "B2-a/S12",
        "B2/S34H",
        "B24/S35H",
        "B2/S13V",
        "B026/S1",
        "B0135/S014",
        "B013/S0123H",
        "B0123478/S01234678",
    ];
    let mut dice = Dice::new(seed);
    let mut rule = match dice.below(4) {
        0 => dice.pick(&KNOWN).parse().unwrap(),
        1 => life_but_for(Block(1 + dice.below(511) as u16)).parse().unwrap(),
        2 => rule_from(&mut dice).with(false, 0, None, false).with(false, 1, None, false),
        _ => rule_from(&mut dice),
    };
    let topology = if dice.below(2) == 0 { Topology::Plane } else { topology_from(&mut dice) };
    if topology.size().is_some() {
        rule = rule.with(false, 0, None, false);
    }
    let cells =
        soup(seed, 3 + dice.below(6) as u32).moved(Cell::new(-3, -3 + 9 * dice.below(2) as Coord));
    World { generation: dice.below(2) as u64, ..World::new(topology.wrap(&cells), topology, rule) }
}

fn quick_analyst() -> Analyst {
    Analyst { search_work: 20_000, first_watch: 128, ..analyst() }
}

#[test]
fn what_is_said_to_settle_does_so_by_the_naive_twin() {
    let mut kinds = BTreeSet::new();
    for seed in seeds(400) {
        let start = random_world(seed);
        let Some(settling) = if_known(settle(&mut quick_analyst(), &start, 200)).unwrap() else {
            continue;
        };
        let (world, Cycle { period, shift }) = (&settling.world, settling.cycle);
        assert_eq!(naive_advance(&start, world.generation - start.generation), *world, "{seed}");
        if settling.scatters || settling.has_died() {
            continue;
        }
        let physics = Physics::of(world);
        assert!(period.is_multiple_of(physics.beat), "{seed}");
        let repeats = |world: &World| {
            naive_advance(world, period).cells == world.topology.wrap(&world.cells.moved(shift))
        };
        assert!(repeats(world), "{seed}");
        if let Some(age) = (world.generation - start.generation).checked_sub(1) {
            assert!(!repeats(&naive_advance(&start, age)), "{seed}");
        }
        kinds.insert(world.topology.name().to_string());
        kinds.insert(format!("{:?} with a beat of {}", physics.neighbourhood(), physics.beat));
    }
    assert!(kinds.len() >= 13, "{kinds:?}");
}

#[test]
fn objects_add_up_to_the_pattern_and_behave_alone_as_they_do_in_place() {
    let mut codes = BTreeSet::new();
    for seed in seeds(400) {
        let mut analyst = quick_analyst();
        let steady = steady_world(&mut analyst, &random_world(seed), 200);
        let Some((world, proof)) = if_known(steady).unwrap() else { continue };
        let (physics, cells) = (Physics::of(&world), world.cells.cells());
        let (Found { objects, others }, promised) = match proof {
            Proof::Ash(ash) => (Found { objects: ash.objects, others: Vec::new() }, 100),
            Proof::Repeats(_) => (find_objects(&mut analyst, &cells, &physics, 16).unwrap(), 16),
        };
        let mut whole = world.clone();
        let mut rest = World { cells: others.concat().into_iter().collect(), ..world.clone() };
        for age in 0..=promised {
            let parts = objects.iter().flat_map(|object| object.cells_after(age));
            let parts = parts.map(|cell| world.topology.locate(cell).unwrap());
            let mut parts: Vec<_> = parts.chain(rest.cells.cells()).collect();
            parts.sort_unstable();
            assert_eq!(parts, Vec::from_iter(cell_set(&whole.cells)), "{seed} at {age}");
            (whole, rest) = (naive_advance(&whole, 1), naive_advance(&rest, 1));
        }
        for orbit in objects.iter().map(|object| &object.orbit) {
            let alone = World::new(drawn_by(&orbit.apgcode), Topology::Plane, world.rule);
            let whole = analyst.catalogue.object(
                &alone.cells.cells(),
                &Physics::of(&alone),
                256,
                &mut Budget(u64::MAX),
            );
            let read_back = whole.map(|it| (it.orbit.apgcode.clone(), it.orbit.name));
            assert_eq!(read_back, Some((orbit.apgcode.clone(), orbit.name)), "{seed}");
            codes.insert(orbit.apgcode.clone());
        }
    }
    assert!(codes.len() >= 30, "{codes:?}");
}

#[test]
fn a_code_is_the_same_for_just_those_orientations_that_the_rule_cannot_tell_apart() {
    let code = |places: &[(Coord, Coord)], rule: &str| {
        identity_of(&world_of(cells_at(places), rule, "")).apgcode.unwrap()
    };
    let (across, down) = ([(0, 0), (1, 0)], [(0, 0), (0, 1)]);
    let (slanted, apart) = ([(0, 0), (1, 1)], [(1, 0), (0, 1)]);
    let codes = [across, down, slanted, apart].map(|pair| code(&pair, "B/S01H"));
    assert_eq!(codes, ["xs2_3", "xs2_3", "xs2_3", "xs2_14"]);
    assert_eq!([across, down].map(|pair| code(&pair, "B/S1V")), ["xs2_3", "xs2_3"]);
    assert_eq!([across, down].map(|pair| code(&pair, "W128")), ["xs2_11", "xs2_3"]);
    assert_eq!(code(&across, "B2-a/S12"), "xs2_3");
}

#[test]
fn cells_touch_only_through_the_rules_neighbourhood() {
    let corner_to_corner = cells_at(&[(1, 0), (0, 1)]);
    let counts = ["B/S01", "B/S01H", "B/S01V"]
        .map(|it| census_of(&world_of(corner_to_corner.clone(), it, "")));
    assert_eq!(counts, ["1 xs2_12", "2 xs1_1", "2 xs1_1"]);
    // Each would give birth between them, where both together do not.
    let pair = World { rule: "B1e/S0".parse().unwrap(), ..plane(cells_at(&[(0, 0), (2, 0)])) };
    let groups = separate(
        &pair.cells.cells(),
        &Physics::of(&pair),
        1,
        &Control::default(),
        &mut Budget(u64::MAX),
    );
    assert_eq!(groups.unwrap().len(), 1);
}

#[test]
fn a_name_goes_with_the_phases() {
    let name =
        |pattern, rule: &str| identity_of(&world_of(library_pattern(pattern), rule, "")).name;
    let lopsided = life_but_for(Block(0b011_111_111));
    for rule in ["HighLife", "tlife", "B0123478/S01234678", &lopsided] {
        assert_eq!(name("block", rule).as_deref(), Some("block"), "{rule}");
        assert_eq!(name("glider", rule).as_deref(), Some("glider"), "{rule}");
    }
    assert_eq!(name("glider-gun", "B3/S238"), name("glider-gun", "Life"));
    assert_eq!(name("r-pentomino", "HighLife"), None);
    // This has the cells of Life's blinker, but stands still.
    let other = identity_of(&world_of(library_pattern("blinker"), "B/S12", ""));
    assert_eq!((other.kind.word(), other.name), ("still life", None));
}

#[test]
fn under_a_flashing_background_a_period_is_even() {
    // Every cell changes at every step, so none changes against the background.
    let dot = world_of(cells_at(&[(0, 0)]), "B012345678/S", "");
    for generation in 0..2 {
        let Identity { kind, apgcode, .. } = identity_of(&World { generation, ..dot.clone() });
        assert_eq!(kind, Kind::Repeats(Cycle { period: 2, ..Cycle::STILL }));
        assert_eq!(apgcode.as_deref(), Some("xp2_1"));
    }
    assert_eq!(census_of(&dot), "1 xp2_1");
    // Here it outlasts the first step unchanged, but not the second.
    let brief = World { rule: dot.rule.with(false, 8, None, false), ..dot };
    assert_eq!(naive_advance(&brief, 1).cells, brief.cells);
    assert_eq!(identity_of(&brief).kind, Kind::Dies { generation: 2 });
}

#[test]
fn an_object_across_any_seam_is_known() {
    for suffix in
        ["T30+7,30", "T30,30-7", "K30*,30", "K30,30*+1", "C30,30", "S30", "T0,30", "T30,0"]
    {
        for (x, y) in [(-2, 9), (9, -2)] {
            let world = world_of(together(&[("loaf", x, y), ("blinker", 20, 20)]), "Life", suffix);
            assert_eq!(census_of(&world), "1 blinker, 1 loaf", "{suffix}");
            let view = world.topology.shown_round(Size::square(30).area()).grown(9);
            let seen = visible_objects(&mut analyst(), &world, view).unwrap();
            assert_eq!(seen.objects.len(), 2, "{suffix}");
            let glider = world_of(together(&[("glider", x, y)]), "Life", suffix);
            assert_eq!(identity_of(&glider).name.as_deref(), Some("glider"), "{suffix}");
        }
    }
}

#[test]
fn a_ship_leaves_along_a_tube_but_not_round_it() {
    let settle = |parts: &[_], suffix| {
        let settling = settle(&mut analyst(), &world_of(together(parts), "Life", suffix), 2000);
        let settling = settling.unwrap();
        (settling.world.generation > 0, settling.scatters, settling.cycle.period)
    };
    let ship_and_block = [("spaceship", 0, 2), ("block", 12, 12)];
    assert_eq!(settle(&ship_and_block, "T0,20"), (false, true, 1));
    assert_eq!(settle(&ship_and_block, "P0,20"), (false, true, 1));
    assert_eq!(settle(&ship_and_block, "T20,0"), (false, false, 40));
    // On the plane it would miss the block. Here it winds round and hits it, or else the wall.
    let glider_and_block = [("glider", 0, 2), ("block", 400, 2)];
    assert_eq!(settle(&glider_and_block, ""), (false, true, 1));
    assert!(settle(&glider_and_block, "T0,20").0 && settle(&glider_and_block, "P0,20").0);
    // Here a cell is born only to the right of three. On the plane, a line would wear away.
    let ring = cells_at(&Vec::from_iter((0..6).map(|y| (0, y))));
    let rule = map_of(|block| block == Block(0b100_100_100));
    let cycle = Cycle { period: 1, shift: Cell::new(1, 0) };
    assert_eq!(identity_of(&world_of(ring, &rule, "T0,6")).kind, Kind::Repeats(cycle));
}
