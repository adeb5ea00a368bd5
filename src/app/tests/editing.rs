//! Undo, Back, the selection and the Rule panel.

use super::*;
use crate::format::{Document, ReadOptions};
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::session::task::Reply;
use crate::testing::naive_advance;
use crate::ui::input::event::Button::{Left, Right};

const BOARDS: [&str; 3] = ["--size 40", "--size 40 --topology bounded", "--topology plane"];

#[test]
fn undo_goes_by_stroke_and_redo_returns() {
    for board in BOARDS {
        let mut rig = Rig::new(board);
        let mut states = vec![rig.world().clone()];
        let steps: [fn(&mut Rig); 6] = [
            |rig| rig.drag_cells(Left, &[(2, 2), (12, 2), (12, 9)]),
            |rig| rig.drag_cells(Right, &[(20, 20), (5, 2), (6, 2)]),
            |rig| rig.type_text("..."),
            |rig| rig.click("Random"),
            |rig| rig.type_text("d."),
            |rig| rig.click("Clear"),
        ];
        for step in steps {
            step(&mut rig);
            // Erasing nothing is no step.
            rig.click_at(Right, Pixel::new(3, 3));
            states.push(rig.world().clone());
        }
        rig.click("Undo");
        assert_eq!(rig.world(), &states[5]);
        rig.repeat(4, |rig| rig.press(Key::Ctrl('z')), |rig| *rig.world() == states[4]);
        for state in states[..4].iter().rev() {
            rig.press(Key::Ctrl('z'));
            assert_eq!(rig.world(), state, "{board}");
        }
        for state in &states[1..5] {
            rig.press(Key::Ctrl('y'));
            assert_eq!(rig.world(), state, "{board}");
        }
    }
}

#[test]
fn back_retraces_a_long_run_and_the_edits_in_it() {
    for board in ["--size 60", "--size 60 --topology bounded", "", "-r b/2/50"] {
        let line = |generations| format!("acorn {board} --seed 1 -n {generations}");
        let at = |generations| {
            let settings = crate::cli::settings_for(&line(0)).unwrap();
            let mut simulator = crate::shell::io::source::load(&settings).unwrap().0;
            simulator.advance(generations as u64, &Default::default()).unwrap();
            simulator.into_world()
        };
        let mut rig = Rig::new(&line(300));
        rig.click("Next");
        let top = rig.generation() as usize;
        rig.type_text(",");
        assert_eq!(*rig.world(), at(top - 1), "{board}");
        rig.type_text(&",".repeat(top - 38));
        assert_eq!(*rig.world(), at(37), "{board}");
        rig.type_text("c");
        let edited = rig.world().clone();
        rig.type_text(".....,,,,,");
        assert_eq!(*rig.world(), edited);
        rig.type_text(",");
        assert_eq!(*rig.world(), at(36), "{board}");
        rig.type_text(&",".repeat(50));
        assert_eq!(*rig.world(), at(0), "{board}");
    }
}

#[test]
fn back_works_after_a_leap() {
    let mut rig = Rig::new("glider -n 2^40");
    let far = rig.world().clone();
    rig.click("Back");
    assert_eq!(naive_advance(rig.world(), 1), far);
}

#[test]
fn a_selection_moves_over_other_cells_without_harm_and_turns() {
    for board in BOARDS {
        let mut rig = Rig::new(board);
        rig.drag_cells(Left, &[(2, 2), (4, 2), (4, 3)]);
        rig.click_cell(Left, 10, 3);
        let before = rig.world().clone();
        rig.click("Select");
        rig.drag_cells(Left, &[(2, 1), (4, 3)]);
        rig.drag_cells(Left, &[(3, 2), (9, 2), (10, 3), (20, 12)]);
        let moved = cells(&[(10, 3), (19, 12), (20, 12), (21, 12), (21, 13)]);
        assert_eq!(rig.cells(), moved, "{board}");
        rig.click("Turn right");
        assert_eq!(rig.cells(), cells(&[(10, 3), (20, 11), (20, 12), (20, 13), (19, 13)]));
        rig.type_text("[m");
        assert_eq!(rig.cells(), cells(&[(10, 3), (19, 12), (20, 12), (21, 12), (19, 13)]));
        rig.press(Key::Delete);
        assert_eq!(rig.cells(), cells(&[(10, 3)]));
        (0..5).for_each(|_| rig.click("Undo"));
        assert_eq!(*rig.world(), before);
    }
}

