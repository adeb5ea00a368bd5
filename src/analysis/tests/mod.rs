mod discovery;
mod rules_and_boards;

use proptest::prelude::*;

use super::census::census;
use super::fate::ash::{as_objects, ash_of, intricate_ash};
use super::fate::settling::settle;
use super::identify::{Identity, Kind, identify};
use super::in_view::visible_objects;
use super::objects::apgcode::canonical;
use super::objects::cycle::Cycle;
use super::objects::find::find_objects;
use super::objects::physics::Physics;
use super::objects::separate::separate;
use super::search::soups::{Recipe, Soups};
use super::*;
use crate::base::budget::Budget;
use crate::base::control::Control;
use crate::base::geom::{Cell, Coord, Size};
use crate::base::rng::Seed;
use crate::engine::{Halt, Resources};
use crate::library::{self, Entry, Group};
use crate::model::pattern::{Pattern, Soup, Turn};
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::testing::{
    CellSet, any_rule, any_topology, cell_set, library_pattern, naive_advance, seeded,
};

const LIMIT: u64 = 40_000;

fn analyst() -> Analyst {
    Analyst::new(Resources::default(), &Control::default())
}

fn plane(cells: Pattern) -> World {
    World::new(cells, Topology::Plane, Rule::LIFE)
}

fn together(parts: &[(&str, Coord, Coord)]) -> Pattern {
    let placed = |&(name, x, y): &(&str, Coord, Coord)| {
        let cells = library_pattern(name);
        cells.moved(Cell::new(x, y) - cells.bounds().unwrap().corner())
    };
    parts.iter().map(placed).fold(Pattern::default(), |all, part| all.union(&part))
}

fn identity_of(world: &World) -> Identity {
    identify(&mut analyst(), world, LIMIT).unwrap()
}

fn census_of(world: &World) -> String {
    let (_, counts) = census(&mut analyst(), world, LIMIT).unwrap();
    let counts = counts.iter().map(|count| format!("{} {}", count.count, count.label()));
    counts.collect::<Vec<_>>().join(", ")
}

fn soup(seed: u64, side: u32) -> Pattern {
    Soup { size: Size::square(side), density: 0.4, seed: Seed::new(seed) }.pattern()
}

/// A library pattern in one of its eight orientations.
fn oriented(entry: &Entry, orientation: u64) -> World {
    let turns =
        (0..orientation % 8).map(|index| if index == 3 { Turn::Mirror } else { Turn::Clockwise });
    plane(turns.fold(entry.document.world.cells.clone(), |cells, turn| cells.turned(turn)))
}

#[test]
fn what_repeats_or_fires_is_known_in_any_phase_and_orientation() {
    let mut analyst = analyst();
    for entry in
        library::entries().iter().filter(|entry| entry.repeats() || entry.group() == Group::Guns)
    {
        let (period, mut codes) = (entry.period().unwrap_or(1), Vec::new());
        let tries = if entry.repeats() { period.clamp(8, 16) } else { 3 };
        for index in 0..tries {
            let phase = if period <= 16 { index } else { index * 37 };
            let world = analyst.advanced(&oriented(entry, index * 3), phase).unwrap();
            let Identity { kind, apgcode, name, .. } =
                identify(&mut analyst, &world, 1000).unwrap();
            let cycle = kind.cycle().unwrap_or_else(|| panic!("{}: {kind:?}", entry.id));
            let speed = cycle.speed().map(|speed| format!(", {speed}")).unwrap_or_default();
            let period =
                if period > 1 { format!(", period {}", cycle.period) } else { String::new() };
            assert_eq!(format!("{}{period}{speed}.", kind.word()), entry.claim().to_lowercase());
            assert_eq!(name.map(|name| name.to_lowercase()), Some(entry.name().to_lowercase()));
            codes.push(apgcode);
        }
        assert!(codes.iter().all(|code| *code == codes[0] && code.is_some() == entry.repeats()));
    }
}

