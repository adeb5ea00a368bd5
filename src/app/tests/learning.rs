//! The course, and a teacher's task.

use super::files::{Desk, write};
use super::*;
use crate::library::lessons;

/// A column, a row and a state.
type Click = (Coord, Coord, u8);

/// For each step, the cells to click as its file has them, and the state to draw in.
#[rustfmt::skip]
const SOLUTIONS: &[(&str, &[Click])] = &[
    ("company", &[(1, 0, 1), (0, 1, 1)]),
    ("birth", &[(1, 1, 1)]),
    ("crowding", &[(1, 1, 1), (-1, 1, 1), (1, -1, 1)]),
    ("guess", &[(-1, 0, 1), (0, -1, 1), (0, 1, 1), (1, 0, 1)]),
    ("guess-again", &[(-1, 0, 1), (0, -2, 1), (1, 0, 1)]),
    ("block", &[(0, 0, 1)]),
    ("beehive", &[(-2, 0, 1), (1, 0, 1)]),
    ("boat", &[(1, 1, 1)]),
    ("blinker", &[(-1, 0, 1), (0, 0, 1), (1, 0, 1)]),
    ("toad", &[(-2, 0, 1)]),
    ("fifteen", &[(3, 0, 1), (4, 0, 1), (-5, 0, 1)]),
    ("glider", &[(0, -1, 1)]),
    ("spaceship", &[(-2, 0, 1)]),
    ("long-life", &[(0, 1, 1)]),
    ("crash", &[(-6, 0, 1), (-6, 1, 1), (-5, 0, 1), (-5, 2, 1), (-4, 0, 1)]),
    ("building", &[(-2, 0, 1), (-2, 1, 1), (-1, 0, 1), (-1, 2, 1), (0, 0, 1)]),
    ("eater", &[(1, 1, 1)]),
    ("gun", &[(-18, -4, 1), (-17, -4, 1), (-18, -3, 1), (-17, -3, 1)]),
    ("seeds", &[(1, 1, 1)]),
    ("brain", &[(0, 1, 2)]),
    ("wire", &[(1, 0, 3)]),
    ("gate", &[(2, 2, 3), (1, 2, 3)]),
    ("backwards", &[]),
];

#[test]
fn every_step_is_unsolved_at_first_and_can_be_solved() {
    let mut rig = Rig::new("");
    ["Learn", "Begin"].into_iter().for_each(|label| rig.click(label));
    assert_eq!(SOLUTIONS.len(), lessons::all().len());
    for (step, &(id, clicks)) in SOLUTIONS.iter().enumerate() {
        assert_eq!(rig.app.session.lesson().map(|it| lessons::all()[it].id), Some(id));
        assert!(
            !rig.app.session.watches.goal.is_met() && rig.button("Next step").is_none(),
            "{id}"
        );
        let middle = rig.world().topology.middle();
        for &(x, y, state) in clicks {
            if state > 1 {
                rig.click(&format!("State {state}"));
            }
            rig.click_cell(Button::Left, middle.x + x, middle.y + y);
        }
        if clicks.is_empty() {
            rig.find_a_parent("Find a parent");
        }
        assert!(
            rig.app.session.watches.goal.is_met(),
            "{id}: {:?}",
            rig.app.session.watches.goal.verdict()
        );
        // It stays solved while the pupil watches it run.
        rig.click("Next");
        rig.click(if step + 1 < SOLUTIONS.len() { "Next step" } else { "All the steps" });
    }
    assert_eq!(rig.app.session.preferences.lessons_done.len(), SOLUTIONS.len());
    assert!(rig.app.session.tabs.open.is_empty());
}

#[test]
fn an_answer_is_saved_as_drawn_under_the_pupils_name_and_still_knows_its_start() {
    let folder = tempfile::tempdir().unwrap();
    let goal = "#C Goal: Oscillator; change at most 1 cell\n#C Hint: Longer.";
    write(&folder, "row.rle", &format!("#N Row\n#O Teacher\n{goal}\nx = 2, y = 1\n2o!"));
    let mut desk = Desk::new("", &folder);
    // Until it is changed it is still the task, which a teacher may pass on with no name.
    desk.click(&["Open", "row.rle", "Open this", "Save"]);
    assert_eq!(desk.rig.app.session.panels.open, Some(crate::session::Panel::Save));
    desk.click(&["Cancel", "Hint"]);
    desk.rig.click_cell(Button::Left, 2, 0);
    desk.click(&["Next", "Save answer"]);
    desk.rig.type_text("Ada L");
    desk.click(&["Go on", "Save here"]);
    let answer = std::fs::read_to_string(folder.path().join("row-answer-ada-l.rle")).unwrap();
    assert!(answer.contains("#O Ada L\n") && answer.ends_with("\n3o!\n"), "{answer}");

    desk.click(&["Open", "row-answer-ada-l.rle", "Open this"]);
    assert!(desk.rig.app.session.watches.goal.is_met());
    desk.rig.click_cell(Button::Left, 9, 9);
    desk.click(&["Start again"]);
    assert_eq!(desk.rig.cells(), cells(&[(0, 0), (1, 0)]));
}

#[test]
fn an_unsolved_step_keeps_its_drawing_in_a_tab_and_says_so() {
    let mut rig = Rig::new("");
    rig.click("Learn");
    rig.click("Begin");
    rig.click_cell(Button::Left, 0, 0);
    rig.click("Learn");
    rig.click("Begin");
    assert_eq!(rig.app.session.tabs.open.len(), 1);
    assert!(rig.notice().contains("step 1 is kept in its own tab"), "{}", rig.notice());
}