#[test]
fn a_selection_wraps_on_a_torus_and_stops_at_a_wall() {
    for (board, expected) in
        [(BOARDS[0], [(39, 5), (0, 5), (1, 5)]), (BOARDS[1], [(37, 5), (38, 5), (39, 5)])]
    {
        let mut rig = Rig::new(board);
        rig.drag_cells(Left, &[(30, 5), (32, 5)]);
        rig.press(Key::Ctrl('a'));
        rig.drag_cells(Left, &[(30, 5), (39, 5)]);
        assert_eq!(rig.cells(), cells(&expected));
        rig.type_text("..");
        rig.press(Key::Ctrl('x'));
        assert_eq!(
            copied(&mut rig).world.cells.cells().into_iter().collect::<CellSet>(),
            cells(&[(0, 0), (1, 0), (2, 0)])
        );
        assert_eq!(rig.population(), 0);
    }
}

pub fn copied(rig: &mut Rig) -> Document {
    let copy =
        |effect| if let Effect::Do(Task::Copy(document)) = effect { Some(*document) } else { None };
    rig.effects().into_iter().find_map(copy).expect("nothing was copied")
}

pub fn paste(rig: &mut Rig, text: &str) {
    rig.press(Key::Ctrl('v'));
    assert!(rig.asks_to_paste());
    rig.app.receive(Reply::Pasted(
        crate::format::read(text.as_bytes(), ReadOptions::default()).unwrap().into(),
    ));
}

#[test]
fn a_paste_is_armed_unless_the_board_is_empty() {
    let mut rig = Rig::new("");
    paste(&mut rig, "x = 3, y = 1, rule = B36/S23:T50,50\n3o!");
    assert_eq!((rig.population(), rig.world().rule.to_string()), (3, "B36/S23".into()));
    paste(&mut rig, "3o!");
    assert!(rig.world().rule != Rule::LIFE && rig.notice().contains("B3/S23"));
    rig.send(&[]);
    rig.click_cell(Left, 7, 7);
    assert_eq!(rig.population(), 6);
    paste(&mut rig, "200o!");
    assert!(rig.notice().contains("200x1") && rig.notice().contains("50x50"));
}

#[test]
fn the_rule_panel_changes_the_rule_and_the_board() {
    let mut rig = Rig::new("glider");
    rig.click("Rule");
    rig.click("Make your own");
    rig.click("B6");
    rig.click("S2");
    assert_eq!(rig.world().rule.to_string(), "B36/S3");
    rig.click("B0");
    assert_eq!(rig.world().rule.to_string(), "B036/S3");
    rig.click("Named rules");
    rig.click("Seeds");
    assert_eq!(rig.world().rule.to_string(), "B2/S");
    rig.type_text("b34/s34");
    rig.press(Key::Enter);
    ["Done", "Size", "Edges wrap"].into_iter().for_each(|label| rig.click(label));
    rig.click("Done");
    let before = rig.world().clone();
    assert!(matches!(before.topology, Topology::Torus(_)) && before.rule.to_string() == "B34/S34");
    rig.click("Next");
    assert_eq!(*rig.world(), naive_advance(&before, 1));
}

#[test]
fn back_works_after_a_reset_is_undone() {
    let mut rig = Rig::new("acorn");
    rig.type_text("....");
    let fourth = rig.cells();
    rig.type_text(".r");
    rig.click("Undo");
    rig.click("Back");
    assert_eq!((rig.generation(), rig.cells()), (4, fourth));
}

#[test]
fn a_double_click_does_not_reach_what_the_first_click_uncovered() {
    let mut rig = Rig::new("");
    rig.click("Library");
    rig.click("Guns");
    let tile = rig.rect("New gun").centre();
    (0..2).for_each(|_| rig.click_at(Button::Left, tile));
    assert_eq!(rig.population(), 0);
    rig.click_at(Button::Left, tile);
    assert!(rig.population() > 0);

    let mut rig = Rig::new("-s -20");
    let more = rig.rect("More").centre();
    (0..2).for_each(|_| rig.click_at(Button::Left, more));
    assert!(rig.effects().is_empty() && rig.button("More").is_some());
}

