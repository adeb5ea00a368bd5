//! A dish against the naive twin: across its strips, as it widens, and after edits.

use proptest::prelude::*;

use super::*;
use crate::engine::circuit::rules_from;
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::testing::{any_cells, any_rule, library_pattern, naive_advance, seeded};

fn pattern_of(dish: &Dish) -> Pattern {
    let mut cells = Vec::new();
    dish.visit(Area::PLANE, |spot| cells.push(cell_at(spot)));
    cells.into_iter().collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_path_matches_the_naive_twin_and_tells_what_changed(
        (cells, edit, rule) in (any_cells(), any_cells(), any_rule()),
        (x, y) in (0..64i128, 0..64i128),
    ) {
        let near = |cells| Pattern::from_iter::<std::collections::BTreeSet<Cell>>(cells).within(Area::new(Cell::default(), 1, 1).grown(300));
        let (cells, edit) = (near(cells), near(edit).moved(Cell::new(x, y)));
        let area = cells.bounds().into_iter().fold(Area::new(Cell::new(x, y), 1, 1), Area::joined);
        let mut world = naive_advance(&World::new(cells.clone(), Topology::Plane, rule), 4);
        world.cells = world.cells.differences(&edit);
        let before = naive_advance(&world, 2);
        let after = naive_advance(&before, 2).cells;
        let changes = before.cells.differences(&after);
        for simd in Simd::available() {
            let (mut dish, mut areas) = (Dish::new(&cells, area, rules_from(rule, 0), simd), Vec::new());
            dish.advance(4);
            dish.flip(edit.cells().into_iter());
            dish.advance(4);
            prop_assert_eq!(&pattern_of(&dish), &after, "{:?}", simd);
            prop_assert_eq!((dish.population().into(), dish.bounds()), (after.population(), after.bounds()));
            dish.changes(&mut areas);
            prop_assert_eq!(areas.iter().copied().reduce(Area::joined), changes.bounds());
            prop_assert!(changes.cells().iter().all(|&cell| areas.iter().any(|it| it.contains(cell))));
        }
    }
}

#[test]
fn it_widens_ahead_of_what_moves_at_the_speed_of_light() {
    let ship = Pattern::from_iter([[0, 0], [0, 1], [1, -1], [1, 2]].map(cell_at));
    let rule: Rule = "B2/S".parse().unwrap();
    (0..4).fold(ship, |ship, _| {
        let mut dish = Dish::new(&ship, ship.bounds().unwrap(), [rule; 2], Simd::best());
        dish.advance(600);
        let world = World::new(ship.clone(), Topology::Plane, rule);
        assert_eq!(pattern_of(&dish), naive_advance(&world, 600).cells);
        ship.turned(crate::model::pattern::Turn::Clockwise)
    });
}

#[test]
fn ash_sleeps_and_falls_into_clusters_wherever_it_lies() {
    let (blinker, block) = (library_pattern("blinker"), library_pattern("block"));
    for x in 0..64 {
        let at = |cells: &Pattern, by| cells.moved(Cell::new(x + by, x));
        let ash = at(&block, 0).union(&at(&block, 3)).union(&at(&blinker, 12));
        let area = Area::new(Cell::default(), 80, 80);
        let (mut dish, mut sizes) = (Dish::new(&ash, area, [Rule::LIFE; 2], Simd::best()), vec![]);
        dish.advance(1 << 60);
        dish.into_clusters(|cells| sizes.push(cells.len()));
        sizes.sort();
        assert_eq!(sizes, [3, 8]);
    }
}
