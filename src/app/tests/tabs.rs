//! Tabs, and the ways in which work must never be lost.

use super::editing::{copied, paste};
use super::files::{Desk, write};
use super::*;
use crate::format::{Format, Kind};
use crate::session::Command;
use crate::session::task::Reply;

/// The populations of the edits that a new window would be offered, in order.
fn left_behind(desk: Desk, folder: &tempfile::TempDir) -> Vec<u128> {
    use crate::shell::io::autosave_store::AutosaveStore;
    drop(desk);
    let leftovers = AutosaveStore::new(folder.path().join(".unsaved")).leftovers();
    let mut left: Vec<_> =
        leftovers.iter().map(|it| AutosaveStore::summary(&it.path).unwrap().population).collect();
    left.sort_unstable();
    left
}

fn drawn(line: &str, folder: &tempfile::TempDir) -> Desk {
    let mut desk = Desk::new(line, folder);
    desk.rig.drag_cells(Button::Left, &[(5, 5), (6, 5)]);
    desk.work();
    desk
}

#[test]
fn each_tab_has_its_own_world_and_undo_and_only_the_one_in_view_runs() {
    let mut rig = Rig::new("glider pulsar");
    rig.click("Start");
    rig.pick_up("block");
    rig.press(Key::CtrlTab);
    rig.wait(1000, 10);
    assert_eq!((rig.population(), rig.generation()), (48, 0));
    rig.click_cell(Button::Left, -9, -9);
    rig.press_all(&[Key::Ctrl('t'), Key::Ctrl('w'), Key::Ctrl('w')]);
    assert!(
        rig.population() == 5
            && rig.app.session.player.is_running()
            && rig.button("Tab 1").is_none()
    );
    rig.click("Restore");
    assert_eq!(rig.population(), 52);
    rig.click("Undo");
    assert_eq!(rig.population(), 48);
}

#[test]
fn opening_neither_overwrites_a_journal_nor_lends_its_name_to_other_cells() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "collection.rle", "5o!");
    let mut desk = drawn("", &folder);
    desk.click(&["Open", "collection.rle", "Open this", "Undo"]);
    assert_eq!(desk.rig.population(), 5);
    desk.rig.click_cell(Button::Left, 9, 9);
    desk.click(&["Tab 1", "Save"]);
    assert_eq!(desk.rig.app.session.panels.typed, "pattern.rle");
    assert_eq!(left_behind(desk, &folder), [2, 6]);
    let mut desk = drawn("", &folder);
    desk.click(&["Restore", "Close tab 1"]);
    assert_eq!(left_behind(desk, &folder), [2, 2, 6]);
}

#[test]
fn a_save_that_drops_states_keeps_the_journal() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = drawn("--rule WireWorld", &folder);
    desk.click(&["Save", "Plaintext", "Save here"]);
    assert!(desk.rig.notice().contains("drops the states"));
    assert_eq!(left_behind(desk, &folder), [2]);
}

#[test]
fn a_failed_journal_is_tried_again_and_close_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let in_the_way = write(&folder, ".unsaved", "");
    let mut desk = drawn("", &folder);
    desk.rig.click("Close");
    assert!(desk.rig.notice().contains("could not be kept") && desk.rig.effects().is_empty());
    std::fs::remove_file(in_the_way).unwrap();
    (0..2).for_each(|_| desk.work());
    assert_eq!(left_behind(desk, &folder), [2]);
}

#[test]
fn after_a_run_save_never_picks_an_empty_board_unasked() {
    for (choice, cells, left) in [(None, "2o!", vec![]), (Some("As now"), "\n!", vec![2])] {
        let folder = tempfile::tempdir().unwrap();
        let mut desk = drawn("", &folder);
        desk.click(&[&["Next", "Save"], choice.as_slice(), &["Save here"]].concat());
        assert!(
            std::fs::read_to_string(folder.path().join("pattern.rle")).unwrap().contains(cells)
        );
        assert_eq!(left_behind(desk, &folder), left);
    }
}

#[test]
fn a_name_outlasts_a_crash_and_more_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = drawn("", &folder);
    desk.click(&["Notes"]);
    desk.rig.type_text("Mine");
    desk.work();
    drop(desk);
    let mut desk = Desk::new("", &folder);
    desk.click(&["Restore"]);
    desk.rig.click_cell(Button::Left, 9, 9);
    assert_eq!((desk.rig.app.title(), desk.rig.population()), ("Mine - Life".into(), 3));
}

#[test]
fn a_post_is_pasted_whole_and_copied_as_it_was() {
    let script = "#C [[ ZOOM 4 GPS 25 COLOR LABEL Red\n#C LABEL 60 -9 4 \"Here\" ]]\n";
    let post = format!(
        "#N Line\n#O Someone\n#C It is long.\n{script}x = 120, y = 1, rule = B36/S23\n120o!\n"
    );
    let mut rig = Rig::new("");
    paste(&mut rig, &post);
    rig.send(&[]);
    let reddish = |rig: &Rig| {
        rig.app.canvas.pixels().iter().filter(|&&it| it >> 16 > 200 && it & 0xffff < 0x3000).count()
    };
    assert!(
        rig.rect_of(0, 0).width == 4
            && reddish(&rig) > 20
            && rig.button("Put away Comments").is_some()
    );
    assert_eq!(rig.app.session.player.speed, crate::settings::Speed::Rate(25.0));
    let copy = |rig: &mut Rig| {
        let mut text = Vec::new();
        rig.press(Key::Ctrl('c'));
        Format::from(Kind::Rle).write(&copied(rig), &mut text).unwrap();
        String::from_utf8(text).unwrap()
    };
    assert_eq!(copy(&mut rig), post);
    rig.click_cell(Button::Left, 60, 9);
    assert!(copy(&mut rig).contains(&format!("#C > It is long.\n{script}")));
    rig.find("labels");
    assert_eq!(reddish(&rig), 0);

    rig.press(Key::CtrlShift('o'));
    assert!(rig.asks_to_paste());
    rig.app.receive(Reply::Pasted(crate::library::get("block").unwrap().document.clone().into()));
    assert_eq!((rig.population(), rig.app.session.tabs.place), (4, 1));
}

#[test]
fn a_large_pattern_is_found_round_and_keeps_its_colours_from_afar() {
    let mut rig = Rig::new("glider-gun --rule LifeHistory");
    rig.go_to("8000");
    rig.press(Key::Home);
    let trail = rig.app.session.tab.viewport.look.colour_of(2).0;
    assert!(rig.app.session.tab.viewport.camera.zoom.shrink() > 0 && rig.count(trail) > 100);
    let before = rig.count(trail);
    let living = rig.world().population();
    rig.find("clear trail");
    assert_eq!((rig.world().cells.population(), rig.world().population()), (living, living));
    assert!(rig.count(trail) < before);
    rig.click("Go to");
    rig.click("A cell");
    rig.type_text("1500, -70");
    rig.press(Key::Enter);
    assert_eq!(rig.app.session.tab.viewport.middle_cell(), Cell::new(1500, -70));
    let area = Area::new(Cell::new(7, 7), 30, 30);
    rig.app.session.apply(Command::Select(Some(area)));
    rig.find("fit selection");
    let view = rig.app.session.tab.viewport.camera.cells_in_view();
    assert!(view.encloses(area) && view.height < 45);
}