#[test]
fn the_size_panel_resizes_the_board_but_never_clips_it() {
    let mut rig = Rig::new("glider-gun");
    rig.click("Size");
    rig.click("25x25");
    assert!(rig.notice().contains("does not fit") && rig.world().topology.size().is_none());
    rig.click("50x50");
    assert_eq!((rig.world().topology.area().width, rig.population()), (50, 36));
}

#[test]
fn undo_gives_back_all_the_past_that_back_had() {
    for (away, steps) in [("r", 1), (",,,,,,", 1), ("r..c", 3)] {
        let mut rig = Rig::new("acorn --seed 1");
        let mut past = Vec::new();
        for keys in ["", ".", ".c", ".", ".d", ".", "."] {
            rig.type_text(keys);
            past.push(rig.world().clone());
        }
        rig.type_text(away);
        (0..steps).for_each(|_| rig.click("Undo"));
        for world in past.iter().rev() {
            assert_eq!(rig.world(), world, "{away}");
            rig.type_text(",");
        }
    }
}

#[test]
fn a_large_edit_leaves_the_window_free_and_later_commands_keep_their_order() {
    let after = |patience, keys: &str| {
        let mut rig = Rig::new("--random --seed 1 --size 1500");
        rig.app.session.patience = patience;
        rig.press(Key::Ctrl('a'));
        rig.type_text(keys);
        rig
    };
    let expected = after(Duration::from_secs(60), "d]cm").world().clone();
    let mut rig = after(Duration::ZERO, "d]cmf");
    assert!(rig.app.session.pending_edit.is_under_way());
    assert!(rig.app.session.is_on(&crate::session::Command::CycleTrails));
    rig.until(|rig| !rig.app.session.pending_edit.is_under_way());
    assert_eq!(*rig.world(), expected);

    rig.send(&[Key::Char('d'), Key::Char('c'), Key::Esc].map(Event::Key));
    assert!(!rig.app.session.pending_edit.is_under_way() && *rig.world() == expected);
}

#[test]
fn a_count_opens_into_letters_that_toggle() {
    let mut rig = Rig::new("glider");
    for label in ["Rule", "Make your own", "S2 letters", "S2i", "S4 letters", "S4q"] {
        rig.click(label);
    }
    assert_eq!(rig.world().rule.to_string(), "B3/S2-i34q");
    assert!(rig.button("S2i").is_none());
    rig.click("Done");
    let before = rig.world().clone();
    rig.click("Next");
    assert_eq!(*rig.world(), naive_advance(&before, 1));
}

#[test]
fn a_hexagon_is_picked_where_it_is_drawn() {
    let mut rig = Rig::new("--size 12 --rule B2/S34H");
    let (upper, lower) = (rig.pixel_of(5, 5), rig.pixel_of(5, 6));
    assert!(lower.x < upper.x && lower.y > upper.y);

    rig.click_cell(Button::Left, 5, 6);
    rig.click_cell(Button::Left, 0, 11);
    assert_eq!(rig.cells(), cells(&[(5, 6), (0, 11)]));
    let palette = rig.app.session.tab.viewport.look.palette;
    assert_eq!([rig.colour_of(5, 6), rig.colour_of(5, 5)], [palette.live, palette.dead]);
}

#[test]
fn what_is_dropped_over_a_twisted_seam_comes_back_mirrored() {
    let mut rig = Rig::new("--size 20 --topology klein");
    rig.click_cell(Button::Left, 9, 9);
    paste(&mut rig, "x = 1, y = 3\no$o$o!");
    rig.click_cell(Button::Left, 4, 0);
    assert_eq!(rig.cells(), cells(&[(9, 9), (4, 0), (4, 1), (15, 19)]));
}

#[test]
fn a_stroke_and_a_selection_go_on_over_a_twisted_seam() {
    let mut rig = Rig::new("--size 30x10 --topology klein");
    rig.drag_cells(Button::Left, &[(4, 1), (4, -2)]);
    assert_eq!(rig.cells(), cells(&[(4, 1), (4, 0), (25, 9), (25, 8)]));
    rig.click("Select");
    rig.drag_cells(Button::Left, &[(3, 0), (5, -1)]);
    rig.click("Delete");
    assert_eq!(rig.cells(), cells(&[(4, 1), (25, 8)]));
}