#[test]
fn apgcodes_are_the_published_ones() {
    let published = [
        ("block", "xs4_33"),
        ("blinker", "xp2_7"),
        ("glider", "xq4_153"),
        ("spaceship", "xq4_6frc"),
        ("moose-antlers", "xs15_354cgc453"),
        ("pentadecathlon", "xp15_4r4z4r4"),
        ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
    ];
    for (name, code) in published {
        assert_eq!(identity_of(&plane(library_pattern(name))).apgcode.as_deref(), Some(code));
    }
    let apart = |gap: Coord| {
        canonical(&[together(&[("block", 0, 0), ("block", 2 + gap, 0)]).cells()], &Physics::LIFE)
    };
    assert_eq!([2, 3, 5].map(|gap| apart(gap).unwrap()), ["33w33", "33x33", "33zcc"]);
    assert_eq!([39, 40, 80].map(|gap| apart(gap).unwrap()), ["33yz33", "33yz033", "33yzyzw33"]);
    let far = identity_of(&plane(together(&[("block", 0, 0), ("block", 1 << 40, 0)])));
    assert_eq!(far.apgcode.as_deref(), Some("ov_s8"));
}

#[test]
fn speeds_are_written_as_people_do() {
    let speed = |x, y, period| Cycle { period, shift: Cell::new(x, y) }.speed().unwrap();
    assert_eq!(
        [speed(-1, 1, 4), speed(0, -4, 14), speed(1, -2, 6), speed(2, 0, 2)],
        ["c/4 diagonal", "2c/7 orthogonal", "(2,1)c/6 oblique", "c orthogonal"]
    );
}

#[test]
fn methuselahs_end_when_the_library_says_and_puffers_grow() {
    for (index, entry) in (0..).zip(library::entries()) {
        if entry.group() == Group::Methuselahs {
            let Identity { kind, name, .. } = identity_of(&oriented(entry, index));
            let claim = format!("{} at generation {}.", kind.word(), kind.generation().unwrap());
            assert_eq!((claim, name.is_some()), (entry.claim().to_lowercase(), true));
        }
    }
    for name in ["first-puffer", "blinker-puffer", "pufferfish", "space-rake"] {
        assert_eq!(identity_of(&plane(library_pattern(name))).kind, Kind::Grows, "{name}");
    }
}

#[test]
fn past_the_limit_the_answer_is_unknown() {
    let word = |name, limit| {
        identify(&mut analyst(), &plane(library_pattern(name)), limit).unwrap().kind.word()
    };
    assert_eq!([1102, 1103].map(|limit| word("r-pentomino", limit)), ["unknown", "settles"]);
    assert_eq!([14, 15].map(|limit| word("pentadecathlon", limit)), ["unknown", "oscillator"]);
    assert_eq!([29, 30].map(|limit| word("glider-gun", limit)), ["unknown", "gun"]);
}

#[test]
fn a_collision_that_is_far_off_is_not_overlooked() {
    for source in ["glider", "glider-gun"] {
        // One of its gliders, far along its way, shows where to put a block.
        let later = analyst()
            .advanced(&plane(library_pattern(source)), 4_000_000)
            .unwrap()
            .cells
            .bounds()
            .unwrap();
        let block =
            library_pattern("block").centred_on(Cell::new(later.right() - 1, later.bottom() - 1));
        let kind = identify(&mut analyst(), &plane(library_pattern(source).union(&block)), 2000)
            .unwrap()
            .kind;
        assert_eq!(kind, Kind::Unknown(Unsettled::OutOfTime(2000)), "{source}");
    }
}

#[test]
fn objects_are_told_apart_by_what_they_do() {
    assert_eq!(census_of(&plane(together(&[("block", 0, 0), ("block", 3, 0)]))), "2 block");
    assert_eq!(census_of(&plane(library_pattern("exploder"))), "1 pulsar");
    assert_eq!(census_of(&plane(library_pattern("aircraft-carrier"))), "1 aircraft carrier");
    assert_eq!(
        census_of(&plane(library_pattern("r-pentomino"))),
        "8 block, 6 glider, 4 beehive, 4 blinker, 1 boat, 1 loaf, 1 ship"
    );
    // Each of these throws sparks that touch nothing.
    let mut analyst = analyst();
    let sparky = plane(together(&[
        ("heavyweight-spaceship", 0, 0),
        ("pentadecathlon", 0, 40),
        ("queen-bee-shuttle", 0, 80),
    ]));
    for phase in 0..15 {
        let world = analyst.advanced(&sparky, phase).unwrap();
        assert_eq!(
            census_of(&world),
            "1 heavyweight spaceship, 1 pentadecathlon, 1 queen bee shuttle"
        );
    }
}

