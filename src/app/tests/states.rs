//! Rules of more than two states, in the window.

use super::*;
use crate::format::{Format, Kind, ReadOptions, journal};
use crate::session::task::Reply;
use crate::ui::reason;

fn states(rig: &Rig, row: Coord) -> Vec<u8> {
    (1..=5).map(|x| rig.world().cells.state_at(Cell::new(x, row))).collect()
}

/// A wire of five cells in row 4, with an electron at its left end.
fn wire(line: &str) -> Rig {
    let mut rig = Rig::new(&format!("--size 20 --rule WireWorld {line}"));
    rig.drag_cells(Button::Left, &[(1, 4), (5, 4)]);
    rig.press(Key::Char('{'));
    rig.click_cell(Button::Left, 1, 4);
    rig.click("State 1");
    rig.click_cell(Button::Left, 2, 4);
    rig
}

#[test]
fn the_picker_shows_only_with_states_and_reaches_them_all() {
    assert!(Rig::new("").button("State 1").is_none());
    let mut rig = Rig::new("--rule /2/256 --window 480x360");
    rig.click("<");
    rig.click("State 254");
    rig.click_cell(Button::Left, 50, 50);
    assert_eq!(rig.world().cells.state_counts(), [(254, 1)].into());
}

#[test]
fn a_wire_is_drawn_run_explained_and_undone() {
    let mut rig = wire("");
    assert_eq!(states(&rig, 4), [2, 1, 3, 3, 3]);
    let why = "With 1 electron head and 1 wire beside it, it goes to state 1 (electron head).";
    assert_eq!(
        reason(rig.world(), Cell::new(3, 4)),
        format!("This cell is in state 3 (wire). {why}")
    );
    rig.click("Explain");
    rig.click("Next");
    assert_eq!(states(&rig, 4), [3, 2, 1, 3, 3]);
    rig.click("Back");
    rig.press_all(&[Key::Ctrl('z'); 3]);
    assert_eq!(states(&rig, 4), [2, 3, 3, 3, 3]);
}

#[test]
fn a_drag_from_a_wire_draws_a_branch_and_a_click_erases() {
    let mut rig = wire("");
    rig.click("State 3");
    rig.drag_cells(Button::Left, &[(4, 4), (4, 6)]);
    rig.click_cell(Button::Left, 5, 4);
    assert_eq!([4, 6].map(|row| states(&rig, row)), [[2, 1, 3, 3, 0], [0, 0, 0, 3, 0]]);
}

#[test]
fn a_teacher_goes_from_brians_brain_to_a_circuit() {
    let mut rig = Rig::new("--window 1024x768");
    rig.find("brian");
    rig.click("Random");
    assert_eq!(rig.world().rule.to_string(), "/2/3");
    rig.app.session.apply(crate::session::Command::Arm("wire-xor"));
    rig.send(&[]);
    assert!(rig.notice().contains("made for WireWorld. Clear the board"), "{}", rig.notice());
    rig.click_cell(Button::Left, 50, 50);
    assert!(rig.notice().contains("lacks. Clear the board"), "{}", rig.notice());
    rig.click("Clear");
    rig.click_cell(Button::Left, 50, 50);
    rig.click("Put away");
    assert_eq!((rig.world().rule.to_string(), rig.notice()), ("WireWorld".into(), ""));
    assert!(rig.population() > 0 && rig.app.session.editor.armed().is_none());
}

#[test]
fn the_pen_starts_afresh_with_a_rule_file_and_after_one() {
    let mut rig = Rig::new("--rule 345/2/4");
    rig.click("State 2");
    for (rule, pen) in [("/2/3", 2), ("WireWorld", 3), ("345/2/4", 1)] {
        let rule = rule.parse::<crate::model::rule::Rule>().unwrap();
        rig.app.session.apply(crate::session::Command::SetRule(rule.into()));
        assert_eq!(rig.app.session.editor.state, pen, "{rule}");
    }
}

