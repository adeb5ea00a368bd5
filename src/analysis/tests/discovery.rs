//! Measures, engines, Catagolue's soups and collisions.

use super::*;
use crate::analysis::fate::puffers::GrowthKind;
use crate::analysis::forecast::{Outcome, forecast};
use crate::analysis::identify::identify;
use crate::analysis::objects::measures::{Measures, Parts};
use crate::analysis::search::collide::{self, CannotCollide, Collisions, Outcomes};
use crate::analysis::search::soups::check_settles;
use crate::analysis::words::listed;
use crate::base::control::Control;
use crate::base::geom::Area;
use crate::engine::Resources;
use crate::format::{self, ReadOptions};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::world::World;

fn measures(cells: Pattern) -> Measures {
    identity_of(&plane(cells)).measures.unwrap()
}

fn decoded(apgcode: &str) -> Pattern {
    format::read(apgcode.as_bytes(), ReadOptions::default()).unwrap().world.cells
}

#[test]
fn measures_are_the_published_ones() {
    for (name, published) in [
        ("block", "0.0 Some(0.00) 1 4 4"),
        ("blinker", "4.0 Some(0.80) 1 3 3"),
        ("pulsar", "42.7 Some(0.73) 3 48 72"),
        ("pentadecathlon", "22.4 Some(1.00) 15 12 40"),
        ("glider", "4.0 None 2 5 5"),
        ("spaceship", "11.0 None 2 9 12"),
    ] {
        let Measures {
            heat,
            volatility,
            mod_period,
            min_population: least,
            max_population: most,
            ..
        } = measures(library_pattern(name));
        assert_eq!(
            format!("{heat:.1} {volatility:.2?} {} {least} {most}", mod_period.unwrap()),
            published
        );
    }
    let rules = measures(library_pattern("glider")).rules.unwrap().map(|rule| rule.to_string());
    assert_eq!(rules, ["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"]);
}

#[test]
fn an_object_does_the_same_at_both_ends_of_its_range_of_rules() {
    for name in ["beehive", "toad", "pulsar", "spaceship", "copperhead"] {
        let world = plane(library_pattern(name));
        for rule in measures(world.cells.clone()).rules.unwrap() {
            let under = World { rule, ..world.clone() };
            assert_eq!(
                naive_advance(&under, 11).cells,
                naive_advance(&world, 11).cells,
                "{name} in {rule}"
            );
        }
    }
}

#[test]
fn parts_are_strict_pseudo_or_a_constellation() {
    let blocks = |x| measures(together(&[("block", 0, 0), ("block", x, 0)])).parts.unwrap();
    assert_eq!([3, 4, 9].map(blocks), [Parts::Pseudo, Parts::Constellation, Parts::Constellation]);
    // An aircraft carrier, a beacon and a pulsar are each in pieces that need one another.
    for cells in [decoded("xs6_39c"), decoded("xp2_318c"), library_pattern("pulsar")] {
        assert_eq!(measures(cells).parts, Some(Parts::Strict));
    }
}

#[test]
fn each_puffer_has_the_engine_that_the_library_claims() {
    for entry in library::entries().iter().filter(|entry| entry.claim().starts_with("Puffer")) {
        let identity = identify(&mut analyst(), &entry.document.world, 1_000_000).unwrap();
        let engine = identity.cycle().unwrap_or_else(|| panic!("{}: {identity:?}", entry.id));
        let claim = format!("Puffer, period {}, {}.", engine.period, engine.speed().unwrap());
        assert_eq!((&claim[..], identity.kind), (entry.claim(), Kind::Grows));
        let growth = if entry.id.contains("rake") { GrowthKind::Rake } else { GrowthKind::Puffer };
        assert_eq!(identity.growth.kind, Some(growth), "{}", entry.id);
    }
}

#[test]
fn guns_and_rakes_say_what_they_send_out() {
    let emits =
        |name| identity_of(&plane(library_pattern(name))).growth.emits.map(|ships| listed(&ships));
    assert_eq!(["glider-gun", "space-rake"].map(|name| emits(name).unwrap()), ["a glider"; 2]);
    assert_eq!(emits("blinker-puffer"), None);
}

#[test]
fn what_settles_says_what_it_leaves() {
    let details = |name| identity_of(&plane(library_pattern(name))).details();
    let ash = "It leaves 8 blocks, 6 gliders, 4 beehives, 4 blinkers, a boat and 2 more.";
    assert_eq!(details("r-pentomino"), [ash]);
    assert!(details("diehard").is_empty());
}