#[test]
fn whatever_repeats_is_one_object_in_every_phase() {
    let mut analyst = analyst();
    for entry in library::entries().iter().filter(|entry| entry.repeats()) {
        let mut world = entry.document.world.clone();
        for _ in 0..entry.period().unwrap_or(1) {
            let counted = census(&mut analyst, &world, 100).unwrap().1;
            let seen = visible_objects(&mut analyst, &world, world.cells.bounds().unwrap())
                .unwrap()
                .counts;
            for counts in [counted, seen] {
                let found: Vec<_> =
                    counts.iter().map(|it| (it.count, it.label().to_lowercase())).collect();
                assert_eq!(found, [(1, entry.name().to_lowercase())], "at {}", world.generation);
            }
            world = analyst.advanced(&world, 1).unwrap();
        }
    }
}

#[test]
fn any_period_or_lifespan_up_to_the_limit_counts_and_none_beyond() {
    let torus =
        World::new(library_pattern("glider"), Topology::Torus(Size::new(103, 107)), Rule::LIFE);
    assert_eq!(settle(&mut analyst(), &torus, 44_084).unwrap().cycle.period, 4 * 103 * 107);
    let three = plane(together(&[("pentadecathlon", 0, 0), ("tumbler", 30, 0), ("galaxy", 60, 0)]));
    assert_eq!(
        identify(&mut analyst(), &three, 840).unwrap().kind.cycle().map(|it| it.period),
        Some(840)
    );
    let first =
        Soup { size: Size::square(16), density: Soup::DEFAULT_DENSITY, seed: Seed::new(19) };
    let lifespan = identity_of(&plane(first.pattern())).kind.generation().unwrap();
    let unsettled = [lifespan - 1, lifespan].map(|limit| {
        let soups = Soups { recipe: Recipe::Seeded(first), rule: Rule::LIFE, limit };
        soups.haul(0..1, Resources::default(), &Control::default()).unwrap().unsettled
    });
    assert_eq!(unsettled, [1, 0]);
}

#[test]
fn a_finite_board_is_judged_with_its_edges() {
    let (torus, bounded) = (Topology::Torus(Size::square(20)), Topology::Bounded(Size::square(20)));
    let on = |topology: Topology, cells: Pattern| {
        World::new(topology.wrap(&cells), topology, Rule::LIFE)
    };
    let over_the_seam = on(torus, together(&[("glider", 19, 19)]));
    assert_eq!(identity_of(&over_the_seam).name.as_deref(), Some("glider"));
    assert_eq!(census_of(&over_the_seam), "1 glider");
    assert_eq!(settle(&mut analyst(), &over_the_seam, LIMIT).unwrap().cycle.period, 80);
    let row: Pattern = (0..3).map(|x| Cell::new(x + 5, 0)).collect();
    assert_eq!(identity_of(&on(bounded, row)).kind, Kind::Dies { generation: 2 });
    let ring: Pattern = (0..20).flat_map(|x| (0..10).map(move |y| Cell::new(x, 2 * y))).collect();
    assert_eq!(identity_of(&on(torus, ring.clone())).kind, Kind::Repeats(Cycle::STILL));
    assert!(census_of(&on(torus, ring)).ends_with("other"));
}

#[test]
fn soups_total_the_same_on_any_number_of_threads_and_can_be_made_again() {
    let first = Soup { size: Size::square(16), density: Soup::DEFAULT_DENSITY, seed: Seed::new(7) };
    let soups = Soups { recipe: Recipe::Seeded(first), rule: Rule::LIFE, limit: LIMIT };
    let [one, three] = [1, 3].map(|threads| {
        let haul = soups
            .haul(0..150, Resources { threads, ..Resources::default() }, &Control::default())
            .unwrap();
        (haul.population, haul.unsettled, haul.tally.commonest_first())
    });
    assert_eq!(one, three);
    assert!(one.1 == 0 && one.2.len() > 10);
    for count in one.2 {
        let again = Soup { seed: Seed::new(soups.seed(count.soup).unwrap()), ..first };
        assert!(census_of(&plane(again.pattern())).contains(count.label()));
    }
}

