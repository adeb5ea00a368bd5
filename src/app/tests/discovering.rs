//! Discover, Collide, and what Identify offers on the board.

use super::*;
use crate::session::task::Task;

fn titles(rig: &Rig) -> Vec<String> {
    rig.app.session.gallery.results.finds.iter().map(|it| it.title.clone()).collect()
}

fn click_exhibit(rig: &mut Rig, title: &str) {
    let hotspots = &rig.app.interface.last_frame.hotspots;
    let label = hotspots.iter().find(|it| it.label.starts_with(title)).unwrap().label.clone();
    rig.click(&label);
}

#[test]
fn discover_shows_the_rarest_first_and_a_click_loads_its_soup() {
    let mut rig = Rig::new("glider --seed 1");
    rig.click("Discover");
    rig.until(|rig| !titles(rig).is_empty());
    let last = titles(&rig).pop().unwrap();
    assert!(last == "block" || last == "blinker", "{last}");
    let title = crate::base::text::sentence(&titles(&rig)[0]);
    click_exhibit(&mut rig, &title);
    assert!(rig.app.session.tab.timeline.notes().name.as_ref().unwrap().starts_with("Soup "));
    assert!(rig.population() > 90 && rig.app.session.panels.open.is_none());
    rig.click("Tab 1");
    assert_eq!(rig.population(), 5);
}

#[test]
fn discover_says_when_a_rule_explodes() {
    let mut rig = Rig::new("--rule B2/S");
    rig.click("Discover");
    rig.until(|rig| rig.app.session.gallery.results.summary.contains("do not settle"));
}

#[test]
fn a_gun_is_outlined_as_one_and_a_nameless_objects_code_is_copied() {
    fn seen(rig: &Rig) -> Option<&crate::analysis::in_view::VisibleObjects> {
        rig.app.session.watches.identify.as_ref()?.objects.found()
    }
    let mut rig = Rig::new("glider-gun");
    rig.click("Identify");
    rig.until(|rig| seen(rig).is_some());
    assert_eq!(seen(&rig).unwrap().guns[0].title, "Gosper glider gun");
    assert!(seen(&rig).unwrap().counts.iter().all(|it| it.title() != "block"));

    let mut rig = Rig::new("xs13_4a960ui");
    rig.click("Identify");
    rig.until(|rig| seen(rig).is_some());
    assert_eq!(seen(&rig).unwrap().counts[0].title(), "13-cell still life");
    rig.click("xs13_4a960ui");
    let copied = rig.effects().pop();
    assert!(matches!(copied, Some(Effect::Do(Task::CopyText(code))) if code == "xs13_4a960ui"));
}

#[test]
fn collide_sets_up_the_outcome_that_is_clicked() {
    let mut rig = Rig::new("glider");
    rig.press(Key::Ctrl('a'));
    rig.click("Collide");
    rig.until(|rig| titles(rig).len() == 22);
    rig.type_text("pond");
    assert_eq!(rig.population(), 5);
    click_exhibit(&mut rig, "A pond");
    assert_eq!(rig.population(), 10);
    assert_eq!(crate::testing::naive_advance(rig.world(), 100).population(), 8);
}

#[test]
fn the_finds_keep_their_places_under_the_pointer_and_one_can_be_picked_up() {
    let mut rig = Rig::new("--seed 1");
    rig.click("Discover");
    rig.until(|rig| !titles(rig).is_empty());
    rig.click("Spaceships");
    let hotspots = &rig.app.interface.last_frame.hotspots;
    let pick_up =
        hotspots.iter().find(|it| it.label.starts_with("Pick up: Glider")).unwrap().clone();
    rig.send(&[Event::Move(pick_up.rect.centre())]);
    let gallery = |rig: &Rig| (titles(rig), rig.app.session.gallery.results.summary.clone());
    let before = gallery(&rig);
    rig.until(|rig| gallery(rig).1 != before.1);
    assert_eq!(titles(&rig), before.0);
    assert!(
        rig.app
            .session
            .gallery
            .results
            .finds
            .iter()
            .any(|it| it.caption.starts_with("c/4 diagonal"))
    );
    rig.click(&pick_up.label);
    rig.click_cell(Button::Left, 9, 9);
    assert_eq!(rig.population(), 5);
}

#[test]
fn a_word_is_taken_three_steps_back_and_appears_again() {
    let mut rig = Rig::new("tests/solve/least-hi.rle --size 100");
    let word = rig.cells();
    rig.find_a_parent("Go three steps back");
    assert_ne!(rig.cells(), word);
    rig.type_text("...");
    assert_eq!(rig.cells(), word);
    rig.press_all(&[Key::Ctrl('z'); 2]);
    assert_eq!((rig.cells(), rig.generation()), (word, 0));
}

#[test]
fn a_selection_is_completed_and_a_rule_is_searched_for_a_speed() {
    let mut rig = Rig::new("");
    rig.drag_cells(Button::Left, &[(10, 10), (14, 10)]);
    let drawn = rig.cells();
    rig.press(Key::Ctrl('a'));
    rig.click("Complete");
    rig.choose_first_find();
    assert!(
        rig.cells().is_superset(&drawn)
            && crate::testing::naive_advance(rig.world(), 1).cells == rig.world().cells
    );
    ["Discover", "By period", "c/3"].into_iter().for_each(|label| rig.click(label));
    rig.choose_first_find();
    assert_eq!(
        crate::testing::naive_advance(rig.world(), 3).cells,
        rig.world().cells.moved(Cell::new(0, -1))
    );
}
