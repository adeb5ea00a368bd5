//! The solver beside trying every pattern, on boards that are small enough for that.

use super::*;
use crate::analysis::objects::cycle::Cycle;
use crate::base::control::Control;
use crate::base::geom::{Cell, Size};
use crate::model::pattern::Pattern;
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::testing::{Dice, naive_advance, rule_from, seeds};

fn effort() -> Effort {
    Effort::new(Effort::USUAL, &Control::default())
}

/// Every pattern of 3x3 cells.
fn all_patterns() -> impl Iterator<Item = Pattern> {
    (0..512).map(|bits| {
        (0..9).filter(|bit| bits >> bit & 1 == 1).map(|bit| Cell::new(bit % 3, bit / 3)).collect()
    })
}

#[test]
fn the_least_parent_is_found_just_when_there_is_one() {
    let mut outcomes = Vec::new();
    for seed in seeds(24) {
        let mut dice = Dice::new(seed);
        let topology =
            *dice.pick(&[Topology::Torus(Size::square(3)), Topology::Bounded(Size::square(3))]);
        let (rule, generations) = (rule_from(&mut dice), 1 + dice.below(2) as u64);
        let pairs = all_patterns().map(|cells| {
            (
                cells.population(),
                naive_advance(&World::new(cells, topology, rule), generations).cells,
            )
        });
        let pairs: Vec<_> = pairs.collect();
        for target in [dice.pick(&pairs).1.clone(), all_patterns().nth(dice.below(512)).unwrap()] {
            let least = pairs.iter().filter(|it| it.1 == target).map(|it| it.0).min();
            let options = Options { margin: Some(3), fewest: true };
            let answer =
                parent(&World::new(target, topology, rule), generations, options, &mut effort())
                    .unwrap();
            assert_eq!(answer.world.map(|it| it.population()), least, "seed {seed}");
            outcomes.push(answer.outcome);
        }
    }
    assert!(outcomes.contains(&Outcome::Orphan) && !outcomes.contains(&Outcome::Unknown));
}

#[test]
fn a_box_has_an_oscillator_just_when_trying_every_pattern_finds_one() {
    let mut found = 0;
    for seed in seeds(40) {
        let rule = rule_from(&mut Dice::new(seed));
        let is_p2 = |cells: Pattern| {
            let first = World::new(cells, Topology::Plane, rule);
            let second = naive_advance(&first, 1);
            let is_inside =
                second.cells.bounds().is_some_and(|it| Size::square(3).area().encloses(it));
            let flashes = rule.has_live_background(0) != rule.has_live_background(1);
            is_inside
                && (flashes || second.cells != first.cells)
                && naive_advance(&second, 1).cells == first.cells
        };
        let cycle = Cycle { period: 2, ..Cycle::STILL };
        let answer =
            search(rule, cycle, Size::square(3), BoxSymmetry::default(), &mut effort()).unwrap();
        assert_eq!(
            answer.outcome == Outcome::Found,
            all_patterns().any(is_p2),
            "seed {seed}: {rule}"
        );
        found += u32::from(answer.outcome == Outcome::Found);
    }
    assert!((3..37).contains(&found), "{found}");
}

#[test]
fn a_word_goes_three_steps_back_with_little_work() {
    let word = "O...O.OOOO.O....O.....OOO.\nO...O.O....O....O....O...O\nOOOOO.OOO..O....O....O...O\nO...O.O....O....O....O...O\nO...O.OOOO.OOOO.OOOO..OOO.";
    let word = crate::format::read(word.as_bytes(), Default::default()).unwrap().world;
    let effort = &mut Effort::new(Effort::USUAL / 4, &Default::default());
    let Answer { world, margin, .. } = parent(&word, 3, Options::default(), effort).unwrap();
    let (found, reach) =
        (world.unwrap(), word.cells.bounds().unwrap().grown(margin.unwrap().into()));
    assert_eq!(crate::testing::naive_advance(&found, 3).cells, word.cells);
    let bounds = found.cells.bounds().unwrap();
    assert!(reach.encloses(bounds) && !reach.grown(-1).encloses(bounds));
}