/// A glider that goes round four reflectors, of which two are moved away to lengthen its path.
fn glider_loop(period: u64) -> World {
    let file = include_bytes!("../../../tests/families/loop-p256.rle");
    let cells = crate::format::read(file, Default::default()).unwrap().world.cells;
    let cells = cells.moved(-cells.bounds().unwrap().corner()).cells();
    let extra = Coord::from(period - 256) / 8;
    let stretched =
        |cell: Cell| if cell.x > cell.y { cell + Cell::new(extra, -extra) } else { cell };
    plane(cells.into_iter().map(stretched).collect())
}

#[test]
fn a_loop_is_an_oscillator_wherever_its_glider_is() {
    let mut analyst = Analyst { first_watch: 256, ..analyst() };
    let opposite = analyst.advanced(&glider_loop(256), 128).unwrap();
    let two_gliders = plane(opposite.cells.union(&glider_loop(256).cells));
    let longer = [256, 264, 512].map(|period| (period, glider_loop(period)));
    for (period, mut world) in longer.into_iter().chain([(128, two_gliders)]) {
        // A quarter of the way round, the loop is the same but for a turn.
        for phase in (0..period / 4).step_by(5) {
            let kind = identify(&mut analyst, &world, LIMIT).unwrap().kind;
            assert_eq!(kind, Kind::Repeats(Cycle { period, ..Cycle::STILL }), "phase {phase}");
            world = analyst.advanced(&world, 5).unwrap();
        }
    }
}

#[test]
fn a_loop_is_one_object_beside_a_ship_that_leaves() {
    let world = plane(glider_loop(512).cells.union(&together(&[("glider", 200, 200)])));
    let counts = census(&mut analyst(), &world, LIMIT).unwrap().1;
    let codes: Vec<_> = counts.iter().map(|it| (it.count, &it.label()[..6])).collect();
    assert_eq!(codes, [(1, "glider"), (1, "xp512_")]);
}

#[test]
fn objects_that_stand_apart_are_not_run_through_their_common_period() {
    let loops = (0..)
        .zip([37, 41, 43, 47])
        .map(|(place, prime)| glider_loop(8 * prime).cells.moved(Cell::new(100 * place, 0)));
    let world = plane(
        loops.fold(library_pattern("pulsar").moved(Cell::new(0, 99)), |all, it| all.union(&it)),
    );
    let period = 3 * 8 * 37 * 41 * 43 * 47;
    let kind = identify(&mut analyst(), &world, default_limit(world.topology)).unwrap().kind;
    assert_eq!(kind, Kind::Repeats(Cycle { period, ..Cycle::STILL }));
    assert_eq!(identity_of(&world).kind, Kind::Unknown(Unsettled::OutOfTime(LIMIT)));
    let (settled, counts) = census(&mut analyst(), &world, LIMIT).unwrap();
    assert_eq!((settled.generation, counts.len()), (0, 5));
}

#[test]
fn neighbours_are_watched_through_every_pairing_of_phases() {
    let (mut analyst, mut proved, mut late_meetings) = (analyst(), 0, 0);
    let galaxy = plane(together(&[("galaxy", 0, 0)]));
    for (phase, x, y) in (0..8 * 8 * 12).map(|n| (n % 8, 9 + n / 8 % 8, n / 64 - 6)) {
        let first = analyst.advanced(&galaxy, phase as u64).unwrap().cells;
        let world = plane(first.union(&together(&[("pentadecathlon", x, y)])));
        if let Some(ash) = intricate_ash(&mut analyst, &world, 128).unwrap() {
            proved += 1;
            assert_eq!(ash.at(240), analyst.advanced(&world, 240).unwrap().cells);
        } else {
            let found = find_objects(&mut analyst, &world.cells.cells(), &Physics::LIFE, 16);
            late_meetings += u32::from(found.unwrap().others.is_empty());
        }
    }
    assert!(proved > 0 && late_meetings > 0, "{proved} and {late_meetings}");
}