#[test]
fn a_forecast_beside_a_gun_tells_only_of_the_piece() {
    let gun = plane(library_pattern("glider-gun"));
    let outcome = |piece: Pattern| forecast(&mut analyst(), &gun, &piece).unwrap().outcome;
    let far = Cell::new(0, -200);
    let pre_block = Pattern::from_iter([(0, 0), (1, 0), (0, 1)].map(|(x, y)| Cell::new(x, y)));
    let left = outcome(pre_block.moved(far));
    assert!(
        matches!(&left, Outcome::LeavesBesideGrowth(new) if listed(new) == "a block"),
        "{left:?}"
    );
    assert_eq!(outcome(gun.cells.moved(far)), Outcome::MeetsNothing { within: Some(1024) });
}

#[test]
fn one_half_of_a_gun_beside_the_other_is_forecast_to_make_it() {
    let gun = library_pattern("glider-gun");
    let bounds = gun.bounds().unwrap();
    let half = gun.within(Area { width: bounds.width / 2 + 1, ..bounds });
    let outcome = forecast(&mut analyst(), &plane(gun.without(&half)), &half).unwrap().outcome;
    assert_eq!(outcome, Outcome::MakesGun { period: 30 });
}

#[test]
fn every_apgcode_draws_the_object_that_it_names() {
    for entry in library::entries().iter().filter(|it| it.repeats() && it.period() < Some(50)) {
        let code = identity_of(&entry.document.world).apgcode.unwrap();
        assert_eq!(identity_of(&plane(decoded(&code))).apgcode, Some(code));
    }
}

#[test]
fn catagolues_soups_make_what_is_listed_and_live_as_long() {
    let recipe = Recipe::Catagolue { root: "test".into(), symmetry: "D2_+1".parse().unwrap() };
    let (soups, control) = (Soups { recipe, rule: Rule::LIFE, limit: LIMIT }, Control::default());
    let haul = soups.haul(0..60, Resources::default(), &control).unwrap();
    let longest = soups.longest_lived(&haul, Resources::default(), &control).unwrap();
    let lifespan = |soup| (identity_of(&soups.world(soup)).kind.generation().unwrap(), soup);
    let mut all: Vec<_> = (0..60).map(lifespan).collect();
    all.sort_by_key(|&(lifespan, soup)| (u64::MAX - lifespan, soup));
    assert_eq!(longest, all[..5]);
    for count in &haul.tally.rarest_first()[..4] {
        assert!(census_of(&soups.world(count.soup)).contains(count.label()));
    }
}

#[test]
fn a_soup_that_grows_has_its_engine_named_and_the_rest_counted() {
    let recipe = Recipe::Catagolue { root: "b".into(), symmetry: Default::default() };
    let soups = Soups { recipe, rule: Rule::LIFE, limit: LIMIT };
    let kinds =
        [(61_637, "glider-producing"), (117_365, "block-laying"), (343_405, "block-laying")];
    for (soup, kind) in kinds {
        let haul = soups.haul(soup..soup + 1, Resources::default(), &Control::default()).unwrap();
        let growing: Vec<_> =
            haul.first_growing.iter().map(|(soup, it)| (*soup, it.to_string())).collect();
        assert_eq!(growing, [(soup, format!("{kind} switch engine"))]);
        let objects: u64 = haul.tally.commonest_first().iter().map(|it| it.count).sum();
        assert!((1..200).contains(&objects), "{objects}");
    }
}

#[test]
fn only_rules_that_settle_are_searched() {
    let settles = |rule: &str| {
        check_settles(rule.parse().unwrap(), Resources::default(), &Control::default()).is_ok()
    };
    assert_eq!(
        ["B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B34/S34"].map(settles),
        [true, true, true, false, false]
    );
}

fn collide(ship: &str, target: &str) -> Result<Outcomes, CannotCollide> {
    let control = Control::default();
    let collisions =
        Collisions::of(&library_pattern(ship), &library_pattern(target), Rule::LIFE, &control)?;
    Ok(collisions.outcomes(LIMIT, Resources::default(), &control)?)
}

#[test]
fn collisions_are_as_many_as_are_known_and_each_leaves_what_is_said() {
    let Outcomes { settled, unsettled } = collide("glider", "glider").unwrap();
    let ways =
        |outcomes: &[collide::Outcome]| outcomes.iter().map(|it| it.starts.len()).sum::<usize>();
    assert_eq!((settled.len(), ways(&settled), unsettled.len()), (22, 71, 0));
    assert_eq!((listed(&settled[0].objects), settled[0].starts.len()), ("nothing".into(), 28));
    for outcome in &settled {
        let start = plane(outcome.starts[0].clone());
        assert_eq!(start.population(), 10);
        assert_eq!(census(&mut analyst(), &start, LIMIT).unwrap().1, outcome.objects);
    }
    assert_eq!(ways(&collide("glider", "block").unwrap().settled), 6);
    assert_eq!(collide("block", "glider").err(), Some(CannotCollide::Stays));
    assert_eq!(collide("glider", "acorn").err(), Some(CannotCollide::TargetIsNoObject));
}
