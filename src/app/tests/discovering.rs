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
    assert!(rig.app.session.timeline.notes().name.as_ref().unwrap().starts_with("Soup "));
    assert!(rig.population() > 90 && rig.app.session.panels.open.is_none());
    rig.click("Undo");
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
        rig.app.session.identify_watch.as_ref()?.objects.found()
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