#[test]
fn a_search_ends_when_its_work_is_spent_and_always_at_the_same_place() {
    for topology in [Topology::Plane, Topology::Torus(Size::square(256))] {
        let world = World::new(soup(1, 64), topology, "B34/S34".parse().unwrap());
        let [one, three] = [1, 3].map(|threads| {
            let resources = Resources { threads, ..Resources::default() };
            let mut analyst =
                Analyst { search_work: 50_000, ..Analyst::new(resources, &Control::default()) };
            settle(&mut analyst, &world, default_limit(topology)).unwrap_err()
        });
        assert!(matches!(one, NoAnswer::Unsettled(Unsettled::TooMuchWork(1..))), "{one:?}");
        assert_eq!(one, three);
    }
}

#[test]
fn a_cancelled_search_stops() {
    let control = Control::default();
    control.cancel();
    let outcome = identify(
        &mut Analyst::new(Resources::default(), &control),
        &plane(library_pattern("acorn")),
        LIMIT,
    );
    assert_eq!(outcome, Err(Halt::Cancelled));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn separated_groups_evolve_alone(seed in any::<u64>(), rule in any_rule(), topology in any_topology(), generation in 0..2u64, generations in 1..6u64) {
        let rule = if topology.size().is_some() { rule.with(false, 0, None, false) } else { rule };
        let cells = Soup { size: Size::square(24), density: 0.12, seed: Seed::new(seed) }.pattern();
        let cells = topology.wrap(&cells.moved(Cell::new(-12, -12)));
        let world = |cells| World { generation, ..World::new(cells, topology, rule) };
        let physics = Physics::of(&world(Pattern::default()));
        let groups = separate(&cells.cells(), &physics, generations, &Control::default(), &mut Budget(u64::MAX)).unwrap();
        let run = |cells: Pattern| cell_set(&naive_advance(&world(cells), generations).cells);
        let mut all = CellSet::new();
        for group in groups {
            prop_assert_eq!(run(group.first.into_iter().collect()), group.last.iter().copied().collect());
            all.extend(group.last);
        }
        prop_assert_eq!(all, run(cells));
    }

    #[test]
    fn a_small_board_settles_where_a_list_of_all_its_states_says(
        seed in any::<u64>(), side in 3..9u32, wraps in any::<bool>(), rule in any_rule(), slack in prop::sample::select(vec![0, 3000u64]),
    ) {
        let size = Size::square(side);
        let topology = if wraps { Topology::Torus(size) } else { Topology::Bounded(size) };
        let start = World::new(soup(seed, side), topology, rule);
        let (mut seen, mut world) = (std::collections::BTreeMap::new(), start.clone());
        while world.generation < 200 && !seen.contains_key(&cell_set(&world.cells)) {
            seen.insert(cell_set(&world.cells), world.generation);
            world = naive_advance(&world, 1);
        }
        if let Some(&first) = seen.get(&cell_set(&world.cells)) {
            let limit = first.max(world.generation - first) + slack;
            let settling = settle(&mut analyst(), &start, limit).unwrap();
            prop_assert_eq!((settling.world.generation, settling.cycle.period), (first, world.generation - first));
        }
    }

    #[test]
    fn a_soup_is_ash_from_the_generation_found_and_not_before(seed in any::<u64>()) {
        let (mut analyst, start) = (analyst(), plane(soup(seed, 8)));
        let settled = settle(&mut analyst, &start, LIMIT).unwrap().world;
        let far = analyst.advanced(&settled, 3000).unwrap();
        let objects = as_objects(&mut analyst, &far.cells, &Physics::LIFE, 64).unwrap();
        let ash = ash_of(&mut analyst, objects, &far).unwrap().unwrap();
        let mut world = analyst.advanced(&start, settled.generation.saturating_sub(1)).unwrap();
        for _ in 0..200 {
            prop_assert_eq!(ash.at(world.generation) == world.cells, world.generation >= settled.generation);
            world = analyst.advanced(&world, 1).unwrap();
        }
    }
}