#[test]
fn states_have_the_rules_colours_unless_one_is_given() {
    let shown = |rig: Rig| [1, 2, 3, 9].map(|x| rig.colour_of(x, 4).0);
    assert_eq!(shown(wire(""))[..3], [0xffffff, 0x3ca0ff, 0xd68028]);
    let [tail, head, _, empty] = shown(wire("--live-color red --dead-color white"));
    assert!((head, empty) == (0xff0000, 0xffffff) && tail != empty);
}

#[test]
fn states_survive_turning_copying_and_recovery() {
    let mut rig = wire("");
    rig.press_all(&[Key::Ctrl('a'), Key::Char('m'), Key::Ctrl('c')]);
    assert_eq!(states(&rig, 4), [3, 3, 3, 1, 2]);
    let Some(Effect::Do(Task::Copy(copied))) = rig.effects().pop() else {
        panic!("nothing was copied")
    };
    let mut text = Vec::new();
    Format::from(Kind::Rle).write(&copied, &mut text).unwrap();

    let mut other = Rig::new("--size 20");
    other
        .app
        .receive(Reply::Pasted(crate::format::read(&text, ReadOptions::default()).unwrap().into()));
    let corner = other.world().cells.bounds().unwrap().corner();
    assert_eq!(
        (other.world().cells.moved(Cell::new(1, 4) - corner), other.world().rule),
        (rig.world().cells.clone(), rig.world().rule)
    );

    let (document, mut kept) = (rig.app.session.tab.timeline.document(), Vec::new());
    journal::begin(&document, &mut kept).unwrap();
    journal::Entry::new(&document.world, &Default::default()).unwrap().write(&mut kept).unwrap();
    assert_eq!(journal::read(&mut &kept[..], 1 << 20).unwrap(), document);
}

#[test]
fn a_rule_with_fewer_states_says_what_it_removes() {
    let mut rig = wire("");
    rig.click("Rule");
    rig.type_text("Life");
    rig.press(Key::Enter);
    assert!(states(&rig, 4) == [0, 1, 0, 0, 0] && rig.notice().contains("Removed 4 cells"));
    rig.click("Make your own");
    rig.click("History");
    assert_eq!(rig.world().rule.to_string(), "LifeHistory");
    rig.press(Key::Ctrl('u'));
    rig.type_text("Langtons-Loops");
    rig.press(Key::Enter);
    assert!(matches!(rig.effects()[..], [Effect::Do(Task::FindRule { .. })]));
}

#[test]
fn each_family_is_explained() {
    for (text, x, words) in [
        ("x = 2, y = 1, rule = 345/2/4\nAB!", 1, "It goes to state 3 (dying) whatever"),
        ("x = 3, y = 2, rule = LifeHistory\n3A$.F!", 1, "It touches a boundary"),
        ("x = 3, y = 2, rule = LifeHistory\nCAE!", 1, "2 live neighbours, so it survives"),
        (
            "x = 9, y = 1, rule = R2,C2,S1-2,B4,NN\n9o!",
            1,
            "4 live cells in range, with itself, so it dies: survival takes 2 to 3",
        ),
    ] {
        let world = crate::format::read(text.as_bytes(), ReadOptions::default()).unwrap().world;
        let reason = reason(&world, Cell::new(x, 0));
        assert!(reason.contains(words), "{reason}");
    }
}

#[test]
fn on_hexagons_an_oscillator_turns_by_sixths_and_stays_one() {
    use crate::model::pattern::Turn;
    let world = crate::format::read(
        include_bytes!("../../../tests/rules/hex-turn.rle"),
        Default::default(),
    )
    .unwrap()
    .world;
    let later = |cells: &_| {
        crate::testing::naive_advance(&World { cells: Clone::clone(cells), ..world.clone() }, 3)
            .cells
    };
    for (turn, times) in
        [(Turn::Clockwise, 6), (Turn::Anticlockwise, 6), (Turn::Mirror, 2), (Turn::Flip, 2)]
    {
        let turned = |cells: &_| crate::model::symmetry::turned(cells, turn, &world.rule).unwrap();
        assert_eq!(later(&turned(&world.cells)), turned(&later(&world.cells)));
        assert_eq!((0..times).fold(world.cells.clone(), |cells, _| turned(&cells)), world.cells);
    }
}
